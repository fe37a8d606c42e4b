#include "runtime/device.h"

#include "runtime/error.h"
#include "runtime/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *oc_device_type_name(oc_device_type type) {
    static const char *const names[] = { "any", "cpu", "gpu", "accelerator" };
    return names[(unsigned)type < OC__LENGTH(names) ? type : OC_DEVICE_ANY];
}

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
    return !*part;
}

static bool is_from(const oc__device *device, const char *vendor) {
    return contains(device->info.vendor, vendor) || contains(device->info.platform, vendor) ||
           contains(device->platform_vendor, vendor);
}

static bool matches(const oc__device *device, const char *request) {
    if (!request) return true;
    const oc_device_info *info = &device->info;
    size_t length = strlen(request);
    /* Longer numbers are model names, such as 4090. */
    if (length <= 2 && strspn(request, "0123456789") == length) return strtoul(request, NULL, 10) == info->index;
    for (oc_device_type type = OC_DEVICE_CPU; type <= OC_DEVICE_ACCELERATOR; type++) {
        const char *name = oc_device_type_name(type);
        if (length == strlen(name) && contains(name, request)) return info->type == type;
    }
    return contains(info->name, request) || is_from(device, request);
}

static void require_extensions(oc__device *device, const char *wanted) {
    static const char separators[] = " ,\t\n";
    for (wanted += strspn(wanted, separators); *wanted; wanted += strspn(wanted, separators)) {
        oc__text extension = { 0 };
        size_t length = strcspn(wanted, separators);
        oc__text_append(&extension, wanted, length);
        if (extension.failed || !oc_device_has(&device->info, extension.bytes))
            oc__device_pass_over(device, "it lacks %.*s", (int)length, wanted);
        oc__text_free(&extension);
        wanted += length;
    }
}

static void apply_filter(oc__device *device, const oc_device_filter *filter) {
    const oc_device_info *info = &device->info;
    if (filter->type && filter->type != info->type)
        oc__device_pass_over(device, "its type is not %s", oc_device_type_name(filter->type));
    if (filter->name && !contains(info->name, filter->name))
        oc__device_pass_over(device, "its name does not have \"%s\"", filter->name);
    if (filter->vendor && !is_from(device, filter->vendor))
        oc__device_pass_over(device, "its vendor is \"%s\", not \"%s\"", info->vendor, filter->vendor);
    if (info->opencl_version < filter->min_opencl_version)
        oc__device_pass_over(device, "it has OpenCL %u.%u, not %u.%u", info->opencl_version / 100,
                             info->opencl_version / 10 % 10, filter->min_opencl_version / 100,
                             filter->min_opencl_version / 10 % 10);
    if (filter->extensions) require_extensions(device, filter->extensions);
    if (filter->fp64 && !info->fp64) oc__device_pass_over(device, "it has no double precision");
    if (filter->images && !info->images) oc__device_pass_over(device, "it has no images");
    if (info->memory < filter->min_memory)
        oc__device_pass_over(device, "it has %" PRIu64 " bytes of memory, not %" PRIu64, info->memory,
                             filter->min_memory);
    if (!info->passed_over && filter->accept && !filter->accept(info, filter->user))
        oc__device_pass_over(device, "the .accept function turns it down");
}

oc_status oc__devices_filter(oc__device_list *list, const oc_device_filter *filter) {
    if ((unsigned)filter->type > OC_DEVICE_ACCELERATOR)
        return oc__error(OC_ERROR_INVALID, "the filter's .type is no OC_DEVICE_ value");
    if (filter->min_opencl_version && filter->min_opencl_version < 100)
        return oc__error(OC_ERROR_INVALID, "the filter's .min_opencl_version is %u; write 120 for 1.2, 300 for 3.0",
                         filter->min_opencl_version);
    for (size_t i = 0; i < list->count; i++) apply_filter(&list->devices[i], filter);
    return OC_OK;
}

