/* From an oc_physics to the world that the step reads. */
#include "system.h"
#include "vectors.h"

#include <stdio.h>
#include <string.h>

_Static_assert((int)OC_MAX_FORCES == OC__FORCES && (int)OC_MAX_COLLIDERS == OC__COLLIDERS &&
                   (int)OC_PARTICLE_PARAMETERS == OC__PARAMETERS && (int)OC_FORCE_CURL_NOISE == OC__CURL_NOISE &&
                   (int)OC_COLLIDER_HEIGHTFIELD == OC__HEIGHTFIELD,
               "the kernels count as the headers do");

static bool add_force(const oc__caller *caller, const oc_force *force, oc__world *world) {
    const oc__rule rules[] = {
        OC__ANY(force, position), OC__ANY(force, strength), OC__RULE(force, radius, 0, OC__LARGE),
        OC__ANY(force, axis),     OC__ANY(force, pull),     OC__ANY(force, drift)
    };
    if ((unsigned)force->kind > OC_FORCE_CURL_NOISE) return oc__decline(caller, ".kind is no OC_FORCE_ value");
    if (!oc__follows(caller, rules, OC__LENGTH(rules))) return false;
    oc__vec axis = force->kind == OC_FORCE_VORTEX ? oc__direction_of(force->axis) : oc__vec_of(force->drift, 0);
    axis.w = force->radius == 0 ? 1 : fmaxf(force->radius, 1 / OC__LARGE);
    world->forces[world->force_count++] =
        (oc__force){ oc__vec_of(force->position, force->strength), axis, force->pull, force->kind };
    return true;
}

static bool check_heightfield(const oc__caller *caller, const oc_collider *collider) {
    const oc_heightfield *field = &collider->heightfield;
    const oc__rule rules[] = { OC__RULE(collider, heightfield.cell_x, 1 / OC__LARGE, OC__LARGE),
                               OC__RULE(collider, heightfield.cell_z, 1 / OC__LARGE, OC__LARGE) };
    const size_t longest_side = 1 << 20;
    size_t count = oc_buffer_count(field->heights);
    if (!oc__is_present(caller, field->heights, "the heightfield's buffer") ||
        !oc__is_own(caller, field->heights, "heightfield.heights"))
        return false;
    if (oc_buffer_type(field->heights) != OC_FLOAT || field->columns < 2 || field->rows < 2 ||
        field->columns > longest_side || field->rows > longest_side || count > INT32_MAX ||
        count / field->columns < field->rows)
        return oc__decline(caller, ".heightfield needs an OC_FLOAT buffer of columns * rows heights: 2 to 2^20 each "
                                   "way, and under 2^31 in all");
    return oc__follows(caller, rules, OC__LENGTH(rules));
}

static bool add_collider(const oc__caller *caller, const oc_collider *collider, unsigned index, oc__world *world) {
    const oc__rule rules[] = { OC__ANY(collider, position),
                               OC__ANY(collider, normal),
                               OC__RULE(collider, radius, 0, OC__LARGE),
                               OC__RULE(collider, extent, 0, OC__LARGE),
                               OC__ANY(collider, rotation),
                               OC__ANY(collider, velocity),
                               OC__RULE(collider, bounce, 0, 1),
                               OC__RULE(collider, friction, 0, OC__LARGE) };
    if ((unsigned)collider->shape > OC_COLLIDER_HEIGHTFIELD)
        return oc__decline(caller, ".shape is no OC_COLLIDER_ value");
    if (!oc__follows(caller, rules, OC__LENGTH(rules))) return false;
    if (collider->shape == OC_COLLIDER_SPHERE && collider->radius == 0)
        return oc__decline(caller, ".radius is missing");
    if (collider->shape == OC_COLLIDER_BOX && oc__is_zero(collider->extent, 3))
        return oc__decline(caller, ".extent is missing");
    oc__collider made = { .position = oc__vec_of(collider->position, 0),
                          .extent = oc__vec_of(collider->extent, collider->radius),
                          .velocity = oc__vec_of(collider->velocity, 0),
                          .bounce = collider->bounce,
                          .friction = collider->friction,
                          .shape = (unsigned char)collider->shape,
                          .is_deadly = collider->deadly,
                          .index = index };
    oc__frame_of((oc__vec){ 0, 1, 0, 0 }, collider->rotation, made.axes);
    if (collider->shape == OC_COLLIDER_PLANE) made.axes[1] = oc__direction_of(collider->normal);
    if (collider->shape == OC_COLLIDER_HEIGHTFIELD) {
        const oc_heightfield *field = &collider->heightfield;
        if (!check_heightfield(caller, collider)) return false;
        made.extent = (oc__vec){ 1 / field->cell_x, 1 / field->cell_z, (float)field->columns, (float)field->rows };
    }
    world->colliders[world->collider_count++] = made;
    return true;
}

static bool add_entries(oc__caller caller, const oc_physics *physics, oc__world *world, oc_buffer **heights) {
    for (unsigned i = 0; i < OC_MAX_FORCES; i++) {
        const oc_force *force = &physics->forces[i];
        if (!force->kind) continue;
        snprintf(caller.part, sizeof caller.part, ".forces[%u]", i);
        if (!add_force(&caller, force, world)) return false;
    }
    for (unsigned i = 0; i < OC_MAX_COLLIDERS; i++) {
        const oc_collider *collider = &physics->colliders[i];
        if (!collider->shape) continue;
        snprintf(caller.part, sizeof caller.part, ".colliders[%u]", i);
        if (!add_collider(&caller, collider, i, world)) return false;
        if (collider->shape != OC_COLLIDER_HEIGHTFIELD) continue;
        if (*heights) return oc__decline(&caller, " is a second heightfield, and a system can have one");
        *heights = collider->heightfield.heights;
    }
    return true;
}

bool oc__physics_set(oc_particles *system, const oc_physics *physics) {
    const oc__caller *caller = &system->caller;
    const oc__rule rules[] = { OC__ANY(physics, gravity),
                               OC__RULE(physics, drag, 0, OC__LARGE),
                               OC__ANY(physics, wind),
                               OC__RULE(physics, contacts.bounce, 0, 1),
                               OC__RULE(physics, contacts.friction, 0, OC__LARGE),
                               OC__ANY(physics, parameters) };
    oc__world world = { .gravity = oc__vec_of(physics->gravity, physics->drag), .wind = oc__vec_of(physics->wind, 0) };
    memcpy(world.parameters, physics->parameters, sizeof world.parameters);
    oc_buffer *heights = NULL;
    oc_buffer *data = physics->data;
    if (!oc__follows(caller, rules, OC__LENGTH(rules)) || !add_entries(*caller, physics, &world, &heights) ||
        (data && !oc__is_own(caller, data, "data")) || !oc__retain(&heights))
        return false;
    if (!oc__retain(&data)) {
        oc_buffer_destroy(heights);
        return false;
    }
    oc_buffer_destroy(system->heights);
    oc_buffer_destroy(system->data);
    system->heights = heights;
    system->data = data;
    system->world = world;
    system->world_is_stale = true;
    system->contacts = physics->contacts;
    system->is_solid = physics->solid || physics->contacts.enabled;
    return true;
}

oc_status oc_particles_set_physics(oc_particles *particles, const oc_physics *physics) {
    static const oc_physics none;
    return oc__status_of(oc__system_begin(particles, __func__) &&
                         oc__physics_set(particles, physics ? physics : &none));
}
