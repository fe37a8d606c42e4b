/* Giving shared objects back to GL. */
#include "gl/sharing.h"

#include "runtime/image.h"
#include "runtime/queue.h"

oc_status oc__path_transfer(oc_env *env, const oc__carrier *carrier, oc__range range, char *host, bool to_gl) {
    size_t bytes = range.end - range.begin;
    cl_event event = NULL;
    cl_int code = oc__start_transfer(env->queue, carrier->memory, range.begin, bytes, host, to_gl, &event);
    return oc__submit(env, code, event, "copying a shared buffer");
}

static oc_status prepare(const oc__sharing *sharing, oc__shared *shared) {
    const oc__storage *storage = shared->storage;
    if ((storage->exposed || sharing->debug) && !oc__ranges_add_all(&shared->written, &shared->taken))
        return oc__error_memory();
    bool copies_image = oc__has_image_of_its_own(shared) && shared->written.count;
    return copies_image ? oc__enqueue_image_copy(storage, shared->carrier.memory, true) : OC_OK;
}

oc_status oc__shared_can_leave(const oc__shared *shared) {
    const oc__storage *storage = shared->storage;
    if (storage->mapping) return oc__error(OC_ERROR_INVALID, "a shared buffer is mapped. Call oc_unmap first.");
    return shared->wrapped ? shared->kind->verify(&storage->env->sharing->gl, shared, &(bool){ false }) : OC_OK;
}

static oc_status finish(oc__sharing *sharing, oc__shared *shared, oc_status given) {
    oc_status status = sharing->path->end_give ? sharing->path->end_give(sharing, &shared->carrier) : OC_OK;
    shared->leaving_in = NULL;
    if (given) status = given;
    shared->holder = status ? OC__TAKEN : OC__WITH_GL;
    if (status) return status;
    for (size_t i = 0; i < shared->written.count && shared->staged; i++)
        shared->kind->copy(&sharing->gl, shared, shared->written.items[i], false);
    sharing->moved += oc__shared_count(shared, &shared->written, true);
    shared->written.count = 0;
    return OC_OK;
}

/* Empties the batch, which other threads may use during the wait. `ticket` finds its objects again. */
static void set_aside_and_wait(oc__sharing *sharing, const void *ticket, bool waits, bool may_unlock) {
    oc__batch *batch = &sharing->batch;
    for (cl_uint i = 0; i < batch->count; i++) {
        batch->shared[i]->batched = false;
        batch->shared[i]->holder = OC__LEAVING;
        batch->shared[i]->leaving_in = ticket;
    }
    batch->count = 0;
    if (waits) (may_unlock ? oc__await : oc__retire)(sharing->env, sharing->env->submitted);
}

static bool is_set_aside(const oc__shared *shared, const void *ticket) {
    return shared->holder == OC__LEAVING && shared->leaving_in == ticket;
}

/* GL must not be told to wait for commands that a gate keeps the driver from submitting. */
static void wait_out_gates(oc__sharing *sharing, bool may_unlock) {
    oc_env *env = sharing->env;
    const char ticket = 0;
    while (sharing->path->exclusive && oc__gates_pending(env)) {
        set_aside_and_wait(sharing, &ticket, true, may_unlock);
        OC__EACH(oc__shared, shared, &sharing->objects) {
            if (is_set_aside(shared, &ticket)) oc__batch_add(&sharing->batch, shared);
        }
    }
}

oc_status oc__batch_give(oc__sharing *sharing, bool may_unlock) {
    oc_env *env = sharing->env;
    oc__batch *batch = &sharing->batch;
    if (!batch->count) return OC_OK;

    wait_out_gates(sharing, may_unlock);
    bool host_waits = false;
    oc_status given = oc__env_usable(env);
    for (cl_uint i = 0; i < batch->count && !given; i++) given = prepare(sharing, batch->shared[i]);
    if (!given) given = sharing->path->give(sharing, batch, &host_waits);
    set_aside_and_wait(sharing, &host_waits, host_waits, may_unlock);

    if (!given) given = oc__env_usable(env);
    oc_status status = given;
    OC__EACH(oc__shared, shared, &sharing->objects) {
        oc_status its = is_set_aside(shared, &host_waits) ? finish(sharing, shared, given) : OC_OK;
        if (its) status = its;
    }
    return status;
}

oc_status oc__shared_give(oc__shared *shared) {
    oc__sharing *sharing = shared->storage->env->sharing;
    if (shared->holder != OC__TAKEN) return OC_OK;
    oc_status status = oc__shared_can_leave(shared);
    if (!status) oc__batch_add(&sharing->batch, shared);
    return status ? status : oc__batch_give(sharing, false);
}
