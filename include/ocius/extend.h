/* For libraries built on Ocius, as Ocius::algo is. Applications need none of it. Any thread. */
#ifndef OCIUS_EXTEND_H
#define OCIUS_EXTEND_H

#include <ocius/args.h>
#include <ocius/status.h>

OC_BEGIN_C

/** What a library keeps for each environment. The address of this description tells one library's from another's. */
typedef struct oc_state_kind {
    size_t size;
    /** Is given zeros. If threads race to the first use it runs more than once, and the losers are stopped. */
    void (*start)(void *state, oc_env *env);
    /** Runs in oc_env_destroy(), while the buffers and kernels still exist. */
    void (*stop)(void *state);
} oc_state_kind;

/** Makes it at the first call. NULL if the host is out of memory, which is left to the caller to report. */
OC_API void *oc_env_state(oc_env *env, const oc_state_kind *kind);

typedef struct oc_buffer_place {
    oc_env *env;
    const oc_layout *layout; /**< NULL unless the elements are structs. Equal layouts have one address. */
    size_t element;          /**< Bytes in each. */
    size_t offset;           /**< Bytes from the start of what oc_enclosing() passes. */
    const void *memory;      /**< Only to be compared: buffers that differ here do not overlap. */
    size_t position;         /**< Bytes into that. It is aligned as the first element is, up to 128 bytes. */
    bool changes_hands;      /**< It is shared with GL and in no swap pair, so a handoff accepts it. */
} oc_buffer_place;

/** Zeros for NULL. */
OC_API oc_buffer_place oc_buffer_locate(const oc_buffer *buffer);

/**
 * Gives a kernel all of the memory that the buffer lies in, unchecked. The kernel adds the offset itself and keeps to
 * the buffer's range, so a slice never costs a copy.
 */
static inline oc_arg oc_enclosing(oc_buffer *buffer) {
    oc_arg arg = { OC_ARG_ENCLOSING_BUFFER, OC_TYPE_NONE, { buffer } };
    return arg;
}

/**
 * A named record in the program cache, for this device, driver and version of Ocius. Like any entry it may be gone at
 * any time. Each says whether it succeeded, and reports nothing.
 */
OC_API bool oc_cache_load(oc_env *env, const char *name, void *record, size_t size);
OC_API bool oc_cache_store(oc_env *env, const char *name, const void *record, size_t size);

OC_END_C

#endif
