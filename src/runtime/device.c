#include "runtime/device.h"

#include "runtime/error.h"
#include "runtime/os.h"

#include <stdlib.h>
#include <string.h>

/* Asks the device, or its platform. A query that fails gives "" and passes the device over; no memory gives NULL. */
static char *query_string(oc__device *device, bool of_platform, cl_uint name) {
    size_t size = 0;
    cl_int code = of_platform ? clGetPlatformInfo(device->platform, name, 0, NULL, &size)
                              : clGetDeviceInfo(device->id, name, 0, NULL, &size);
    if (code != CL_SUCCESS) size = 0;
    char *value = calloc(size + 1, 1);
    if (value && size)
        code = of_platform ? clGetPlatformInfo(device->platform, name, size, value, NULL)
                           : clGetDeviceInfo(device->id, name, size, value, NULL);
    if (code != CL_SUCCESS)
        oc__device_pass_over(device, "its driver does not answer queries (%s)", oc__cl_error_name(code));
    return value;
}

static bool query(oc__device *device, cl_uint name, size_t size, void *value) {
    cl_int code = clGetDeviceInfo(device->id, name, size, value, NULL);
    if (code != CL_SUCCESS)
        oc__device_pass_over(device, "its driver does not answer queries (%s)", oc__cl_error_name(code));
    return code == CL_SUCCESS;
}

#define QUERY(device, name, field) query(device, name, sizeof(field), &(field))

bool oc_device_has(const oc_device_info *device, const char *extension) {
    return device && extension && *extension && oc__has_word(device->extensions, extension);
}

void oc__device_pass_over(oc__device *device, const char *format, ...) {
    if (device->info.passed_over) return;
    va_list args;
    va_start(args, format);
    oc__text_vprint(&device->reason, format, args);
    va_end(args);
    device->info.passed_over = oc__text_string(&device->reason);
}

static void check_usable(oc__device *device) {
    cl_bool available = CL_FALSE;
    cl_bool compiler = CL_FALSE;
    if (QUERY(device, CL_DEVICE_AVAILABLE, available) && !available)
        oc__device_pass_over(device, "it is not available");
    if (QUERY(device, CL_DEVICE_COMPILER_AVAILABLE, compiler) && !compiler)
        oc__device_pass_over(device, "it has no compiler");
    if (device->info.opencl_version < 120) oc__device_pass_over(device, "it is older than OpenCL 1.2");
}

static void query_limits(oc__device *device) {
    oc_device_info *info = &device->info;
    cl_uint alignment_bits = 0;
    size_t max_group[16] = { 0 }; /* A device may have more than three dimensions. */
    QUERY(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, max_group);
    QUERY(device, CL_DEVICE_MAX_COMPUTE_UNITS, info->compute_units);
    QUERY(device, CL_DEVICE_MAX_CLOCK_FREQUENCY, info->clock_mhz);
    QUERY(device, CL_DEVICE_ADDRESS_BITS, device->address_bits);
    QUERY(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, device->max_constant);
    QUERY(device, CL_DEVICE_GLOBAL_MEM_SIZE, info->memory);
    QUERY(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->max_buffer);
    QUERY(device, CL_DEVICE_LOCAL_MEM_SIZE, info->local_memory);
    QUERY(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, alignment_bits);
    memcpy(device->max_group, max_group, sizeof device->max_group);
    QUERY(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, device->info.max_group);
    if (max_group[0] < device->info.max_group) device->info.max_group = max_group[0];
    device->sub_buffer_alignment = alignment_bits >= 8 ? alignment_bits / 8 : 1;
}

static void query_features(oc__device *device) {
    oc_device_info *info = &device->info;
    cl_device_type type = 0;
    cl_bool images = CL_FALSE;
    cl_bool unified = CL_FALSE;
    QUERY(device, CL_DEVICE_TYPE, type);
    QUERY(device, CL_DEVICE_IMAGE_SUPPORT, images);
    /* Deprecated since OpenCL 2.0, so it need not be answered. */
    clGetDeviceInfo(device->id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, NULL);
    info->type = OC_DEVICE_ACCELERATOR;
    if (type & CL_DEVICE_TYPE_CPU) info->type = OC_DEVICE_CPU;
    if (type & CL_DEVICE_TYPE_GPU) info->type = OC_DEVICE_GPU;
    info->images = images;
    info->fp64 = oc_device_has(info, "cl_khr_fp64");
    info->shares_host_memory = info->type == OC_DEVICE_CPU || unified;
    device->has_uuid = oc_device_has(info, "cl_khr_device_uuid") &&
                       clGetDeviceInfo(device->id, CL_DEVICE_UUID_KHR, OC__UUID_SIZE, device->uuid, NULL) == CL_SUCCESS;
}

