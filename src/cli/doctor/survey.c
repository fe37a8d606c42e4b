#include "doctor/survey.h"

#include "doctor/child.h"
#include "doctor/drivers.h"
#include "support/command.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

bool survey_here(survey *out, finding *found) {
    *out = (survey){ .best = NO_DEVICE };
    child_stage("listing the devices");
    oc_device_list *list = oc_device_list_create(NULL);
    if (!list) return conclude(found, FAILED, "%s", without_call_name(oc_last_error()));
    out->count = list->count < MAX_DEVICES ? (int)list->count : MAX_DEVICES;
    for (int i = 0; i < out->count; i++) {
        const oc_device_info *info = &list->devices[i];
        surveyed_device *device = &out->devices[i];
        SET_TEXT(device->name, "%s", info->name);
        SET_TEXT(device->details, "%s, %s, driver %s", oc_device_type_name(info->type), info->platform,
                 info->driver_version);
        SET_TEXT(device->passed_over, "%s", info->passed_over ? info->passed_over : "");
        device->type = info->type;
        if (info == list->best) out->best = i;
    }
    SET_TEXT(out->platform_notes, "%s", list->platform_notes);
    oc_device_list_destroy(list);
    return true;
}

static void copy_devices(void *out, finding *found) {
    survey_here(out, found);
}

static finding list_devices(survey *found) {
    *found = (survey){ .best = NO_DEVICE };
    return child_run(copy_devices, found, sizeof *found);
}

/* Lists the devices of drivers `first` to `last`, less those that are not kept. */
static finding list_some(driver_list *list, const bool *kept, size_t first, size_t last, survey *found) {
    for (size_t i = 0; i < list->count; i++) list->drivers[i].selected = kept[i] && i >= first && i <= last;
    drivers_restrict(list);
    return list_devices(found);
}

/* Tries the driver alone, then beside those kept so far: two copies of LLVM can each work and still clash. */
static void isolate(driver_list *list, const bool *kept, size_t index, survey *found, finding *result) {
    finding listing = list_some(list, kept, index, index, found);
    if (listing.outcome != WORKS) {
        *result = listing;
    } else if (memchr(kept, true, index)) {
        listing = list_some(list, kept, 0, index, found);
        if (listing.outcome != WORKS)
            conclude(result, listing.outcome, "works alone, but not beside the drivers above: %s", listing.text);
    }
}

static void check_each(driver_list *list, bool must_isolate, survey *found) {
    bool kept[MAX_DRIVERS] = { false };
    for (size_t i = 0; i < list->count; i++) {
        const char *remedy = NULL;
        finding result = driver_load(&list->drivers[i], &remedy);
        kept[i] = result.outcome == WORKS;
        if (kept[i] && must_isolate) isolate(list, kept, i, found, &result);
        kept[i] = result.outcome == WORKS;
        if (kept[i]) result = driver_in_use(&list->drivers[i], &remedy);
        const driver *each = &list->drivers[i];
        if (each->from_file || result.outcome < FAILED)
            report(result.outcome, "%s: %s", each->origin, result.text);
        else
            report(result.outcome, "%s in %s: %s", each->library, each->origin, result.text);
        if (result.outcome >= FAILED)
            remedy = each->from_file ? "Update that driver, or rename its .icd file so that it is not loaded."
                                     : "Update that driver, or take it out of the variable.";
        report_remedy(remedy);
    }
    if (!must_isolate) return;
    finding rest = list_some(list, kept, 0, list->count, found);
    if (rest.outcome != WORKS) report(rest.outcome, "the remaining drivers together: %s", rest.text);
}

static void report_no_device(const driver_list *list, bool lacks_slash) {
    if (list->count)
        report(FAILED, "no driver offers a usable device");
    else
        report(FAILED, "no OpenCL driver is installed: there is no .icd file in %s", list->place);
    report_remedy("Install your GPU's driver (Debian and Ubuntu: nvidia-opencl-icd, intel-opencl-icd or "
                  "mesa-opencl-icd), or pocl-opencl-icd for the CPU.");
    if (list->count && lacks_slash)
        report_remedy("If OCL_ICD_VENDORS is a folder, end it with a slash: some loaders need one.");
}

void survey_drivers(survey *found) {
    driver_list *list = allocated(calloc(1, sizeof *list));
    drivers_find(list);
    const char *vendors = variable("OCL_ICD_VENDORS");
    bool lacks_slash = vendors && vendors[strlen(vendors) - 1] != '/';

    finding listing = list_devices(found);
    bool fails = listing.outcome != WORKS;
    if (fails) report(listing.outcome, "all drivers together: %s", listing.text);
    check_each(list, fails, found);
    found->listing_fails = fails;
    if (found->platform_notes[0]) report(ABSENT, "%s", found->platform_notes);
    if (!survey_has_usable_device(found)) report_no_device(list, lacks_slash);
    free(list);
}

static bool are_alike(const surveyed_device *a, const surveyed_device *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->details, b->details) == 0;
}

int survey_match(const survey *from, int index, const survey *to) {
    const surveyed_device *wanted = &from->devices[index];
    int earlier_twins = 0;
    for (int i = 0; i < index; i++) earlier_twins += are_alike(&from->devices[i], wanted);
    for (int i = 0; i < to->count; i++)
        if (are_alike(&to->devices[i], wanted) && earlier_twins-- == 0) return i;
    return NO_DEVICE;
}

bool survey_has_gpu(const survey *found) {
    for (int i = 0; i < found->count; i++)
        if (found->devices[i].type == OC_DEVICE_GPU) return true;
    return false;
}

bool survey_has_usable_device(const survey *found) {
    for (int i = 0; i < found->count; i++)
        if (!found->devices[i].passed_over[0]) return true;
    return false;
}
