/* One call of an algorithm: its first failure, its nodes, its scratch memory, and the user's arguments as nodes. */
#ifndef OCIUS_ALGO_CALL_H
#define OCIUS_ALGO_CALL_H

#include "algo/node.h"
#include "algo/state.h"

#include <ocius/env.h>

enum {
    OC__MAX_NODES = 320,
    OC__MAX_SCRATCH = 64
};

typedef struct oc__scratch {
    oc_buffer *buffer;
    void *host; /* Where it is read to at the end, or NULL. */
} oc__scratch;

struct oc__call {
    const char *name;
    oc_env *env;
    oc__algo *algo; /* Locked, from the first oc__ready(). */
    oc_status status;
    char message[512]; /* Empty if the failure has been reported. */
    oc_future future;
    size_t max_group;
    oc__node *nodes;
    size_t node_count;
    oc__node spare; /* What stands for every node after a failure. */
    oc__scratch scratch[OC__MAX_SCRATCH];
    size_t scratch_count;
};

void oc__begin(oc__call *call, const char *name);
oc_future oc__end(oc__call *call);

/* Only the first failure counts. Returns a node, for the caller to pass on. */
oc__node *oc__refuse(oc__call *call, oc_status status, const char *format, ...) OC_PRINTF(3);
/* These two take note of a call into the core, which has reported its own failure. */
bool oc__created(oc__call *call, const void *handle);
void oc__enqueued(oc__call *call, oc_future future);

/* `label` names the argument: "the input". */
void oc__use_env(oc__call *call, oc_env *env, const char *label);
/* Whether work can be enqueued. Call it once the arguments have been imported. */
bool oc__ready(oc__call *call);

/* Scratch lasts until the call ends, or until oc__release() of a view of it. */
oc_buffer *oc__scratch_buffer(oc__call *call, oc_type type, const oc_layout *layout, size_t count);
oc__node *oc__scratch_of(oc__call *call, oc__element element, size_t length);
/* As long as `like`, and stored as tightly. */
oc__node *oc__scratch_like(oc__call *call, const oc__node *like);
void oc__release(oc__call *call, const oc__node *scratch);

/* A view with a length. */
oc__node *oc__input(oc__call *call, const oc_view *view, const char *label);
/* The same as long as `other`; or a value. */
oc__node *oc__input_beside(oc__call *call, const oc_view *view, const char *label, const oc__node *other);
/* A view with a length, or a value. */
oc__node *oc__any_input(oc__call *call, const oc_view *view, const char *label);
/* Its first element, repeated. */
oc__node *oc__single(oc__call *call, const oc_view *view, const char *label, oc__element element);
/* Writable, with room for `length`. */
oc__node *oc__output(oc__call *call, const oc_view *view, const char *label, size_t length);
/* The same, and it may be the host's; all of it is then written if `length` is OC__ENDLESS. */
oc__node *oc__result(oc__call *call, const oc_view *view, const char *label, size_t length);
/* These three take uints up to `most`. The last discards it if the view is not given. */
oc__node *oc__for_counts(oc__call *call, oc__node *output, const char *label, size_t most);
oc__node *oc__count_result(oc__call *call, const oc_view *view, const char *label, size_t most);
oc__node *oc__optional_count(oc__call *call, const oc_view *view, size_t most);
bool oc__is_given(const oc_view *view);

oc__node *oc__code(oc__call *call, const oc_expr *expr, const char *label, oc__operands operands, oc__element result,
                   oc__element operand);
oc__node *oc__test(oc__call *call, const oc_expr *expr, const char *label, oc__operands operands, oc__element operand);
/* The predicate of each element. */
oc__node *oc__satisfies(oc__call *call, oc__node *view, const oc_expr *predicate);
oc__node *oc__operator(oc__call *call, const oc_expr *expr, oc__element element);
oc__node *oc__builtin(oc__call *call, const char *text, oc__element element);
/* An oc_arg that is no buffer. */
oc__node *oc__import_value(oc__call *call, const oc_arg *value, const char *label);
oc__node *oc__import_buffer(oc__call *call, oc_buffer *buffer, const char *label);
bool oc__check_type(oc__call *call, oc_type type, const char *label);

#endif
