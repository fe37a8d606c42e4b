#include "algo/tiling.h"

enum {
    TWO_CACHE_LINES = 128,
    LONGEST_RUN = 16,
    /* Past this, unrolled loops cost more to compile than they save. */
    MOST_IN_REGISTERS = 48,
    /* A place in a tile must fit a ushort. */
    LARGEST_TILE = 32768,
    LOCAL_BOOKKEEPING = 2048
};

static unsigned warp_size(oc_kernel_style style, unsigned group) {
    if (style == OC_STYLE_PTX) return 32;
    return style == OC_STYLE_SUB_GROUPS ? OC__SUB_GROUP : group;
}

oc__tiling oc__tiling_for(oc__call *call, oc__needs needs) {
    if (!oc__ready(call)) return (oc__tiling){ 1, 1, 1, 1, 1 };
    oc_kernel_style style = oc__style(call);
    oc_shape shape = call->algo->tuning.shapes[needs.core];
    size_t local = (size_t)oc_env_device(call->env)->local_memory;
    local -= oc__least(LOCAL_BOOKKEEPING, local / 2);

    unsigned least = needs.has_warps ? warp_size(style, 1) : 1;
    size_t group = oc__least(shape.group, oc__power_below(call->max_group));
    /* One warp scans the warps' totals. */
    if (least > 1) group = oc__least(group, (size_t)least * least);
    while (group > least && group * (needs.local + needs.local_per_item) > local) group /= 2;
    oc__tiling tiling = { .group = (unsigned)oc__most(group, least), .batch = 1 };
    tiling.warp = warp_size(style, tiling.group);

    size_t items = oc__least(shape.bytes / needs.element, style == OC_STYLE_CPU ? LARGEST_TILE : MOST_IN_REGISTERS);
    size_t room = local / tiling.group - oc__least(needs.local_per_item, local / tiling.group);
    items = oc__most(needs.local ? oc__least(items, room / needs.local) : items, 1);
    size_t run = needs.in_runs ? OC__WIDEST_WORD / needs.stored : 1;
    if (style == OC_STYLE_CPU) run = TWO_CACHE_LINES / needs.stored;
    /* Each row costs such a work-group a dozen barriers. */
    if (style == OC_STYLE_PORTABLE && needs.has_warps) run = items;
    tiling.run = oc__power_below(oc__least(oc__least(run, items), LONGEST_RUN));
    tiling.rows = (unsigned)(items / tiling.run);
    if (style != OC_STYLE_CPU) tiling.batch = tiling.rows;
    return tiling;
}

size_t oc__striding_groups(const oc__call *call, oc__tiling tiling, size_t length) {
    const size_t items_per_unit = 2048;
    const size_t worth_a_thread = 32768;
    size_t units = oc__most(oc_env_device(call->env)->compute_units, 1);
    size_t wanted = oc__style(call) == OC_STYLE_CPU ? length / worth_a_thread + 1 : oc__tiles(tiling, length);
    return oc__least(wanted, units * oc__least(items_per_unit / tiling.group, 16));
}

static void survey(const oc__node *view, oc__needs *needs) {
    needs->element = oc__most(needs->element, view->element.size);
    if (view->form == OC__MEMORY) {
        const oc__memory_part *memory = &view->memory;
        needs->stored = oc__most(needs->stored, memory->size);
        needs->in_runs &= memory->stride == view->element.size && oc__position_of(view) % OC__WIDEST_WORD == 0;
    }
    for (size_t i = 0; i < view->child_count; i++) {
        char role = oc__role_of(view, i);
        needs->in_runs &= role != '~';
        if (role != 'r') survey(view->children[i], needs);
    }
}

oc__needs oc__needs_of(oc_core core, oc__nodes views) {
    oc__needs needs = { .core = core, .in_runs = true };
    for (size_t i = 0; i < views.count; i++) survey(views.at[i], &needs);
    if (!needs.stored) needs.stored = needs.element;
    return needs;
}
