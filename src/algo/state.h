/* What the algorithms keep for each environment. `lock` is held for a whole call. */
#ifndef OCIUS_ALGO_STATE_H
#define OCIUS_ALGO_STATE_H

#include "program/hash.h"
#include "runtime/list.h"
#include "runtime/os.h"

#include <ocius/algo/tuning.h>
#include <ocius/buffer.h>

enum {
    OC__KEPT_KERNELS = 512
};

typedef struct oc__kept_kernel {
    oc__hash key;
    oc_kernel *kernel;
    size_t max_group;
} oc__kept_kernel;

typedef struct oc__algo {
    oc__mutex lock;
    oc_tuning tuning;                          /* With no zeros left in it. */
    oc__text key;                              /* Room to work one out. */
    oc__kept_kernel kernels[OC__KEPT_KERNELS]; /* Most recently used first. */
    size_t kernel_count;

    oc_buffer *board; /* See kernels/algo/board.h. */
    unsigned stamp;
    oc_buffer *digit_counts; /* Two tables: a sort fills one, and clears the other for the next. */
    bool uses_second_table;
    oc__link sets;
} oc__algo;

/* NULL if the host is out of memory. */
oc__algo *oc__algo_of(oc_env *env);
void oc__tuning_start(oc__algo *algo, oc_env *env);
bool oc__tuning_store(oc_env *env, const oc_tuning *tuning);

#endif
