#include "program/range.h"

#include <inttypes.h>
#include <string.h>

#define MAX_ITEMS (UINT64_C(1) << 40)

enum {
    FULL_GROUP = 256,
    FULL_CPU_GROUP = 1024,
    /* Items in a row that read and write neighbouring memory together. */
    FULL_ROW = 32
};

static oc_status count_items(const oc_env *env, const oc_range *range, uint64_t *items) {
    if (range->dimensions < 1 || range->dimensions > 3)
        return oc__error(OC_ERROR_RANGE, "the range has %u dimensions; use oc_range1, 2 or 3", range->dimensions);
    uint64_t limit = env->device.address_bits < 64 ? UINT32_MAX : MAX_ITEMS;
    *items = 1;
    for (unsigned i = 0; i < range->dimensions; i++) {
        if (range->size[i] > limit || (i && *items && range->size[i] > limit / *items))
            return oc__error(OC_ERROR_RANGE, "the range is past the limit of %" PRIu64 " items. Is a size negative?",
                             limit);
        *items *= range->size[i];
    }
    return OC_OK;
}

static oc_status choose_group(const oc_kernel *kernel, const oc_range *range, size_t chosen[3]) {
    const size_t *required = kernel->own.required_group;
    const size_t *group = range->group[0] || range->group[1] || range->group[2] ? range->group : required;
    if (group == required && !required[0]) return OC_OK;
    if (required[0] && memcmp(group, required, sizeof kernel->own.required_group) != 0)
        return oc__error(OC_ERROR_RANGE, "the kernel requires work-groups of %zu x %zu x %zu; leave the size out",
                         required[0], required[1], required[2]);
    size_t room = kernel->own.max_group;
    for (unsigned i = 0; i < 3; i++) {
        size_t size = i < range->dimensions ? range->size[i] : 1;
        if (i >= range->dimensions && group[i] != 1)
            return oc__error(OC_ERROR_RANGE, "the range has no dimension %u, so the work-group size there must be 1",
                             i);
        if (!group[i] || group[i] > room || group[i] > kernel->env->device.max_group[i])
            return oc__error(OC_ERROR_RANGE,
                             "a work-group of %zu x %zu x %zu cannot run: it may have %zu items, and 1 "
                             "to %zu in dimension %u",
                             group[0], group[1], group[2], kernel->own.max_group, kernel->env->device.max_group[i], i);
        if (size % group[i])
            return oc__error(OC_ERROR_RANGE,
                             "the work-group size %zu does not divide the range's %zu in dimension %u. "
                             "Leave the size out, or launch %zu items and guard the kernel.",
                             group[i], size, i, size + group[i] - size % group[i]);
        room /= group[i];
    }
    memcpy(chosen, group, sizeof range->group);
    return OC_OK;
}

oc_status oc__grid_of(const oc_kernel *kernel, const oc_range *range, oc__grid *grid) {
    *grid = (oc__grid){ .size = { 1, 1, 1 } };
    oc_status status = count_items(kernel->env, range, &grid->items);
    for (unsigned i = 0; i < range->dimensions && !status; i++) grid->size[i] = range->size[i];
    return status ? status : choose_group(kernel, range, grid->group);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool lacks_good_divisors(const oc_kernel *kernel, const oc__grid *grid) {
    const size_t full = smaller(FULL_GROUP, kernel->own.max_group);
    size_t items = 1;
    for (size_t i = 0; i < 3; i++) {
        size_t divisor = smaller(smaller(full / items, grid->size[i]), kernel->env->device.max_group[i]);
        while (divisor > 1 && grid->size[i] % divisor) divisor--;
        if (i == 0 && divisor < smaller(FULL_ROW, full / 2) && divisor != grid->size[0]) return true;
        if (divisor) items *= divisor;
    }
    return items < full / 2;
}

bool oc__grid_is_awkward(oc_kernel *kernel, const oc__grid *grid) {
    if (grid->group[0] || grid->items <= kernel->own.max_group || grid->size[0] % (FULL_GROUP / 2) == 0) return false;
    if (memcmp(kernel->judged_size, grid->size, sizeof grid->size) != 0) {
        memcpy(kernel->judged_size, grid->size, sizeof grid->size);
        /* Rounding up must stay within what a 32-bit device can count. */
        kernel->judged_awkward =
            lacks_good_divisors(kernel, grid) && (kernel->env->device.address_bits >= 64 || grid->items <= INT32_MAX);
    }
    return kernel->judged_awkward;
}

void oc__grid_pad(const oc_kernel *kernel, oc__grid *grid) {
    bool on_cpu = kernel->env->device.info.type == OC_DEVICE_CPU;
    size_t room = smaller(on_cpu ? FULL_CPU_GROUP : FULL_GROUP, kernel->wrapper.max_group);
    bool is_flat = grid->size[0] == grid->items;
    for (size_t i = 0; i < 3; i++) {
        size_t limit =
            smaller(i == 0 && !is_flat ? smaller(room, 2 * (size_t)FULL_ROW) : room, kernel->env->device.max_group[i]);
        size_t group = 1;
        while (group < grid->size[i] && 2 * group <= limit) group *= 2;
        grid->group[i] = group;
        grid->size[i] += (group - grid->size[i] % group) % group;
        room /= group;
    }
}
