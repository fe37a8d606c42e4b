#include "runtime/device.h"

#include "runtime/error.h"
#include "runtime/os.h"

#include <stdlib.h>
#include <string.h>

static const char *const type_names[] = {
    [OC_DEVICE_CPU] = "cpu", [OC_DEVICE_GPU] = "gpu", [OC_DEVICE_ACCELERATOR] = "accelerator"
};

/* Not tolower(), which follows the host's locale: "INTEL" must match "intel" in Turkish too. */
static int fold(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool contains(const char *text, const char *part) {
    for (; *text; text++) {
        size_t same = 0;
        while (part[same] && fold(text[same]) == fold(part[same])) same++;
        if (!part[same]) return true;
    }
    return false;
}

static bool matches(const oc__device *device, const char *request) {
    if (!request) return true;
    const oc_device_info *info = &device->info;
    size_t length = strlen(request);
    /* Longer numbers are model names, such as 4090. */
    if (length <= 2 && strspn(request, "0123456789") == length) return strtoul(request, NULL, 10) == info->index;
    for (unsigned type = OC_DEVICE_CPU; type < OC__LENGTH(type_names); type++)
        if (length == strlen(type_names[type]) && contains(type_names[type], request)) return info->type == type;
    return contains(info->name, request) || contains(info->vendor, request) || contains(info->platform, request) ||
           contains(device->platform_vendor, request);
}

static int rank(const oc__device *device) {
    if (device->drives_gl) return 4;
    if (device->info.type == OC_DEVICE_GPU) return device->shares_host_memory ? 2 : 3;
    return device->info.type == OC_DEVICE_CPU ? 1 : 0;
}

static bool is_better(const oc__device *device, const oc__device *than) {
    if (rank(device) != rank(than)) return rank(device) > rank(than);
    return (uint64_t)device->info.compute_units * device->clock_mhz >
           (uint64_t)than->info.compute_units * than->clock_mhz;
}

static oc_status explain(const oc__device_list *list, const char *request, const char *origin) {
    oc__text found = { 0 };
    bool any_usable = false;
    for (size_t i = 0; i < list->count; i++) {
        const oc__device *device = &list->devices[i];
        oc__text_print(&found, "\n  %u: %s (%s, %s)", device->info.index, device->info.name,
                       type_names[device->info.type], device->info.platform);
        if (device->unusable) oc__text_print(&found, ", unusable: %s", device->unusable);
        any_usable |= !device->unusable;
    }
    oc__text_print(&found, "%s", oc__text_string(&list->platform_notes));
    if (any_usable)
        oc__draft_write("no usable OpenCL device matches %s\"%s\". Give an index, gpu, cpu or part of a name from:%s",
                        origin, request, oc__text_string(&found));
    else
        oc__draft_write("there is no usable OpenCL device. Found:%s\nInstall your GPU's OpenCL driver (Debian and "
                        "Ubuntu: nvidia-opencl-icd, intel-opencl-icd or mesa-opencl-icd), or PoCL (pocl-opencl-icd) to "
                        "run on the CPU.",
                        found.length ? found.bytes : " no OpenCL platform.");
    oc__text_free(&found);
    return OC_ERROR_NO_DEVICE;
}

oc_status oc__device_choose(oc__device_list *list, const char *request, oc__device *chosen) {
    bool named = request && *request;
    if (!named) request = oc__os_variable("OCIUS_DEVICE");
    oc__device *best = NULL;
    for (size_t i = 0; i < list->count; i++) {
        oc__device *device = &list->devices[i];
        if (!device->unusable && matches(device, request) && (!best || is_better(device, best))) best = device;
    }
    if (!best) return explain(list, request, named ? "" : "OCIUS_DEVICE=");
    *chosen = *best;
    *best = (oc__device){ 0 };
    return OC_OK;
}
