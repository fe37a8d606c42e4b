/* Each change writes the elements to a new buffer from the pool, so a failed one leaves the set as it was. */
#include "algo/cores.h"

#include <ocius/algo/flat_set.h>
#include <ocius/transfer.h>

#include <stdlib.h>
#include <string.h>

struct oc_flat_set {
    oc__link link;
    oc_env *env;
    oc_buffer *elements;
    oc_buffer *size;
    size_t bound; /* The size is no more than this. */
    oc_type key_type;
    char key[]; /* Empty if there is none. */
};

/* A call on a set. */
typedef struct visit {
    oc__call call;
    oc__node *elements;
    oc__order order;
} visit;

oc_view oc_flat_set_elements(const oc_flat_set *set) {
    if (!set) return oc_view_of(oc_arg_buffer(NULL));
    oc_view bounded = oc_first(oc_view_of(oc_arg_buffer(set->elements)), oc_view_of(oc_arg_unsigned(set->bound)));
    return oc_first(bounded, oc_view_of(oc_arg_buffer(set->size)));
}

static void begin(visit *work, const char *name, const oc_flat_set *set) {
    oc__begin(&work->call, name);
    if (!set) oc__refuse(&work->call, OC_ERROR_NULL_HANDLE, "the set");
    oc_view elements = oc_flat_set_elements(set);
    work->elements = oc__input(&work->call, &elements, "the set");
    oc_order order = { .key.text = set && set->key[0] ? set->key : NULL,
                       .key_type = set ? set->key_type : OC_TYPE_NONE };
    work->order = oc__order_of(&work->call, &order, work->elements->element, false);
}

static void link_set(oc_flat_set *set, bool joins) {
    oc__algo *algo = oc__algo_of(set->env);
    oc__mutex_lock(&algo->lock);
    if (joins)
        oc__list_append(&algo->sets, &set->link);
    else
        oc__list_remove(&set->link);
    oc__mutex_unlock(&algo->lock);
}

static bool can_order(const oc_flat_set_desc *desc) {
    oc_type type = desc->key ? desc->key_type : desc->type;
    return (oc__type_is_integer(type) || oc__type_is_real(type)) && (desc->key ? *desc->key : !desc->key_type);
}

oc_flat_set *oc_flat_set_create(oc_env *env, const oc_flat_set_desc *desc) {
    if (!env) return oc_fail(env, OC_ERROR_NULL_HANDLE, "oc_flat_set_create: the environment"), NULL;
    if (!desc || !can_order(desc))
        return oc_fail(env, OC_ERROR_INVALID,
                       "oc_flat_set_create: give a scalar .type, or a .key with a scalar .key_type"),
               NULL;
    size_t key_length = desc->key ? strlen(desc->key) : 0;
    oc_flat_set *set = oc__algo_of(env) ? calloc(1, sizeof *set + key_length + 1) : NULL;
    if (!set) return oc_fail(env, OC_ERROR_MEMORY, "oc_flat_set_create: the host is out of memory"), NULL;
    set->env = env;
    set->key_type = desc->key_type;
    if (key_length) memcpy(set->key, desc->key, key_length + 1);
    link_set(set, true);
    set->elements = oc_buffer_create(
        env, &(oc_buffer_desc){ .type = desc->type, .layout = desc->layout, .count = desc->capacity, .scratch = true });
    if (set->elements) set->size = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_UINT, .count = 1 });
    if (set->size) return set;
    oc_flat_set_destroy(set);
    return NULL;
}

void oc_flat_set_destroy(oc_flat_set *set) {
    if (!set) return;
    link_set(set, false);
    oc_buffer_destroy(set->elements);
    oc_buffer_destroy(set->size);
    free(set);
}

static oc__node *sorted_copy(visit *work, oc__node *batch) {
    oc__node *copy = oc__stored(&work->call, batch);
    oc__sort(&work->call, (oc__rows){ copy, NULL }, work->order);
    return copy;
}

static oc__node *presence(visit *work, oc__node *sorted, oc__node *values) {
    oc__node *found = oc__search(&work->call, OC__PRESENCE, sorted, values, work->order.less);
    return oc__stored(&work->call, oc__as(&work->call, found, OC__FLAG));
}

