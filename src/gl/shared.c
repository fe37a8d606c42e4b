/* Giving a storage its GL side, and taking that away. */
#include "gl/sharing.h"

#include "runtime/image.h"
#include "runtime/queue.h"

#include <stdlib.h>

static oc_status reserve_batch(oc__sharing *sharing) {
    size_t needed = 1;
    OC__EACH(const oc__shared, shared, &sharing->objects) needed += 1 + shared->wrapped_parts.count;
    if (needed <= sharing->room) return OC_OK;
    oc__batch *batch = &sharing->batch;
    size_t room = 2 * needed + 16;
    oc__shared **shared = realloc(batch->shared, room * sizeof(oc__shared *));
    if (shared) batch->shared = shared;
    cl_mem *memories = realloc(batch->memories, room * sizeof(cl_mem));
    if (memories) batch->memories = memories;
    unsigned *names = realloc(batch->names, 2 * room * sizeof(unsigned));
    if (names) batch->names = names;
    oc__use *uses = realloc(sharing->uses, room * sizeof(oc__use));
    if (uses) sharing->uses = uses;
    if (!shared || !memories || !names || !uses) return oc__error_memory();
    sharing->room = room;
    return OC_OK;
}

oc_status oc__shared_add(oc__storage *storage, const oc__share_request *request, unsigned name) {
    oc__sharing *sharing = storage->env->sharing;
    oc_status status = reserve_batch(sharing);
    if (status) return status;
    oc__shared *shared = storage->shared = malloc(sizeof *shared);
    if (!shared) return oc__error_memory();
    *shared = (oc__shared){
        .storage = storage,
        .kind = storage->shape.format ? &oc__texture_objects : &oc__buffer_objects,
        .name = name,
        .wrapped = name != 0,
        .gl_only_reads = request->like ? request->like->shared->gl_only_reads : request->gl_only_reads,
        .keeps_storage = !name || request->gl_keeps_storage,
    };
    if (request->like) {
        shared->traffic = request->like->shared->traffic;
        shared->was_taken = request->like->shared->was_taken;
    }
    oc__list_append(&sharing->objects, &shared->link);
    return OC_OK;
}

oc_status oc__shared_add_part(oc__shared *shared, oc__range part) {
    oc_status status = reserve_batch(shared->storage->env->sharing);
    return status || oc__ranges_add(&shared->wrapped_parts, part) ? status : oc__error_memory();
}

size_t oc__shared_list_uses(const oc__shared *shared, oc__access access, oc__use *uses) {
    const oc__ranges *parts = &shared->wrapped_parts;
    uses[0] = (oc__use){ shared->storage, 0, shared->storage->bytes, access };
    for (size_t i = 0; i < parts->count; i++)
        uses[i] =
            (oc__use){ shared->storage, parts->items[i].begin, parts->items[i].end - parts->items[i].begin, access };
    return parts->count ? parts->count : 1;
}

/* With `is_object`, the carrier is the shared buffer itself, and gets its first contents. */
static oc_status make_carrier(oc__sharing *sharing, oc__shared *shared, bool is_object, const void *data) {
    const oc__gl *gl = &sharing->gl;
    oc__carrier *carrier = &shared->carrier;
    carrier->bytes = oc__allocation_for(shared->storage->bytes);
    oc_status status = oc__memory_charge(sharing->env, carrier->bytes);
    if (status) return status;
    shared->charged = carrier->bytes;
    gl->GenBuffers(1, &carrier->name);
    if (is_object) shared->name = carrier->name;
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, carrier->name);
    status = sharing->path->create(sharing, carrier);
    if (!status && is_object) status = oc__gl_fill(gl, (oc__range){ 0, carrier->bytes }, data);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_binding);
    return status;
}

/* Releases the carrier's cl_mem too, unless the storage has had it. */
static void drop_gl_side(oc__sharing *sharing, oc__shared *shared, bool has_gl, bool has_memory) {
    oc__carrier *carrier = &shared->carrier;
    if (has_memory && carrier->memory) clReleaseMemObject(carrier->memory);
    if (sharing->path->destroy) sharing->path->destroy(sharing, carrier, has_gl);
    if (has_gl && shared->staged && carrier->name) sharing->gl.DeleteBuffers(1, &carrier->name);
    if (has_gl && !shared->wrapped && shared->name) shared->kind->destroy(&sharing->gl, shared->name);
    oc__memory_refund(sharing->env, shared->charged);
    *carrier = (oc__carrier){ 0 };
    shared->charged = 0;
    shared->name = 0;
    shared->staged = false;
    shared->holder = OC__DETACHED;
    shared->taken.count = shared->current.count = shared->written.count = 0;
}

