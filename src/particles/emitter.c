/* Emitters' handles and settings. */
#include "system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void geometry_free(oc__geometry *geometry) {
    oc_buffer_destroy(geometry->positions.buffer);
    oc_buffer_destroy(geometry->colours.buffer);
    oc_buffer_destroy(geometry->indices.buffer);
    oc_buffer_destroy(geometry->areas);
    *geometry = (oc__geometry){ 0 };
}

static bool weigh_triangles(oc_particles *system, oc__geometry *mesh) {
    size_t triangles = (size_t)(mesh->indices.buffer ? mesh->indices : mesh->positions).layout.count / 3;
    if (!triangles) return oc__decline(&system->caller, "the mesh has no triangle");
    return oc__provide(system, &mesh->areas, OC_FLOAT, triangles) &&
           oc__enqueued(system, oc_launch(oc__kernel(&system->kernels, OC__WEIGH_TRIANGLES),
                                          oc__shared_out(&system->kernels, triangles, 1),
                                          OC__STREAM_ARGS(mesh->positions, system->nothing),
                                          OC__STREAM_ARGS(mesh->indices, system->nothing), mesh->areas, triangles)) &&
           oc__enqueued(system, oc_inclusive_scan(mesh->areas, OC_SUM, mesh->areas));
}

static bool geometry_create(oc_particles *system, const oc_emitter_desc *desc, oc__geometry *made) {
    *made = (oc__geometry){ 0 };
    if (desc->shape < OC_EMIT_MESH) return true;
    oc__geometry given = { 0 };
    bool is_mesh = desc->shape == OC_EMIT_MESH;
    if (!oc__points_resolve(&system->caller, &desc->points, &given.positions, &given.colours) ||
        !oc__indices_resolve(&system->caller, is_mesh ? desc->indices : NULL, &given.indices))
        return false;
    if (!given.positions.layout.count) return oc__decline(&system->caller, ".points is empty");
    bool kept = oc__retain(&given.positions.buffer);
    kept &= oc__retain(&given.colours.buffer);
    kept &= oc__retain(&given.indices.buffer);
    *made = given;
    if (kept && (!is_mesh || weigh_triangles(system, made))) return true;
    geometry_free(made);
    return false;
}

static bool is_vacant(const oc_emitter *emitter) {
    return emitter->is_destroyed && emitter->free_from <= emitter->system->steps;
}

static bool is_child(const oc_emitter *emitter) {
    const oc_particles *system = emitter->system;
    for (size_t i = 0; i < system->emitter_count && emitter->was_child; i++) {
        const oc_emitter *parent = system->emitters[i];
        if (!is_vacant(parent) &&
            (parent->desc.on_death.emitter == emitter || parent->desc.on_collision.emitter == emitter))
            return true;
    }
    return false;
}

static bool check_family(const oc_emitter *emitter, const oc_emitter_desc *desc) {
    const oc__caller *caller = &emitter->system->caller;
    const oc_sub_emitter *children[] = { &desc->on_death, &desc->on_collision };
    for (size_t i = 0; i < 2; i++) {
        const char *field = i ? "on_collision" : "on_death";
        const oc_emitter *child = children[i]->emitter;
        if (!child && children[i]->count) return oc__is_present(caller, child, "the sub-emitter");
        if (!child) continue;
        if (child->system != emitter->system) return oc__decline(caller, ".%s is an emitter of another system", field);
        if (child->is_destroyed) return oc__decline(caller, ".%s has been destroyed", field);
        if (children[i]->count > OC_MAX_CHILDREN) return oc__decline(caller, ".%s.count must be at most 65536", field);
        if ((child == emitter ? desc : &child->desc)->shape >= OC_EMIT_MESH)
            return oc__decline(caller, ".%s emits from a mesh or points, which a sub-emitter cannot", field);
    }
    return desc->shape < OC_EMIT_MESH || !is_child(emitter) ||
           oc__decline(caller, "it is a sub-emitter, so it cannot emit from a mesh or points");
}