static oc__node *next_elements(visit *work, const oc_flat_set *set, size_t capacity) {
    if (!set) return work->elements;
    const oc_layout *layout = oc_buffer_locate(set->elements).layout;
    return oc__memory(&work->call, oc__scratch_buffer(&work->call, oc_buffer_type(set->elements), layout, capacity));
}

/* The old buffer takes the new one's place among the call's scratch. */
static oc_future commit(visit *work, oc_flat_set *set, const oc__node *next, oc__node *size, size_t added) {
    oc__call *call = &work->call;
    size->length = 1;
    if (set) oc__map(call, size, oc__memory(call, set->size));
    if (!set || call->status) return oc__end(call);
    for (size_t i = 0; i < call->scratch_count; i++)
        if (call->scratch[i].buffer == next->memory.buffer) call->scratch[i].buffer = set->elements;
    set->elements = next->memory.buffer;
    set->bound += added;
    return oc__end(call);
}

/* Asks for the true size if the bound leaves too little room. Call it before the lock is taken. */
static size_t capacity_for(visit *work, oc_flat_set *set, size_t added) {
    if (work->call.status) return 0;
    size_t capacity = oc_buffer_count(set->elements);
    if (set->bound && set->bound + added > capacity) {
        uint32_t size = 0;
        work->call.status = oc_read(set->size, &size);
        if (!work->call.status) work->elements->length = set->bound = size;
    }
    size_t needed = set->bound + added;
    return needed > capacity ? oc__least(needed + needed / 2, OC_MAX_ELEMENTS) : capacity;
}

oc_future oc_flat_set_insert(oc_flat_set *set, oc_view batch) {
    visit work;
    oc__call *call = &work.call;
    begin(&work, "oc_flat_set_insert", set);
    oc__node *given = oc__sought(call, &batch, "the batch", work.elements->element);
    size_t capacity = capacity_for(&work, set, given->length);
    oc__node *sorted = sorted_copy(&work, given);
    oc__node *is_first = oc__adjacent(call, sorted, oc__flipped(call, work.order.less), oc__number(call, OC_UCHAR, 1));
    oc__node *tests = oc__zip(call, OC__NODES(is_first, presence(&work, work.elements, sorted)));
    oc__rows fresh = { oc__compacted(call, oc__apply(call, "x.s0 && !x.s1", OC__FLAG, tests), sorted), NULL };
    oc__node *next = next_elements(&work, set, capacity);
    oc__node *size =
        oc__merge(call, (oc__rows){ work.elements, NULL }, fresh, (oc__rows){ next, NULL }, work.order.less);
    return commit(&work, set, next, size, given->length);
}

oc_future oc_flat_set_erase(oc_flat_set *set, oc_view batch) {
    visit work;
    oc__call *call = &work.call;
    begin(&work, "oc_flat_set_erase", set);
    oc__node *goes = presence(&work, sorted_copy(&work, oc__sought(call, &batch, "the batch", work.elements->element)),
                              work.elements);
    oc__node *next = next_elements(&work, set, set ? oc_buffer_count(set->elements) : 0);
    oc__node *size = oc__scratch_of(call, OC__UINT, 1);
    oc__compact(call, oc__apply(call, "!x", OC__FLAG, goes), work.elements, NULL, next, size);
    return commit(&work, set, next, size, 0);
}

static oc_future look_up(const char *name, oc__search_for wanted, const oc_flat_set *set, const oc_view *batch,
                         const oc_view *out) {
    visit work;
    begin(&work, name, set);
    oc__look_up(&work.call, wanted, work.elements, batch, out, work.order.less);
    return oc__end(&work.call);
}

oc_future oc_flat_set_contains(oc_flat_set *set, oc_view batch, oc_view found) {
    return look_up("oc_flat_set_contains", OC__PRESENCE, set, &batch, &found);
}

oc_future oc_flat_set_find(oc_flat_set *set, oc_view batch, oc_view positions) {
    return look_up("oc_flat_set_find", OC__POSITION, set, &batch, &positions);
}

oc_future oc_flat_set_size(oc_flat_set *set, oc_view result) {
    visit work;
    begin(&work, "oc_flat_set_size", set);
    oc__node *size = oc__count_of(&work.call, work.elements);
    size->length = 1;
    oc__map(&work.call, size, oc__count_result(&work.call, &result, "the result", work.elements->length));
    return oc__end(&work.call);
}