/* False, with nothing left behind, if the path cannot give the texture and the image one memory. */
static bool make_common_image(oc__sharing *sharing, oc__shared *shared, const void *data) {
    const oc__storage *storage = shared->storage;
    if (oc__memory_charge(sharing->env, storage->bytes) != OC_OK) return false;
    shared->charged = storage->bytes;
    bool made = sharing->path->create_image(sharing, &shared->carrier, &storage->shape) == OC_OK &&
                shared->kind->create(&sharing->gl, shared, data) == OC_OK && oc__texture_trial(sharing, shared, data);
    if (!made) drop_gl_side(sharing, shared, true, true);
    return made;
}

static oc_status make_gl_side(oc__sharing *sharing, oc__shared *shared, const void *data) {
    bool is_image = shared->storage->shape.format;
    if (!shared->wrapped && !is_image && !sharing->debug) return make_carrier(sharing, shared, true, data);
    bool immutable = false;
    bool makes_image = !shared->wrapped && is_image;
    oc_status status = makes_image ? oc__gl_texture_fits(&sharing->gl, &shared->storage->shape) : OC_OK;
    if (!status && makes_image && sharing->path->create_image && !sharing->debug &&
        make_common_image(sharing, shared, data))
        return OC_OK;
    if (!status && !shared->wrapped) status = shared->kind->create(&sharing->gl, shared, data);
    if (!status) status = shared->kind->verify(&sharing->gl, shared, &immutable);
    if (status) return status;

    /* New storage of the same size cannot be seen, and would leave an alias pointing at the old. */
    bool may_alias = sharing->path->alias && !sharing->debug && (immutable || shared->keeps_storage) &&
                     (!is_image || oc__gl_texture_is_plain(shared));
    shared->carrier.memory = may_alias ? sharing->path->alias(sharing, shared) : NULL;
    shared->staged = !shared->carrier.memory;
    if (shared->staged) return make_carrier(sharing, shared, false, NULL);
    status = shared->wrapped ? OC_OK : oc__memory_charge(sharing->env, shared->storage->bytes);
    if (!status && !shared->wrapped) shared->charged = shared->storage->bytes;
    return status;
}

oc_status oc__shared_open(oc__shared *shared, const void *data, oc__block *old) {
    oc__storage *storage = shared->storage;
    oc__sharing *sharing = storage->env->sharing;
    *old = (oc__block){ 0 };
    oc_status status = make_gl_side(sharing, shared, data);
    if (!status && oc__has_image_of_its_own(shared) && !storage->block.memory)
        status = oc__image_allocate(storage, NULL);
    if (status) {
        drop_gl_side(sharing, shared, true, true);
        return status;
    }
    if (!oc__has_image_of_its_own(shared)) {
        *old = oc__storage_exchange(storage, (oc__block){ .memory = shared->carrier.memory });
        storage->imported = sharing->path->exclusive;
    }
    shared->holder = OC__WITH_GL;
    return OC_OK;
}

void oc__shared_close(oc__shared *shared, bool has_gl, oc__block plain) {
    oc__storage *storage = shared->storage;
    oc__sharing *sharing = storage->env->sharing;
    if (has_gl && shared->holder == OC__TAKEN) {
        /* Only the application's own object outlives this, and needs what was written. */
        if (!shared->wrapped || oc__shared_can_leave(shared) != OC_OK) shared->written.count = shared->taken.count = 0;
        oc__batch_add(&sharing->batch, shared);
        oc__batch_give(sharing, false);
    }
    /* The OpenCL object must be gone, commands and all, before the GL storage under it. */
    oc__drain(storage->env);
    bool keeps_block = oc__has_image_of_its_own(shared);
    if (!keeps_block) oc__storage_set(storage, plain);
    drop_gl_side(sharing, shared, has_gl, keeps_block);
}

void oc__shared_free(oc__shared *shared, bool has_gl) {
    if (shared->holder != OC__DETACHED) oc__shared_close(shared, has_gl, (oc__block){ 0 });
    oc__ranges *sets[] = { &shared->taken, &shared->current, &shared->written, &shared->moving,
                           &shared->wrapped_parts };
    for (size_t i = 0; i < OC__LENGTH(sets); i++) oc__ranges_free(sets[i]);
    oc__list_remove(&shared->link);
    shared->storage->shared = NULL;
    free(shared);
}

size_t oc__shared_count(oc__shared *shared, const oc__ranges *ranges, bool to_gl) {
    const oc_env *env = shared->storage->env;
    bool through_host = oc__path_copies(env->sharing->path, &env->device);
    size_t bytes = through_host || shared->staged ? oc__ranges_bytes(ranges) : 0;
    *(to_gl ? &shared->traffic.to_gl : &shared->traffic.from_gl) += bytes;
    if (through_host) shared->traffic.through_host += bytes;
    return bytes;
}
