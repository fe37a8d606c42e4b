/*
 * A copy goes in chunks through a ring of pinned slots, so that one device reads the next while the other writes the
 * last. Each queue waits for the other with oc_after(), and only ever for commands that are already enqueued.
 */
#include "runtime/os.h"

#include <ocius/extend.h>
#include <ocius/multi/copy.h>
#include <ocius/ocius.h>

#include <CL/cl.h>

enum {
    SLOTS = 4,
    /* Halos and totals need no large slots. */
    SMALL_SLOT = 1 << 16,
    LARGE_SLOT = 1 << 23
};

typedef struct slot {
    void *memory;
    /* The last write from it. Not a future, whose environment may go first, and whose failure would pass on. */
    cl_event emptied;
} slot;

typedef struct staging {
    oc__mutex lock;
    slot rings[2][SLOTS];
    size_t turns[2];
} staging;

static void start(void *state, oc_env *env) {
    (void)env;
    oc__mutex_init(&((staging *)state)->lock);
}

static void stop(void *state) {
    staging *self = state;
    for (size_t i = 0; i < (size_t)2 * SLOTS; i++) {
        cl_event emptied = self->rings[i / SLOTS][i % SLOTS].emptied;
        if (!emptied) continue;
        clWaitForEvents(1, &emptied);
        clReleaseEvent(emptied);
    }
    oc__mutex_destroy(&self->lock);
}

static const oc_state_kind staging_kind = { sizeof(staging), start, stop };

static bool is_pending(cl_event event) {
    cl_int status = CL_COMPLETE;
    if (event) clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status > CL_COMPLETE;
}

static oc_future pass_through(slot *via, oc_buffer *to, size_t to_first, oc_buffer *from, size_t from_first,
                              size_t count) {
    oc_env *source = oc_buffer_locate(from).env;
    oc_env *target = oc_buffer_locate(to).env;
    if (is_pending(via->emptied) && oc_after(source, oc_future_adopt(source, via->emptied)).serial < 0)
        return oc_future_failed(target);
    const oc_future read = oc_read_async(from, from_first, count, via->memory);
    if (read.serial < 0) return oc_future_failed(target);
    const oc_future gate = oc_after(target, read);
    const oc_future written = gate.serial < 0 ? gate : oc_write_async(to, to_first, count, via->memory);
    /* A slot is busy until its read is over, even if nothing follows that. */
    cl_event emptied = oc_native_event(written.serial < 0 ? read : written);
    if (via->emptied) clReleaseEvent(via->emptied);
    via->emptied = emptied;
    if (!emptied) oc_wait(written.serial < 0 ? read : written);
    return written;
}

static oc_status check(oc_buffer *to, size_t to_first, oc_buffer *from, size_t from_first, size_t count) {
    oc_env *env = oc_buffer_locate(to).env;
    if (!to || !from)
        return oc_fail(env, OC_ERROR_NULL_HANDLE, "oc_copy_across: the %s", to ? "source" : "destination");
    const size_t element = oc_buffer_locate(to).element;
    if (oc_buffer_type(to) != oc_buffer_type(from) || element != oc_buffer_locate(from).element)
        return oc_fail(env, OC_ERROR_INVALID, "oc_copy_across: the buffers have different element types");
    if (element > SMALL_SLOT)
        return oc_fail(env, OC_ERROR_INVALID, "oc_copy_across: an element can have %d bytes, not %zu", SMALL_SLOT,
                       element);
    const size_t counts[] = { oc_buffer_count(to), oc_buffer_count(from) };
    const size_t firsts[] = { to_first, from_first };
    for (size_t i = 0; i < 2; i++)
        if (firsts[i] > counts[i] || count > counts[i] - firsts[i])
            return oc_fail(env, OC_ERROR_RANGE,
                           "oc_copy_across: %zu elements from element %zu do not fit in a %s of %zu", count, firsts[i],
                           i ? "source" : "destination", counts[i]);
    return OC_OK;
}

oc_future oc_copy_across(oc_buffer *to, size_t to_first, oc_buffer *from, size_t from_first, size_t count) {
    const oc_buffer_place target = oc_buffer_locate(to);
    oc_env *source = oc_buffer_locate(from).env;
    if (check(to, to_first, from, from_first, count)) return oc_future_failed(target.env);
    if (source == target.env) return oc_copy(to, to_first, from, from_first, count);

    /* Only the driver that pinned it knows that it is, so that is left to a device across a bus. */
    oc_env *owner = oc_env_device(target.env)->shares_host_memory ? source : target.env;
    staging *stage = oc_env_state(owner, &staging_kind);
    if (!stage)
        return oc_fail(target.env, OC_ERROR_MEMORY, "oc_copy_across: the host is out of memory"),
               oc_future_failed(target.env);
    const bool is_large = count * target.element > SMALL_SLOT;
    const size_t bytes = is_large ? LARGE_SLOT : SMALL_SLOT;
    const size_t chunk = bytes / target.element;
    oc_future last = { target.env, 0 };
    oc__mutex_lock(&stage->lock);
    for (size_t done = 0; done < count && last.serial >= 0; done += chunk) {
        slot *via = &stage->rings[is_large][stage->turns[is_large]++ % SLOTS];
        if (!via->memory) via->memory = oc_pinned_alloc(owner, bytes);
        last = via->memory ? pass_through(via, to, to_first + done, from, from_first + done,
                                          count - done < chunk ? count - done : chunk)
                           : oc_future_failed(target.env);
    }
    oc__mutex_unlock(&stage->lock);
    return last;
}
