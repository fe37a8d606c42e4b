/* Keeping what a launch writes away from what it reads. */
#ifndef OCIUS_ALGO_OVERLAP_H
#define OCIUS_ALGO_OVERLAP_H

#include "algo/call.h"

typedef enum oc__mode {
    OC__READS = 1,
    OC__WRITES = 2,
    OC__OUT_OF_STEP = 4 /* Also at other indices than the one that the kernel is working on. */
} oc__mode;

/* The nodes that one launch needs, each after its children. */
typedef struct oc__graph {
    oc__node *nodes[OC__MAX_NODES];
    size_t count;
    unsigned char modes[OC__MAX_NODES]; /* These two by a node's index. */
    unsigned short numbers[OC__MAX_NODES];
} oc__graph;

void oc__graph_clear(oc__graph *graph);
void oc__graph_add(oc__graph *graph, oc__node *node, unsigned mode);

/*
 * Gives each node that reads what another writes a copy of its buffer, for the rest of the call; and refuses two that
 * write the same bytes. Returns whether any still overlap, which they may in step or as pointers.
 */
bool oc__graph_separate(oc__call *call, const oc__graph *graph);

/* The same, ahead of several launches. */
void oc__separate(oc__call *call, oc__nodes inputs, oc__nodes outputs);

#endif
