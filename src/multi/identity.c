#include "identity.h"

#include <CL/cl_ext.h>

#include <string.h>

/* Of cl_khr_pci_bus_info and cl_nv_device_attribute_query, which older headers lack. */
enum {
    PCI_BUS_INFO = 0x410F,
    NVIDIA_BUS = 0x4008,
    NVIDIA_SLOT = 0x4009,
    NVIDIA_DOMAIN = 0x400A
};

typedef struct identity {
    cl_platform_id platform;
    bool has_uuid;
    unsigned char uuid[CL_UUID_SIZE_KHR];
    bool has_address;
    cl_uint address[4]; /* Domain, bus, device and function. */
} identity;

static bool ask(const oc_device_info *device, cl_device_info query, size_t size, void *value) {
    return clGetDeviceInfo(device->native, query, size, value, NULL) == CL_SUCCESS;
}

static identity identify(const oc_device_info *device) {
    identity found = { 0 };
    cl_uint slot = 0;
    ask(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &found.platform);
    found.has_uuid = oc_device_has(device, "cl_khr_device_uuid") &&
                     ask(device, CL_DEVICE_UUID_KHR, sizeof found.uuid, found.uuid) &&
                     memcmp(found.uuid, (unsigned char[CL_UUID_SIZE_KHR]){ 0 }, sizeof found.uuid) != 0;
    if (oc_device_has(device, "cl_khr_pci_bus_info")) {
        found.has_address = ask(device, PCI_BUS_INFO, sizeof found.address, found.address);
    } else if (oc_device_has(device, "cl_nv_device_attribute_query")) {
        found.has_address = ask(device, NVIDIA_DOMAIN, sizeof slot, &found.address[0]) &&
                            ask(device, NVIDIA_BUS, sizeof slot, &found.address[1]) &&
                            ask(device, NVIDIA_SLOT, sizeof slot, &slot);
        found.address[2] = slot >> 3;
        found.address[3] = slot & 7;
    }
    return found;
}

bool oc__is_same_hardware(const oc_device_info *a, const oc_device_info *b) {
    if (a->native == b->native) return true;
    const identity one = identify(a);
    const identity other = identify(b);
    if (a->type == OC_DEVICE_CPU || b->type == OC_DEVICE_CPU)
        return a->type == b->type && one.platform != other.platform;
    if (one.has_uuid && other.has_uuid && memcmp(one.uuid, other.uuid, sizeof one.uuid) == 0) return true;
    /* Two drivers need not agree on a UUID. One driver lists a card twice only if it is partitioned. */
    return one.platform != other.platform && one.has_address && other.has_address &&
           memcmp(one.address, other.address, sizeof one.address) == 0;
}
