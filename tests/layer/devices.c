/* Misreports devices. */
#include "layer/parts.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct lie {
    const struct lie *earlier;
    int device;
    cl_device_info query;
    cl_int code;
    size_t size;
    unsigned char bytes[];
} lie;

/* Lies are never changed or freed, so reading them needs no lock. */
static const lie *_Atomic latest;

static cl_device_id devices[64];
static cl_uint device_count;

static void list_devices(void) {
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    if (layer_driver.clGetPlatformIDs(LENGTH(platforms), platforms, &platform_count) != CL_SUCCESS) return;
    for (cl_uint i = 0; i < platform_count && i < LENGTH(platforms); i++) {
        cl_uint room = LENGTH(devices) - device_count;
        cl_uint found = 0;
        if (layer_driver.clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, devices + device_count, &found))
            continue;
        device_count += found < room ? found : room;
    }
}

static bool is_about(const lie *told, cl_device_id device) {
    static pthread_once_t listed = PTHREAD_ONCE_INIT;
    if (told->device == LAYER_EVERY_DEVICE) return true;
    pthread_once(&listed, list_devices);
    return (cl_uint)told->device < device_count && devices[told->device] == device;
}

static const lie *lie_about(cl_device_id device, cl_device_info query) {
    for (const lie *told = latest; told; told = told->earlier)
        if ((told->query == query || told->query == LAYER_EVERY_QUERY) && is_about(told, device)) return told;
    return NULL;
}

static void tell(int device, cl_device_info query, cl_int code, const void *bytes, size_t size) {
    lie *told = malloc(sizeof *told + size);
    if (!told) layer_abort("it has no memory for", "an answer");
    *told = (lie){ latest, device, query, code, size };
    if (size) memcpy(told->bytes, bytes, size);
    while (!atomic_compare_exchange_weak(&latest, &told->earlier, told)) continue;
}

void layer_answer(int device, cl_device_info query, const void *bytes, size_t size) {
    tell(device, query, CL_SUCCESS, bytes, size);
}

void layer_fail_query(int device, cl_device_info query, cl_int code) {
    tell(device, query, code ? code : CL_OUT_OF_HOST_MEMORY, NULL, 0);
}

size_t layer_group_limit(cl_device_id device) {
    size_t limit = SIZE_MAX;
    const lie *told = lie_about(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (told && told->size == sizeof limit) memcpy(&limit, told->bytes, sizeof limit);
    return limit;
}

static cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info query, size_t size, void *value,
                                          size_t *needed) {
    const lie *told = lie_about(device, query);
    if (!told) return layer_driver.clGetDeviceInfo(device, query, size, value, needed);
    return told->code ? told->code : layer_reply(told->bytes, told->size, size, value, needed);
}

void layer_alter_devices(void) {
    layer_below.clGetDeviceInfo = get_device_info;
}
