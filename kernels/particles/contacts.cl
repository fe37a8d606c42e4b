/*
 * Collisions between particles. They are sorted by cell, so that each finds its neighbours in nine runs of three cells.
 * A contact changes only velocities, by equal and opposite impulses, and the step then keeps them out of the colliders.
 */
#include "hash.h"
#include "items.h"
#include "records.h"

enum {
    /* Of one run. Without a limit, a burst from one point would take quadratic time. */
    OC_MOST_NEIGHBOURS = 128
};

/* The share of an overlap that a step undoes. */
#define OC_STIFFNESS 0.5f

typedef struct {
    float size;
    uint mask;
} oc_grid;

OC_INLINE int3 oc_cell_of(float3 position, oc_grid grid) {
    return convert_int3(floor(clamp(position / grid.size, -0x1p30f, 0x1p30f)));
}

/* Rows start at multiples of two irrational shares of the table, so that those round a cell never overlap. */
OC_INLINE uint oc_key_of(int3 cell, oc_grid grid) {
    uint3 at = as_uint3(cell);
    return (at.x + at.y * mul_hi(grid.mask, 0xc13fa9a9u) + at.z * mul_hi(grid.mask, 0x91e10da5u)) & grid.mask;
}

OC_KERNEL locate_particles(global const oc__state *state, global const float4 *positions, float cell, uint mask,
                           global uint *keys, global uint *slots) {
    oc_grid grid = { cell, mask };
    OC_EACH(i, state->count) {
        keys[i] = oc_key_of(oc_cell_of(positions[i].xyz, grid), grid);
        slots[i] = i;
    }
}

/* A ball's w is its radius. */
OC_KERNEL gather_balls(global const oc__state *state, global const float4 *positions, global const float4 *velocities,
                       global const float *sizes, global const uint *slots, float cell, global float4 *balls,
                       global float4 *motions) {
    OC_EACH(i, state->count) {
        uint slot = slots[i];
        balls[i] = (float4)(positions[slot].xyz, min(sizes[slot], cell) / 2);
        motions[i] = velocities[slot];
    }
}

/* Runs the statement with `j`, `apart` and `reach` for each ball that overlaps the ith, which is `ball`. */
#define OC_EACH_CONTACT(statement)                                                                                     \
    for (int run = 0; run < 9; run++) {                                                                                \
        uint key = oc_key_of(home + (int3)(-1, run % 3 - 1, run / 3 - 1), grid), last = (key + 2) & mask;              \
        uint begin = starts[key], end = starts[last + 1] + (last < key ? count : 0);                                   \
        if (end - begin > OC_MOST_NEIGHBOURS) {                                                                        \
            begin =                                                                                                    \
                clamp(max(i, (uint)OC_MOST_NEIGHBOURS / 2) - OC_MOST_NEIGHBOURS / 2, begin, end - OC_MOST_NEIGHBOURS); \
            end = begin + OC_MOST_NEIGHBOURS;                                                                          \
        }                                                                                                              \
        for (uint at = begin; at < end; at++) {                                                                        \
            uint j = at < count ? at : at - count;                                                                     \
            float3 apart = ball.xyz - balls[j].xyz;                                                                    \
            float reach = ball.w + balls[j].w;                                                                         \
            if (dot(apart, apart) < reach * reach && j != i) statement;                                                \
        }                                                                                                              \
    }

#define OC_NEIGHBOURHOOD                                                                                               \
    global const oc__state *state, global const float4 *restrict balls, global const uint *restrict starts,            \
        float cell, uint mask

OC_KERNEL count_contacts(OC_NEIGHBOURHOOD, global uint *restrict crowds) {
    oc_grid grid = { cell, mask };
    uint count = state->count;
    OC_EACH(i, count) {
        float4 ball = balls[i];
        int3 home = oc_cell_of(ball.xyz, grid);
        uint crowd = 0;
        OC_EACH_CONTACT(crowd++)
        crowds[i] = crowd;
    }
}

typedef struct {
    float3 kick;
    float3 support; /* The sum of the normals of the still balls under it. */
    uint supports;
} oc_contact_sum;

/* From the jth ball to the ith. Two at one spot agree on a random line. */
OC_INLINE float3 oc_contact_normal(float3 apart, uint i, uint j) {
    if (dot(apart, apart) > 1e-30f) return apart * rsqrt(dot(apart, apart));
    float3 line = oc_hash_vector(min(i, j) * 0x9e3779b1u + max(i, j));
    return oc_unit_or(line, (float3)(1, 0, 0)) * (i < j ? 1 : -1);
}

/* Of a change in their relative velocity, by mass. All of a ball's contacts act at once, so in a crowd each does less.
 */
OC_INLINE float oc_contact_share(float own, float other, uint crowd) {
    float ratio = own / other;
    return 3 / ((1 + ratio * ratio * ratio) * (crowd + 2));
}

/* `feel` is the bounce, the friction, the time step, and the speed below which a ball counts as still. */
OC_INLINE void oc_add_contact(oc_contact_sum *sum, float3 normal, float overlap, float3 velocity, float3 other,
                              float share, float4 feel, float3 up) {
    float3 relative = velocity - other;
    float parting = dot(relative, normal);
    float push = max(max(OC_STIFFNESS * overlap / feel.z, -feel.x * parting) - parting, 0.0f);
    float3 slip = relative - normal * parting;
    float speed = sqrt(dot(slip, slip));
    sum->kick += (normal * push - (speed > feel.y * push ? slip * (feel.y * push / speed) : slip)) * share;
    if (dot(normal, up) > 0.2f && dot(other, other) < feel.w * feel.w) sum->support += normal, sum->supports++;
}

OC_KERNEL push_apart(OC_NEIGHBOURHOOD, global const float4 *restrict motions, global const uint *restrict crowds,
                     global const uint *restrict slots, global float4 *restrict velocities, float4 feel,
                     float3 gravity) {
    oc_grid grid = { cell, mask };
    uint count = state->count;
    float3 up = oc_unit_or(-gravity, 0);
    OC_EACH(i, count) {
        if (!crowds[i]) continue;
        float4 ball = balls[i], motion = motions[i];
        int3 home = oc_cell_of(ball.xyz, grid);
        oc_contact_sum sum = { 0, 0, 0 };
        /* Deep overlaps are undone gently. */
        OC_EACH_CONTACT(oc_add_contact(&sum, oc_contact_normal(apart, i, j),
                                       min(reach - sqrt(dot(apart, apart)), reach / 4), motion.xyz, motions[j].xyz,
                                       oc_contact_share(ball.w, balls[j].w, max(crowds[i], crowds[j])), feel, up))
        motion.xyz += sum.kick;

        /* Impulses alone let a heap creep flat. So a slow ball that friction can hold is left just enough speed to end
         * the step where it is. */
        float held = dot(sum.support, up);
        float3 leaning = sum.support - up * held;
        if (sum.supports && dot(motion.xyz, motion.xyz) < feel.w * feel.w &&
            dot(leaning, leaning) < feel.y * feel.y * held * held)
            motion.xyz = -gravity * (feel.z / 2);
        velocities[slots[i]] = motion;
    }
}
