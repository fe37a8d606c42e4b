/* A particle's way through one step: exact under a steady acceleration and drag, and broken by the surfaces it meets.
 */
#ifndef OC_PARTICLE_FLIGHT_H
#define OC_PARTICLE_FLIGHT_H

#include "streams.h"
#include "sweep.h"

enum {
    /* After so many surfaces in a step, a particle stays where it is, and is only lifted out of the ground. */
    OC_BOUNCES = 4,
    OC_LIFTS = 3
};

typedef struct {
    float3 position;
    float3 velocity;
    float3 acceleration; /* With the wind's part of the drag. */
    float drag;
    float seconds;
    float radius;
    bool is_fragile;
    bool is_dead;
    bool has_hit;
} oc_flight;

/* Of a step: a particle with less than this left to live dies now. */
#define OC_LAST_MOMENT 0x1p-10f

/* (exp(-x) - 1 + x) / x^2, where the differences would cancel. */
#define OC_SERIES_LIMIT 0.25f
#define oc_drag_series(x) (1.0f / 2 - (x) * (1.0f / 6 - (x) * (1.0f / 24 - (x) * (1.0f / 120 - (x) * (1.0f / 720)))))

/* What a net acceleration of 1 at the start adds to the velocity, and to the position. */
OC_INLINE float2 oc_gains(float drag, float seconds) {
    float x = drag * seconds;
    if (x > OC_SERIES_LIMIT) {
        float velocity = (1 - exp(-x)) / drag;
        return (float2)(velocity, (seconds - velocity) / drag);
    }
    float series = oc_drag_series(x);
    return seconds * (float2)(1 - x * series, seconds * series);
}

OC_INLINE float3 oc_rebound(float3 velocity, constant oc__collider *off, float3 normal, float bounce) {
    float3 relative = velocity - off->velocity.xyz;
    float into = -dot(relative, normal);
    if (into <= 0) return velocity;
    float3 along = relative + into * normal;
    float grip = off->friction * (1 + bounce) * into, speed = sqrt(dot(along, along));
    return off->velocity.xyz + (speed > grip ? along * (1 - grip / speed) : 0) + normal * (into * bounce);
}

/* Moves it to the surface, and far enough out that rounding cannot put it inside. Returns that margin. */
OC_INLINE float oc_arrive(oc_flight *p, constant oc__collider *at, oc_touch *touch, float3 way) {
    float3 normal = touch->normal;
    bool is_ground = at->shape == OC__HEIGHTFIELD;
    float margin = 0x1p-21f * (dot(fabs(normal), fabs(p->position) + fabs(at->position.xyz) + fabs(way)) + p->radius);
    float gap = -dot(way, normal) * touch->share;
    /* One that rests there already stays, or it would creep down slopes. */
    if (gap <= 3 * margin && touch->share * touch->share * dot(way, way) <= 100 * margin * margin) touch->share = 0;
    float lift = touch->share > 0 || gap < margin / 2 ? margin + touch->depth : 0;
    p->position += way * touch->share + (is_ground ? OC_UP / normal.y : normal) * lift;
    return margin;
}

/* For the rest of the step the surface carries it. `before` is the one that did so until now, or zeros. */
OC_INLINE void oc_slide(oc_flight *p, constant oc__collider *on, float3 normal, float3 before) {
    float gain = oc_gains(p->drag, p->seconds).x;
    float3 start = oc_rebound(p->velocity, on, normal, 0);
    float3 end = oc_rebound(start + (p->acceleration - p->drag * start) * gain, on, normal, 0);
    float3 crease = cross(normal, before);
    if (dot(start + end, before) < 0 && dot(crease, crease) > 0.1f) {
        start = crease * (dot(start, crease) / dot(crease, crease));
        end = crease * (dot(end, crease) / dot(crease, crease));
    }
    p->velocity = start;
    if (gain > 1e-12f) p->acceleration = (end - start) / gain + p->drag * start;
}

/* A way along the tangent runs straight into hollow ground, so its end is raised, unless that takes a climb. */
OC_INLINE float oc_ground_rise(const oc_flight *p, constant oc__collider *ground, global const float *heights,
                               float3 way) {
    float3 end = p->position + way - ground->position.xyz;
    float rise =
        oc_surface_at(heights, convert_int2(ground->extent.zw), end.xz * ground->extent.xy).x + p->radius - end.y;
    return rise > 0 && 4 * rise * rise < dot(way, way) ? rise * 1.01f : 0;
}

/* `hit` gets the first impact, unless it is NULL. */
OC_INLINE void oc_fly(oc_flight *p, constant oc__world *world, global const float *heights, float step,
                      global float4 *hit) {
    float3 carried_by = 0;
    constant oc__collider *ground = 0;
    for (uint leg = 0; leg < OC_BOUNCES + OC_LIFTS; leg++) {
        if (leg == OC_BOUNCES) p->seconds = 0;
        float2 gains = oc_gains(p->drag, p->seconds);
        float3 net = p->acceleration - p->drag * p->velocity, way = p->velocity * p->seconds + net * gains.y;
        if (ground) way.y += oc_ground_rise(p, ground, heights, way);

        oc_touch touch = oc_touch_of(OC_MISS, 0, OC_UP);
        constant oc__collider *met = 0;
        for (uint i = 0; i < world->collider_count; i++) {
            constant oc__collider *collider = &world->colliders[i];
            if (leg >= OC_BOUNCES && (collider->shape == OC__BALL || collider->shape == OC__BLOCK)) continue;
            oc_touch other = oc_sweep(collider, heights, p->position, way, p->radius);
            if (other.share < touch.share) touch = other, met = collider;
        }
        if (touch.share > 1) {
            p->position += way;
            p->velocity += net * gains.x;
            return;
        }

        float margin = oc_arrive(p, met, &touch, way);
        p->velocity += net * (gains.x * touch.share);
        p->seconds *= 1 - touch.share;
        float into = dot(met->velocity.xyz - p->velocity, touch.normal);
        float pressing = max(-dot(p->acceleration, touch.normal), 0.0f);
        p->is_dead = (met->is_deadly || p->is_fragile) && (into >= 0 || touch.depth > margin);
        if (hit && !p->has_hit && (p->is_dead || (into > 2 * pressing * step && !any(carried_by != 0)))) {
            *hit = oc_pack_hit(p->position, max(into, 0.0f), met->index);
            p->has_hit = true;
        }
        if (p->is_dead) return;

        bool takes_off = (into > 0 ? into * met->bounce : -into) > pressing * p->seconds / 2;
        if (takes_off)
            p->velocity = oc_rebound(p->velocity, met, touch.normal, met->bounce);
        else
            oc_slide(p, met, touch.normal, carried_by);
        carried_by = takes_off ? 0 : touch.normal;
        ground = !takes_off && met->shape == OC__HEIGHTFIELD ? met : 0;
    }
}

#endif
