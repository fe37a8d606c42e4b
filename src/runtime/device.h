/* Finding the devices of every platform, and choosing one. */
#ifndef OCIUS_RUNTIME_DEVICE_H
#define OCIUS_RUNTIME_DEVICE_H

#include "runtime/cl.h"
#include "runtime/quirks.h"
#include "runtime/text.h"

#include <ocius/env.h>

enum {
    OC__UUID_SIZE = 16
};

typedef struct oc__device {
    cl_platform_id platform;
    cl_device_id id;
    oc_device_info info; /* Owns its strings, as the three below are owned. */
    const char *platform_vendor;
    const char *platform_version;
    const char *extensions;
    oc__quirks quirks;
    const char *unusable; /* Why, or NULL. */
    size_t max_group[3];
    uint64_t max_constant;
    cl_uint clock_mhz;
    cl_uint address_bits;
    bool shares_host_memory;
    bool has_uuid;
    unsigned char uuid[OC__UUID_SIZE];
    bool drives_gl; /* Set by src/gl before the choice. */
} oc__device;

typedef struct oc__device_list {
    oc__device *devices;
    size_t count;
    oc__text platform_notes; /* A line for each platform that gave no device. */
} oc__device_list;

oc_status oc__devices_find(oc__device_list *list);
void oc__devices_free(oc__device_list *list);
void oc__device_free(oc__device *device);
bool oc__device_has(const oc__device *device, const char *extension);

/* Moves the best device that matches `request` (NULL: OCIUS_DEVICE, else any) out of the list. */
oc_status oc__device_choose(oc__device_list *list, const char *request, oc__device *chosen);

#endif
