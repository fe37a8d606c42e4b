/* How the algorithms' kernels are shaped for a device. The defaults are good; `ocius tune` may find better. */
#ifndef OCIUS_ALGO_TUNING_H
#define OCIUS_ALGO_TUNING_H

#include <ocius/status.h>

OC_BEGIN_C

typedef enum oc_kernel_style {
    OC_STYLE_AUTO = 0,
    OC_STYLE_CPU,        /**< A work-item takes a whole cache-sized chunk. */
    OC_STYLE_PORTABLE,   /**< For any GPU: work-items exchange values through local memory. */
    OC_STYLE_SUB_GROUPS, /**< The same through sub-groups, where they can shuffle and their size can be fixed. */
    OC_STYLE_PTX         /**< The same through NVIDIA's warp instructions. */
} oc_kernel_style;

typedef enum oc_core {
    OC_CORE_MAP,
    OC_CORE_REDUCE,
    OC_CORE_SCAN,
    OC_CORE_COMPACT,
    OC_CORE_SORT,
    OC_CORE_SORT_PAIRS,
    OC_CORE_MERGE,
    OC_CORE_HISTOGRAM,
    OC_CORE_COUNT
} oc_core;

/** Either is lowered to what the device can run. 0 stands for the default. */
typedef struct oc_shape {
    unsigned group; /**< Work-items in a work-group: a power of two. */
    unsigned bytes; /**< That each of them takes at a time. */
} oc_shape;

typedef struct oc_tuning {
    oc_kernel_style style;
    oc_shape shapes[OC_CORE_COUNT];
    /** For tests: acts as the worst device that OpenCL allows, which runs one work-group at a time, last to first. */
    bool hostile;
} oc_tuning;

/** What the environment uses: as set, else as stored in the cache, else the defaults. Any thread. */
OC_API oc_tuning oc_tuning_get(oc_env *env);

/** NULL stands for the defaults. A new shape may change how sums of reals round. */
OC_API oc_status oc_tuning_set(oc_env *env, const oc_tuning *tuning);

typedef struct oc_tuning_trial {
    oc_core core;
    oc_shape shape;
    double ms;
    bool is_best; /**< So far. A core's first trial is its default. */
} oc_tuning_trial;

typedef struct oc_tune_desc {
    size_t count; /**< Elements to time on. Default: 2^25 on a GPU and 2^22 on a CPU. */
    void (*report)(const oc_tuning_trial *trial, void *user);
    void *user;
} oc_tune_desc;

/**
 * Times other shapes, sets those that are clearly faster, and stores them in the cache for later environments. Blocks
 * for a minute or so. `desc` may be NULL. Use the environment for nothing else meanwhile.
 */
OC_API oc_status oc_tune(oc_env *env, const oc_tune_desc *desc);

/** "sort" for OC_CORE_SORT. */
OC_API const char *oc_core_name(oc_core core);

OC_END_C

#endif
