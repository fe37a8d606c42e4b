/* Listing the OpenCL devices, and saying which will do. */
#ifndef OCIUS_DEVICE_H
#define OCIUS_DEVICE_H

#include <ocius/status.h>

OC_BEGIN_C

typedef enum oc_device_type {
    OC_DEVICE_ANY = 0,
    OC_DEVICE_CPU,
    OC_DEVICE_GPU,
    OC_DEVICE_ACCELERATOR
} oc_device_type;

typedef struct oc_device_info {
    const char *name;
    const char *vendor;
    const char *platform;
    const char *version; /**< "OpenCL 3.0 ...": the device's, not the platform's. */
    const char *driver_version;
    const char *extensions; /**< Separated by spaces. */
    /** NULL for a device that can be used; else why it is passed over. */
    const char *passed_over;
    oc_device_type type;
    unsigned index;          /**< As OCIUS_DEVICE counts. */
    unsigned opencl_version; /**< 120 for 1.2, 300 for 3.0. */
    unsigned compute_units;
    unsigned clock_mhz;
    uint64_t memory;       /**< Bytes. */
    uint64_t max_buffer;   /**< Bytes in the largest buffer. */
    uint64_t local_memory; /**< Bytes for one work-group. */
    size_t max_group;      /**< Items in the largest one-dimensional work-group. */
    bool fp64;
    bool images;
    bool shares_host_memory;
    /** For oc_env_desc.native_device. It outlasts the list. */
    struct _cl_device_id *native;
} oc_device_info;

/** A device must meet every field that is set. */
typedef struct oc_device_filter {
    oc_device_type type;
    /** 200 for OpenCL 2.0. */
    unsigned min_opencl_version;
    /** Part of the device's name, in either case. */
    const char *name;
    /** Part of the device's vendor, or of its platform's name or vendor, in either case. */
    const char *vendor;
    /** Separated by spaces. */
    const char *extensions;
    bool fp64;
    bool images;
    uint64_t min_memory;
    /** Asked about each device that meets the rest. `device` lasts for the call. */
    bool (*accept)(const oc_device_info *device, void *user);
    void *user;
} oc_device_filter;

typedef struct oc_device_list {
    /** Every device of every platform, in index order; those that do not meet the filter have `passed_over` set. */
    const oc_device_info *devices;
    size_t count;
    /** The one that an environment without GL would take, given this filter and OCIUS_DEVICE; or NULL. */
    const oc_device_info *best;
    /** A line for each platform that gave no device, with the reason; or "". */
    const char *platform_notes;
} oc_device_list;

/** Makes no context. `filter` may be NULL. Finding no device is no failure. Returns NULL on failure. Any thread. */
OC_API oc_device_list *oc_device_list_create(const oc_device_filter *filter);

/** NULL is ignored. */
OC_API void oc_device_list_destroy(oc_device_list *list);

/** Whether the device lists the extension. */
OC_API bool oc_device_has(const oc_device_info *device, const char *extension);

/** "cpu", "gpu", "accelerator" or "any". */
OC_API const char *oc_device_type_name(oc_device_type type);

OC_END_C

#ifdef __cplusplus
inline oc_device_list *oc_device_list_create(const oc_device_filter &filter) {
    return oc_device_list_create(&filter);
}
#endif

#endif
