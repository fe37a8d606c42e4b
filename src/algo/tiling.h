/* How a core divides its elements among work-items. */
#ifndef OCIUS_ALGO_TILING_H
#define OCIUS_ALGO_TILING_H

#include "algo/call.h"

enum {
    OC__SUB_GROUP = 16,
    OC__LARGEST_GROUP = 1024,
    OC__WIDEST_WORD = 16
};

typedef struct oc__tiling {
    unsigned group;
    unsigned warp;
    unsigned run;   /* Consecutive elements that an item moves together. */
    unsigned rows;  /* Runs for each item. */
    unsigned batch; /* Rows that are loaded before any is used. */
} oc__tiling;

typedef struct oc__needs {
    oc_core core;
    size_t element; /* Bytes that an item holds for each. */
    size_t local;   /* Bytes of local memory for each element of the tile... */
    size_t local_per_item;
    size_t stored;  /* Bytes in the widest element in memory. */
    bool in_runs;   /* Whether that lies so that runs are faster. */
    bool has_warps; /* Whether items exchange values. */
} oc__needs;

/* Of a core that goes through those views in step. */
oc__needs oc__needs_of(oc_core core, oc__nodes views);
oc__tiling oc__tiling_for(oc__call *call, oc__needs needs);

/* The largest power of two up to `number`, and at least 1. */
static inline unsigned oc__power_below(size_t number) {
    return 1U << oc__bits_in(number / 2);
}

static inline size_t oc__tile(oc__tiling tiling) {
    size_t elements = (size_t)tiling.group * tiling.run * tiling.rows;
    return elements ? elements : 1;
}

/* At least one. */
static inline size_t oc__tiles(oc__tiling tiling, size_t length) {
    return oc__most(oc__parts(length, oc__tile(tiling)), 1);
}

/* For work-groups that each take several tiles: no more than fill the device. */
size_t oc__striding_groups(const oc__call *call, oc__tiling tiling, size_t length);

static inline oc_kernel_style oc__style(const oc__call *call) {
    return call->algo ? call->algo->tuning.style : OC_STYLE_CPU;
}

#endif
