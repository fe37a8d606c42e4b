/* The references that the application holds. The driver's own counts include its private ones, so cannot show a leak.
 */
#include "layer/parts.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct object {
    struct object *next;
    layer_kind kind;
    const void *handle;
    long references;
} object;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static object *buckets[4093]; /* A prime, since handles are aligned addresses. */
static long totals[LAYER_KINDS];
static long misuses;
static _Thread_local const void *lent;

/* The link that points to the object, or the empty one where it would go. */
static object **link_to(layer_kind kind, const void *handle) {
    object **link = &buckets[(uintptr_t)handle % LENGTH(buckets)];
    while (*link && ((*link)->handle != handle || (*link)->kind != kind)) link = &(*link)->next;
    return link;
}

static void flag(layer_call call, layer_kind kind, const void *handle) {
    misuses++;
    fprintf(stderr, "test layer: %s was given the %s %p, to which the application holds no reference\n",
            layer_call_name(call), layer_kind_name(kind), handle);
}

void layer_hold(layer_kind kind, const void *handle) {
    pthread_mutex_lock(&lock);
    object **link = link_to(kind, handle);
    if (!*link) {
        *link = malloc(sizeof **link);
        if (!*link) layer_abort("it has no memory for", "an object");
        **link = (object){ .kind = kind, .handle = handle };
    }
    (*link)->references++;
    totals[kind]++;
    pthread_mutex_unlock(&lock);
}

bool layer_drop(layer_call call, layer_kind kind, const void *handle) {
    pthread_mutex_lock(&lock);
    object **link = link_to(kind, handle);
    object *found = *link;
    bool held = found != NULL;
    if (!held) flag(call, kind, handle);
    totals[kind] -= held;
    if (held && --found->references == 0) {
        *link = found->next;
        free(found);
    }
    pthread_mutex_unlock(&lock);
    return held;
}

void layer_check(layer_call call, layer_kind kind, const void *handle) {
    if (handle && handle == lent) return;
    pthread_mutex_lock(&lock);
    if (!*link_to(kind, handle)) flag(call, kind, handle);
    pthread_mutex_unlock(&lock);
}

const void *layer_lend(const void *handle) {
    const void *before = lent;
    lent = handle;
    return before;
}

static long read_locked(const long *counter) {
    pthread_mutex_lock(&lock);
    long count = *counter;
    pthread_mutex_unlock(&lock);
    return count;
}

long layer_references(layer_kind kind) {
    return read_locked(&totals[kind]);
}

long layer_misuses(void) {
    return read_locked(&misuses);
}
