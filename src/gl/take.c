/* Taking ranges of shared objects from GL. */
#include "gl/sharing.h"

#include "runtime/image.h"

void oc__batch_add(oc__batch *batch, oc__shared *shared) {
    if (shared->batched) return;
    shared->batched = true;
    batch->shared[batch->count] = shared;
    batch->memories[batch->count++] = shared->carrier.memory;
}

static oc__shared *attached_part(const oc__use *use) {
    oc__shared *shared = use->storage->shared;
    return shared && shared->holder != OC__DETACHED ? shared : NULL;
}

static oc__range range_of(const oc__use *use) {
    return (oc__range){ use->offset, use->offset + use->bytes };
}

/* Where all that is taken goes back, all of it must have been fetched. */
static bool needs_contents(const oc__use *use) {
    return use->access != OC__OVERWRITE || use->storage->exposed || use->storage->env->sharing->debug;
}

static bool is_ready(const oc__shared *shared, const oc__use *use) {
    return shared->holder == OC__TAKEN && oc__ranges_cover(&shared->taken, range_of(use)) &&
           (!needs_contents(use) || oc__ranges_cover(&shared->current, range_of(use)));
}

static oc_status work_out_what_moves(oc__sharing *sharing, const oc__use *uses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        oc__shared *shared = attached_part(&uses[i]);
        if (!shared) continue;
        shared->moving.count = 0;
        if (shared->holder != OC__WITH_GL) continue;
        shared->taken.count = 0;
        if (!shared->gl_only_reads) shared->current.count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        oc__shared *shared = attached_part(&uses[i]);
        if (!shared || is_ready(shared, &uses[i])) continue;
        oc_status status = shared->wrapped ? shared->kind->verify(&sharing->gl, shared, &(bool){ false }) : OC_OK;
        if (status) return status;
        if (needs_contents(&uses[i]) && !oc__ranges_add_missing(&shared->moving, &shared->current, range_of(&uses[i])))
            return oc__error_memory();
    }
    return OC_OK;
}

/* GL may not write a carrier that an exclusive path has given to OpenCL, so one that needs more goes back first. */
static oc_status return_carriers(oc__sharing *sharing, const oc__use *uses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        oc__shared *shared = attached_part(&uses[i]);
        if (shared && shared->holder == OC__TAKEN && shared->staged && shared->moving.count)
            oc__batch_add(&sharing->batch, shared);
    }
    return oc__batch_give(sharing, false);
}

static oc_status take_batch(oc__sharing *sharing) {
    const oc__gl *gl = &sharing->gl;
    oc__batch *batch = &sharing->batch;
    bool ordered = !gl->MemoryBarrier;
    for (cl_uint i = 0; i < batch->count; i++) {
        const oc__shared *shared = batch->shared[i];
        if (!shared->staged && sharing->path->exclusive) continue;
        /* Only after this do copies and mappings, in either direction, come after a shader's writes. */
        if (!ordered) gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
        ordered = true;
        for (size_t j = 0; j < shared->moving.count && shared->staged; j++)
            shared->kind->copy(gl, shared, shared->moving.items[j], true);
    }
    oc_status status = batch->count ? sharing->path->take(sharing, batch) : OC_OK;
    bool taken = !status;
    for (cl_uint i = 0; i < batch->count; i++) {
        oc__shared *shared = batch->shared[i];
        shared->batched = false;
        if (taken) shared->holder = OC__TAKEN;
        if (!status && oc__has_image_of_its_own(shared) && shared->moving.count)
            status = oc__enqueue_image_copy(shared->storage, shared->carrier.memory, false);
        if (!status) sharing->moved += oc__shared_count(shared, &shared->moving, false);
    }
    batch->count = 0;
    return status;
}

static oc_status note_taken(oc__sharing *sharing, const oc__use *use) {
    oc__shared *shared = attached_part(use);
    if (!shared) return OC_OK;
    if (!oc__ranges_add_all(&shared->current, &shared->moving)) return oc__error_memory();
    shared->moving.count = 0;
    if (!oc__ranges_add(&shared->taken, range_of(use))) return oc__error_memory();
    if (sharing->debug && use->bytes) shared->kind->clear(&sharing->gl, shared, range_of(use));
    return OC_OK;
}

static oc_status take(oc__sharing *sharing, const oc__use *uses, size_t count) {
    oc_status status = oc__sharing_require_gl_thread(sharing);
    if (!status) status = work_out_what_moves(sharing, uses, count);
    if (!status && sharing->path->exclusive) status = return_carriers(sharing, uses, count);
    if (status) return status;
    for (size_t i = 0; i < count; i++) {
        oc__shared *shared = attached_part(&uses[i]);
        if (shared && (shared->holder != OC__TAKEN || (shared->moving.count && !sharing->path->exclusive)))
            oc__batch_add(&sharing->batch, shared);
    }
    status = take_batch(sharing);
    for (size_t i = 0; i < count && !status; i++) status = note_taken(sharing, &uses[i]);
    return status;
}

oc_status oc__shared_take(oc_env *env, const oc__use *uses, size_t count) {
    bool ready = true;
    for (size_t i = 0; i < count; i++) {
        const oc__shared *shared = attached_part(&uses[i]);
        if (!shared) continue;
        if (shared->is_front)
            return oc__error(OC_ERROR_INVALID,
                             "a buffer or image is in the front of a swap pair, which is GL's. Use oc_swap_back.");
        if (shared->holder == OC__LEAVING)
            return oc__error(OC_ERROR_GL, "another thread is handing a buffer off to GL");
        ready &= is_ready(shared, &uses[i]);
    }
    if (!ready && env->sharing->path->take_waits && oc__gates_pending(env) && oc__sharing_on_gl_thread(env->sharing) &&
        oc__gates_wait_out(env))
        return OC__AGAIN;
    oc_status status = OC_OK;
    if (!ready) {
        int64_t start = oc__sharing_begin_timing(env->sharing);
        status = take(env->sharing, uses, count);
        if (!status) oc__sharing_end_timing(env->sharing, "take", start);
    }
    /* So that noting a write, after its command has been enqueued, cannot fail. */
    for (size_t i = 0; i < count && !status; i++) {
        oc__shared *shared = attached_part(&uses[i]);
        if (shared && (!oc__ranges_reserve(&shared->written, count) || !oc__ranges_reserve(&shared->current, count)))
            status = oc__error_memory();
    }
    return status;
}

void oc__shared_wrote(const oc__use *use) {
    oc__shared *shared = attached_part(use);
    if (!shared) return;
    oc__ranges_add(&shared->written, range_of(use));
    oc__ranges_add(&shared->current, range_of(use));
}
