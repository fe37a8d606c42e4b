/* One kernel: a file of kernels/algo/, the nodes that its names stand for, and its constants. */
#ifndef OCIUS_ALGO_JOB_H
#define OCIUS_ALGO_JOB_H

#include "algo/overlap.h"
#include "algo/tiling.h"

enum {
    OC__MAX_NAMES = 16
};

typedef struct oc__job {
    oc__call *call;
    const char *file;
    oc__tiling tiling;
    bool in_step;      /* It writes an element only once the same index has been read, and reads that no more. */
    bool may_restrict; /* It has no barriers, so the compiler may be told when its memory does not overlap. */
    bool is_exact;     /* A function must give the same bits wherever it is inlined. */
    bool streams;      /* Runs are written past the cache. */

    struct {
        const char *name;
        const oc__node *node; /* NULL for a constant. */
        unsigned value;
    } names[OC__MAX_NAMES];
    size_t name_count;
    oc__graph graph;
    oc_kernel *kernel;
} oc__job;

void oc__job_begin(oc__job *job, oc__call *call, const char *file, oc__tiling tiling);
/* A NULL node leaves the name undefined. `mode` is of oc__mode. */
void oc__bind(oc__job *job, const char *name, oc__node *node, unsigned mode);
void oc__bind_number(oc__job *job, const char *name, size_t number);
void oc__define(oc__job *job, const char *name, size_t value);

/* Binds the board, with `places` for sums of that element. */
void oc__bind_board(oc__job *job, oc__element sum, size_t places);
/* The same for kernels/algo/prefix.h. */
void oc__bind_tile_tree(oc__job *job, oc__element sum, size_t tiles, unsigned patience);
/*
 * How often a work-group asks for another's result before it works that out itself. With 0 it waits without end, and
 * takes its tile by ticket, which is right only where oc__can_wait().
 */
unsigned oc__patience(const oc__call *call);
bool oc__can_wait(const oc__call *call);
/* Whether an output of that many bytes is best written past the cache. */
bool oc__should_stream(const oc__call *call, size_t bytes);

/* False if the kernel cannot run so large a work-group: start over, and oc__tiling_for() gives a smaller one. */
bool oc__job_build(oc__job *job);
/* With the nodes' present values. */
void oc__job_launch(const oc__job *job, size_t groups);

#endif
