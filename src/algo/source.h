/* Writing a job's program. */
#ifndef OCIUS_ALGO_SOURCE_H
#define OCIUS_ALGO_SOURCE_H

#include "algo/job.h"

#include <ocius/kernel.h>

/* NULL if the call has failed. */
oc_kernel *oc__compile(const oc__job *job);

/* Of where a memory node starts, as far as it changes the code. */
static inline size_t oc__alignment_of(const oc__node *node) {
    return oc__power_in(oc__position_of(node), oc__most(node->element.alignment, OC__WIDEST_WORD));
}

typedef struct oc__name {
    const char *start;
    size_t length;
} oc__name;

/* Takes an identifier, and the comma after it, off a list. Empty if something else stands there. */
oc__name oc__next_name(const char **list);

typedef struct oc__writer {
    const oc__job *job;
    oc__text text;
    oc__element declared[2 * OC__MAX_NODES]; /* Structs and zips, each as oc_type_N. */
    size_t declared_count;
} oc__writer;

#define oc__write(writer, ...) oc__text_print(&(writer)->text, __VA_ARGS__)

static inline unsigned oc__number_in(const oc__writer *writer, const oc__node *node) {
    return writer->job->graph.numbers[node->index];
}

/* source_types.c. Declare an element before its name is asked for. */
void oc__declare(oc__writer *writer, oc__element element);
oc_type_label oc__declared_name(const oc__writer *writer, oc__element element);
void oc__write_equality(oc__writer *writer, const oc__node *node);

/* source_code.c. The user's text stands before all macros of ours. */
bool oc__code_mentions(const oc__job *job, const char *part);
void oc__write_user_code(oc__writer *writer);
void oc__write_code_call(oc__writer *writer, const oc__node *node);

/* source_views.c. */
void oc__write_node(oc__writer *writer, const oc__node *node);

#endif
