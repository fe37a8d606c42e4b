#include "runtime/device.h"

#include "runtime/error.h"
#include "runtime/os.h"

#include <stdlib.h>
#include <string.h>

/* Asks the device, or the platform if `device` is NULL. A query that fails gives ""; no memory gives NULL. */
static char *query_string(cl_platform_id platform, cl_device_id device, cl_uint name) {
    size_t size = 0;
    cl_int code =
        device ? clGetDeviceInfo(device, name, 0, NULL, &size) : clGetPlatformInfo(platform, name, 0, NULL, &size);
    if (code != CL_SUCCESS) size = 0;
    char *value = calloc(size + 1, 1);
    if (value && size && device) clGetDeviceInfo(device, name, size, value, NULL);
    if (value && size && !device) clGetPlatformInfo(platform, name, size, value, NULL);
    return value;
}

#define QUERY(device, name, field) (clGetDeviceInfo((device)->id, name, sizeof(field), &(field), NULL) == CL_SUCCESS)

bool oc__device_has(const oc__device *device, const char *extension) {
    return oc__has_word(device->extensions, extension);
}

static const char *why_unusable(const oc__device *device) {
    cl_bool available = CL_FALSE;
    cl_bool compiler = CL_FALSE;
    if (!QUERY(device, CL_DEVICE_AVAILABLE, available) || !available) return "it is not available";
    if (!QUERY(device, CL_DEVICE_COMPILER_AVAILABLE, compiler) || !compiler) return "it has no compiler";
    const char *version = device->info.version;
    if (strncmp(version, "OpenCL 1.0", 10) == 0 || strncmp(version, "OpenCL 1.1", 10) == 0)
        return "it is older than OpenCL 1.2";
    return NULL;
}

static bool query_numbers(oc__device *device) {
    oc_device_info *info = &device->info;
    cl_device_type type = 0;
    cl_bool unified = CL_FALSE;
    size_t max_group[16] = { 0 }; /* A device may have more than three dimensions. */
    bool answered = QUERY(device, CL_DEVICE_TYPE, type) && QUERY(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, max_group) &&
                    QUERY(device, CL_DEVICE_MAX_COMPUTE_UNITS, info->compute_units) &&
                    QUERY(device, CL_DEVICE_MAX_CLOCK_FREQUENCY, device->clock_mhz) &&
                    QUERY(device, CL_DEVICE_ADDRESS_BITS, device->address_bits) &&
                    QUERY(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, device->max_constant) &&
                    QUERY(device, CL_DEVICE_GLOBAL_MEM_SIZE, info->memory) &&
                    QUERY(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->max_buffer) &&
                    QUERY(device, CL_DEVICE_LOCAL_MEM_SIZE, info->local_memory);
    memcpy(device->max_group, max_group, sizeof device->max_group);
    info->type = OC_DEVICE_ACCELERATOR;
    if (type & CL_DEVICE_TYPE_CPU) info->type = OC_DEVICE_CPU;
    if (type & CL_DEVICE_TYPE_GPU) info->type = OC_DEVICE_GPU;
    device->shares_host_memory =
        info->type == OC_DEVICE_CPU || (QUERY(device, CL_DEVICE_HOST_UNIFIED_MEMORY, unified) && unified);
    device->has_uuid = oc__device_has(device, "cl_khr_device_uuid") && QUERY(device, CL_DEVICE_UUID_KHR, device->uuid);
    return answered;
}

static oc_status describe(oc__device *device) {
    oc_device_info *info = &device->info;
    info->name = query_string(NULL, device->id, CL_DEVICE_NAME);
    info->vendor = query_string(NULL, device->id, CL_DEVICE_VENDOR);
    info->version = query_string(NULL, device->id, CL_DEVICE_VERSION);
    info->driver_version = query_string(NULL, device->id, CL_DRIVER_VERSION);
    info->platform = query_string(device->platform, NULL, CL_PLATFORM_NAME);
    device->platform_vendor = query_string(device->platform, NULL, CL_PLATFORM_VENDOR);
    device->platform_version = query_string(device->platform, NULL, CL_PLATFORM_VERSION);
    device->extensions = query_string(NULL, device->id, CL_DEVICE_EXTENSIONS);
    if (!info->name || !info->vendor || !info->version || !info->driver_version || !info->platform ||
        !device->platform_vendor || !device->platform_version || !device->extensions)
        return oc__error_memory();
    device->quirks = oc__quirks_of(info->platform);
    device->unusable = query_numbers(device) ? why_unusable(device) : "its driver does not answer queries";
    return OC_OK;
}

static void note_empty_platform(oc__device_list *list, cl_platform_id platform, cl_int code) {
    char *name = query_string(platform, NULL, CL_PLATFORM_NAME);
    oc__text_print(&list->platform_notes, "\n  -  platform \"%s\" has no device (%s)", name ? name : "",
                   oc__cl_error_name(code == CL_SUCCESS ? CL_DEVICE_NOT_FOUND : code));
    free(name);
}

static oc_status add_platform(oc__device_list *list, cl_platform_id platform) {
    cl_uint count = 0;
    cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);
    if (code != CL_SUCCESS || count == 0) {
        note_empty_platform(list, platform, code);
        return OC_OK;
    }
    oc__device *devices = realloc(list->devices, (list->count + count) * sizeof *devices);
    if (devices) list->devices = devices;
    cl_device_id *ids = devices ? calloc(count, sizeof(cl_device_id)) : NULL;
    if (!ids) return oc__error_memory();

    oc_status status = OC_OK;
    code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids, NULL);
    if (code != CL_SUCCESS) note_empty_platform(list, platform, code);
    for (cl_uint i = 0; i < count && code == CL_SUCCESS && !status; i++) {
        oc__device *device = &devices[list->count];
        *device = (oc__device){ .platform = platform, .id = ids[i], .info.index = (unsigned)list->count++ };
        status = describe(device);
    }
    free(ids);
    return status;
}

static oc_status add_platforms(oc__device_list *list) {
    cl_uint count = 0;
    if (clGetPlatformIDs(0, NULL, &count) != CL_SUCCESS || count == 0) return OC_OK;
    cl_platform_id *platforms = calloc(count, sizeof(cl_platform_id));
    if (!platforms) return oc__error_memory();
    oc_status status = oc__check(clGetPlatformIDs(count, platforms, NULL), "clGetPlatformIDs");
    for (cl_uint i = 0; i < count && !status; i++) status = add_platform(list, platforms[i]);
    free(platforms);
    return status;
}

oc_status oc__devices_find(oc__device_list *list) {
    /* A driver that is still starting for one thread may show another no devices, or half-made ones. */
    static oc__mutex discovery = OC__MUTEX_INITIALIZER;
    oc__mutex_lock(&discovery);
    oc_status status = add_platforms(list);
    oc__mutex_unlock(&discovery);
    return status;
}

void oc__device_free(oc__device *device) {
    const char *strings[] = { device->info.name,           device->info.vendor,   device->info.version,
                              device->info.driver_version, device->info.platform, device->platform_vendor,
                              device->platform_version,    device->extensions };
    for (size_t i = 0; i < OC__LENGTH(strings); i++) free((void *)strings[i]);
    *device = (oc__device){ 0 };
}

void oc__devices_free(oc__device_list *list) {
    for (size_t i = 0; i < list->count; i++) oc__device_free(&list->devices[i]);
    free(list->devices);
    oc__text_free(&list->platform_notes);
}
