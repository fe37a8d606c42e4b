/* A set kept as one sorted buffer, changed and searched in batches. One thread at a time may use a set. */
#ifndef OCIUS_ALGO_FLAT_SET_H
#define OCIUS_ALGO_FLAT_SET_H

#include <ocius/algo/view.h>

OC_BEGIN_C

typedef struct oc_flat_set oc_flat_set;

typedef struct oc_flat_set_desc {
    oc_type type;
    /** Instead of `type`, for structs. */
    const oc_layout *layout;
    /** For elements that are not scalars: an expression of `x` that gives a scalar. Equal keys are one element. */
    const char *key;
    oc_type key_type;
    /** Elements to make room for at once. */
    size_t capacity;
} oc_flat_set_desc;

/** Returns NULL on failure. The environment owns the set. */
OC_API oc_flat_set *oc_flat_set_create(oc_env *env, const oc_flat_set_desc *desc);

/** Frees it ahead of its environment. NULL is ignored. */
OC_API void oc_flat_set_destroy(oc_flat_set *set);

/**
 * A batch has the set's element type, and may be unsorted and hold repeats. An element that is in the set stays. When
 * the set might run out of room, inserting waits for its size.
 */
OC_API oc_future oc_flat_set_insert(oc_flat_set *set, oc_view batch);
OC_API oc_future oc_flat_set_erase(oc_flat_set *set, oc_view batch);

/** For each element of the batch: 1 or 0; or its index among the set's elements, which is their number if it is not. */
OC_API oc_future oc_flat_set_contains(oc_flat_set *set, oc_view batch, oc_view found);
OC_API oc_future oc_flat_set_find(oc_flat_set *set, oc_view batch, oc_view positions);

OC_API oc_future oc_flat_set_size(oc_flat_set *set, oc_view result);

/** In ascending order, with the count on the device. For reading, until the next insert or erase. */
OC_API oc_view oc_flat_set_elements(const oc_flat_set *set);

OC_END_C

#ifdef __cplusplus
inline oc_flat_set *oc_flat_set_create(oc_env *env, const oc_flat_set_desc &desc) {
    return oc_flat_set_create(env, &desc);
}
#endif

#endif