const char *oc__default_request(const oc_device_filter *filter) {
    return filter->type || filter->name || filter->vendor ? NULL : oc__os_variable("OCIUS_DEVICE");
}

static int rank(const oc__device *device) {
    if (device->drives_gl) return 4;
    if (device->info.type == OC_DEVICE_GPU) return device->info.shares_host_memory ? 2 : 3;
    return device->info.type == OC_DEVICE_CPU ? 1 : 0;
}

static bool is_better(const oc__device *device, const oc__device *than) {
    if (rank(device) != rank(than)) return rank(device) > rank(than);
    return (uint64_t)device->info.compute_units * device->info.clock_mhz >
           (uint64_t)than->info.compute_units * than->info.clock_mhz;
}

oc__device *oc__devices_best(const oc__device_list *list, const char *request) {
    oc__device *best = NULL;
    for (size_t i = 0; i < list->count; i++) {
        oc__device *device = &list->devices[i];
        if (!device->info.passed_over && matches(device, request) && (!best || is_better(device, best))) best = device;
    }
    return best;
}

static oc_status explain(oc__device_list *list, bool any_works, const char *origin, const char *request) {
    oc__text found = { 0 };
    for (size_t i = 0; i < list->count; i++) {
        oc__device *device = &list->devices[i];
        if (request) oc__device_pass_over(device, "it does not match %s\"%s\"", origin, request);
        oc__text_print(&found, "\n  %u: %s (%s, %s): %s", device->info.index, device->info.name,
                       oc_device_type_name(device->info.type), device->info.platform, device->info.passed_over);
    }
    if (list->platform_notes.length)
        oc__text_print(&found, "\n%.*s", (int)list->platform_notes.length - 1, list->platform_notes.bytes);
    if (any_works)
        oc__draft_write("no OpenCL device meets the request.%s%s",
                        request ? " Give an index, gpu, cpu or part of a name." : "", oc__text_string(&found));
    else
        oc__draft_write("there is no usable OpenCL device. Found:%s\nInstall your GPU's OpenCL driver (Debian and "
                        "Ubuntu: nvidia-opencl-icd, intel-opencl-icd or mesa-opencl-icd), or PoCL (pocl-opencl-icd) to "
                        "run on the CPU.",
                        found.length ? found.bytes : " no OpenCL platform.");
    oc__text_free(&found);
    return OC_ERROR_NO_DEVICE;
}

/* By the order in which the process takes them, so the first needs no option and shares its cache with other runs. */
static void set_programs_apart(oc__device *device) {
    static oc__mutex lock = OC__MUTEX_INITIALIZER;
    static cl_device_id taken[256];
    static size_t count;
    size_t number = 0;
    oc__mutex_lock(&lock);
    while (number < OC__LENGTH(taken) && taken[number] != device->id) number++;
    if (number == OC__LENGTH(taken)) {
        number = count++ % OC__LENGTH(taken);
        taken[number] = device->id;
    }
    oc__mutex_unlock(&lock);
    if (number) snprintf(device->own_option, sizeof device->own_option, " -DOC__DEVICE=%u", (unsigned)number);
}

oc_status oc__device_choose(oc__device_list *list, const oc_env_desc *desc, oc__device *chosen) {
    bool any_works = oc__devices_best(list, NULL) != NULL;
    bool named = desc->device && *desc->device;
    bool adopts = desc->native_device || desc->native_context || desc->native_queue;
    const char *request = named ? desc->device : NULL;
    if (!named && !adopts) request = oc__default_request(&desc->require);
    oc_status status = oc__devices_filter(list, &desc->require);
    if (status) return status;
    oc__device *best = oc__devices_best(list, request);
    if (!best) return explain(list, any_works || adopts, named ? "" : "OCIUS_DEVICE=", request);
    *chosen = *best;
    *best = (oc__device){ 0 };
    if (chosen->quirks.devices_need_own_programs) set_programs_apart(chosen);
    return OC_OK;
}
