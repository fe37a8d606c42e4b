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
    oc_device_info info; /* Owns its strings but `passed_over`, as the two below are owned. */
    const char *platform_vendor;
    const char *platform_version;
    oc__text reason; /* Behind `info.passed_over`. */
    oc__quirks quirks;
    size_t max_group[3];
    uint64_t max_constant;
    size_t sub_buffer_alignment; /* Bytes. */
    cl_uint address_bits;
    char own_option[24]; /* Sets its programs apart from those of the driver's other devices; or "". */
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
/* Adds a device that no platform lists, such as a sub-device, unless it is there already. */
oc_status oc__devices_include(oc__device_list *list, cl_device_id id);
void oc__devices_free(oc__device_list *list);
void oc__device_free(oc__device *device);

/* The first reason given for a device stays. */
void oc__device_pass_over(oc__device *device, const char *format, ...) OC_PRINTF(2);

oc_status oc__devices_filter(oc__device_list *list, const oc_device_filter *filter);
/* OCIUS_DEVICE, unless the filter says which device, and not only what it must be able to do. */
const char *oc__default_request(const oc_device_filter *filter);
/* The best device that is left and matches `request`, which may be NULL; or NULL. */
oc__device *oc__devices_best(const oc__device_list *list, const char *request);

/* Moves the device that the desc asks for out of the list. */
oc_status oc__device_choose(oc__device_list *list, const oc_env_desc *desc, oc__device *chosen);

#endif