static oc_status add_device(oc__device_list *list, cl_platform_id platform, cl_device_id id) {
    oc__device *devices = realloc(list->devices, (list->count + 1) * sizeof *devices);
    if (!devices) return oc__error_memory();
    list->devices = devices;
    oc__device *device = &devices[list->count];
    *device =
        (oc__device){ .platform = platform, .id = id, .info = { .index = (unsigned)list->count++, .native = id } };

    oc_device_info *info = &device->info;
    info->name = query_string(device, false, CL_DEVICE_NAME);
    info->vendor = query_string(device, false, CL_DEVICE_VENDOR);
    info->version = query_string(device, false, CL_DEVICE_VERSION);
    info->driver_version = query_string(device, false, CL_DRIVER_VERSION);
    info->extensions = query_string(device, false, CL_DEVICE_EXTENSIONS);
    info->platform = query_string(device, true, CL_PLATFORM_NAME);
    device->platform_vendor = query_string(device, true, CL_PLATFORM_VENDOR);
    device->platform_version = query_string(device, true, CL_PLATFORM_VERSION);
    if (!info->name || !info->vendor || !info->version || !info->driver_version || !info->platform ||
        !device->platform_vendor || !device->platform_version || !info->extensions)
        return oc__error_memory();
    info->opencl_version = oc__version_number(info->version);
    device->quirks = oc__quirks_of(info->platform);
    query_limits(device);
    query_features(device);
    check_usable(device);
    return OC_OK;
}

oc_status oc__devices_include(oc__device_list *list, cl_device_id id) {
    for (size_t i = 0; i < list->count; i++)
        if (list->devices[i].id == id) return OC_OK;
    cl_platform_id platform = NULL;
    oc_status status =
        oc__check(clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL), "clGetDeviceInfo");
    return status ? status : add_device(list, platform, id);
}

static void note_empty_platform(oc__device_list *list, cl_platform_id platform, cl_int code) {
    oc__device none = { .platform = platform };
    char *name = query_string(&none, true, CL_PLATFORM_NAME);
    oc__text_print(&list->platform_notes, "platform \"%s\" has no device (%s)\n", name ? name : "",
                   oc__cl_error_name(code == CL_SUCCESS ? CL_DEVICE_NOT_FOUND : code));
    free(name);
    oc__device_free(&none);
}

static oc_status add_platform(oc__device_list *list, cl_platform_id platform) {
    cl_uint count = 0;
    cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);
    if (code != CL_SUCCESS) count = 0;
    cl_device_id *ids = calloc(count + 1, sizeof(cl_device_id));
    if (!ids) return oc__error_memory();
    if (count) code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids, NULL);
    if (code != CL_SUCCESS || count == 0) note_empty_platform(list, platform, code);
    oc_status status = OC_OK;
    for (cl_uint i = 0; i < count && code == CL_SUCCESS && !status; i++) status = add_device(list, platform, ids[i]);
    free(ids);
    return status;
}

static oc_status add_platforms(oc__device_list *list) {
    cl_uint count = 0;
    cl_int code = clGetPlatformIDs(0, NULL, &count);
    if (code != CL_SUCCESS || count == 0)
        return code == CL_PLATFORM_NOT_FOUND_KHR ? OC_OK : oc__check(code, "clGetPlatformIDs");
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
    const char *strings[] = { device->info.name,           device->info.vendor,    device->info.version,
                              device->info.driver_version, device->info.platform,  device->platform_vendor,
                              device->platform_version,    device->info.extensions };
    for (size_t i = 0; i < OC__LENGTH(strings); i++) free((void *)strings[i]);
    oc__text_free(&device->reason);
    *device = (oc__device){ 0 };
}

void oc__devices_free(oc__device_list *list) {
    for (size_t i = 0; i < list->count; i++) oc__device_free(&list->devices[i]);
    free(list->devices);
    oc__text_free(&list->platform_notes);
}
