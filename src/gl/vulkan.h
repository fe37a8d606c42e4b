/* The little Vulkan that the external path needs: memory and semaphores that GL and OpenCL can both import. */
#ifndef OCIUS_GL_VULKAN_H
#define OCIUS_GL_VULKAN_H

#include <ocius/image.h>

typedef struct oc__vulkan oc__vulkan;

/* Opens the device and driver with these UUIDs. Close it even if this fails. */
oc_status oc__vulkan_open(const unsigned char *device_uuid, const unsigned char *driver_uuid, oc__vulkan **opened);
void oc__vulkan_close(oc__vulkan *vulkan);

/*
 * For a 2D image, or else a buffer of `*bytes`; sets that to the allocation's size. Handles are 0 until made, and 0 may
 * be freed.
 */
oc_status oc__vulkan_allocate(oc__vulkan *vulkan, const oc_image_shape *shape, size_t *bytes, uint64_t *memory);
void oc__vulkan_free(oc__vulkan *vulkan, uint64_t memory);
oc_status oc__vulkan_semaphore_create(oc__vulkan *vulkan, uint64_t *semaphore);
void oc__vulkan_semaphore_destroy(oc__vulkan *vulkan, uint64_t semaphore);

/* Each importer needs a descriptor of its own, since an import takes it over. */
oc_status oc__vulkan_export_memory(oc__vulkan *vulkan, uint64_t memory, int *descriptor);
oc_status oc__vulkan_export_semaphore(oc__vulkan *vulkan, uint64_t semaphore, int *descriptor);

#endif