static bool is_same_place(const float a[3], const float b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static bool set(oc_emitter *emitter, const oc_emitter_desc *given) {
    oc_particles *system = emitter->system;
    oc_emitter_desc desc = given ? *given : (oc_emitter_desc){ 0 };
    oc__geometry geometry;
    if (!oc__emitter_desc_complete(&system->caller, &desc, system->time_step) || !check_family(emitter, &desc) ||
        !geometry_create(system, &desc, &geometry))
        return false;
    geometry_free(&emitter->geometry);
    emitter->geometry = geometry;
    /* Settings that are given again and again must not undo the moves between them. */
    const oc__batch before = emitter->batch;
    bool stays = is_same_place(desc.position, emitter->home) || is_same_place(desc.position, emitter->desc.position);
    memcpy(emitter->home, desc.position, sizeof desc.position);
    if (stays) memcpy(desc.position, emitter->desc.position, sizeof desc.position);
    emitter->desc = desc;
    emitter->batch = oc__batch_of(&desc, emitter->index);
    if (stays) emitter->batch.position = before.position;
    if (stays)
        emitter->batch.velocity =
            (oc__vec){ before.velocity.x, before.velocity.y, before.velocity.z, desc.inherit_velocity };
    if (desc.on_death.emitter) desc.on_death.emitter->was_child = true;
    if (desc.on_collision.emitter) desc.on_collision.emitter->was_child = true;
    uint64_t life = oc__steps_in_life(desc.life[1], system->time_step);
    if (life > emitter->longest_life) emitter->longest_life = life;
    emitter->largest_size = fmaxf(emitter->largest_size, desc.size[1]);
    system->features |= oc__kind_pack(emitter);
    return true;
}

static bool make_room(oc_particles *system) {
    if (system->emitter_count < system->emitter_room) return true;
    if (system->emitter_count == OC_MAX_EMITTERS)
        return oc__decline(&system->caller, "a system can have %d emitters, with those whose particles live on",
                           OC_MAX_EMITTERS);
    size_t room = system->emitter_room ? 2 * system->emitter_room : 4;
    oc_emitter **emitters = realloc(system->emitters, room * sizeof(oc_emitter *));
    if (emitters) system->emitters = emitters;
    oc__kind *kinds = realloc(system->kinds, room * sizeof *kinds);
    if (kinds) system->kinds = kinds;
    if (!emitters || !kinds) return oc__out_of_memory(&system->caller);
    system->emitter_room = room;
    return true;
}

/* It counts as destroyed until it has been set. */
static oc_emitter *vacant_emitter(oc_particles *system) {
    size_t index = 0;
    while (index < system->emitter_count && !is_vacant(system->emitters[index])) index++;
    if (index == system->emitter_count) {
        if (!make_room(system)) return NULL;
        system->emitters[index] = malloc(sizeof(oc_emitter));
        if (!system->emitters[index]) return oc__out_of_memory(&system->caller), NULL;
        system->kinds[system->emitter_count++] = (oc__kind){ 0 };
    }
    *system->emitters[index] = (oc_emitter){ system, (uint32_t)index, .is_destroyed = true };
    return system->emitters[index];
}

oc_emitter *oc_emitter_create(oc_particles *particles, const oc_emitter_desc *desc) {
    oc_emitter *emitter = oc__system_begin(particles, __func__) ? vacant_emitter(particles) : NULL;
    if (!emitter || !set(emitter, desc)) return NULL;
    emitter->is_destroyed = false;
    return emitter;
}

void oc__emitter_bore(oc_emitter *emitter, uint64_t life) {
    uint64_t gone_by = life == OC__NEVER ? OC__NEVER : emitter->system->steps + life;
    if (gone_by > emitter->free_from) emitter->free_from = gone_by;
}

void oc_emitter_destroy(oc_emitter *emitter) {
    if (!emitter) return;
    oc_particles *system = emitter->system;
    for (size_t i = 0; i < system->emitter_count && emitter->was_child; i++) {
        oc_emitter_desc *parent = &system->emitters[i]->desc;
        if (parent->on_death.emitter != emitter && parent->on_collision.emitter != emitter) continue;
        if (parent->on_death.emitter == emitter) parent->on_death = (oc_sub_emitter){ 0 };
        if (parent->on_collision.emitter == emitter) parent->on_collision = (oc_sub_emitter){ 0 };
        oc__kind_pack(system->emitters[i]);
    }
    geometry_free(&emitter->geometry);
    emitter->is_destroyed = true;
    if (emitter->was_child) oc__emitter_bore(emitter, emitter->longest_life);
}

bool oc__emitter_begin(oc_emitter *emitter, const char *call) {
    return oc__is_present(&(oc__caller){ .name = call }, emitter, "the emitter") &&
           oc__system_begin(emitter->system, call);
}

oc_status oc_emitter_set(oc_emitter *emitter, const oc_emitter_desc *desc) {
    return oc__status_of(oc__emitter_begin(emitter, __func__) && set(emitter, desc));
}

static bool head_for(oc_emitter *emitter, const float position[3], const char *call) {
    if (!oc__emitter_begin(emitter, call) ||
        !oc__follows(&emitter->system->caller, &(oc__rule){ "position", position, 3, -OC__LARGE, OC__LARGE }, 1))
        return false;
    memcpy(emitter->desc.position, position, sizeof emitter->desc.position);
    if (emitter->was_child) oc__kind_pack(emitter);
    return true;
}

oc_status oc_emitter_move(oc_emitter *emitter, float x, float y, float z) {
    return oc__status_of(head_for(emitter, (const float[]){ x, y, z }, __func__));
}

oc_status oc_emitter_jump(oc_emitter *emitter, float x, float y, float z) {
    if (!head_for(emitter, (const float[]){ x, y, z }, __func__)) return oc_last_status();
    emitter->batch.position = (oc__vec){ x, y, z, 0 };
    return OC_OK;
}

uint32_t oc_emitter_index(const oc_emitter *emitter) {
    return emitter ? emitter->index : UINT32_MAX;
}

void oc__emitters_reset(oc_particles *system) {
    system->features = 0;
    for (size_t i = 0; i < system->emitter_count; i++) {
        oc_emitter *emitter = system->emitters[i];
        emitter->free_from = 0;
        if (emitter->is_destroyed) continue;
        memcpy(emitter->desc.position, emitter->home, sizeof emitter->home);
        emitter->batch = oc__batch_of(&emitter->desc, emitter->index);
        emitter->next_point = 0;
        emitter->births_owed = 0;
        emitter->largest_size = emitter->desc.size[1];
        system->features |= oc__kind_pack(emitter);
    }
}

void oc__emitters_free(oc_particles *system) {
    for (size_t i = 0; i < system->emitter_count; i++) {
        geometry_free(&system->emitters[i]->geometry);
        free(system->emitters[i]);
    }
    free(system->emitters);
    free(system->kinds);
}
