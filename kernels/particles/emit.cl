/* Emitters' births, which go after the live particles. Writes 56 bytes for each. */
#include "attributes.h"
#include "birth.h"
#include "state.h"

#define OC_MESH global const uchar *points, ulong4 point_layout, global const uchar *indices, ulong4 index_layout

typedef struct {
    uint3 indices;
    float3 first;
    float3 sides[2];
} oc_triangle;

/* One with an index out of range has no area. */
OC_INLINE oc_triangle oc_triangle_of(OC_MESH, uint triangle) {
    uint3 at =
        (uint3)(oc_index_of(indices, index_layout, 3 * triangle), oc_index_of(indices, index_layout, 3 * triangle + 1),
                oc_index_of(indices, index_layout, 3 * triangle + 2));
    if (max(at.x, max(at.y, at.z)) >= point_layout.w) at = 0;
    float3 first = oc_position_of(points, point_layout, at.x);
    oc_triangle made = { at,
                         first,
                         { oc_position_of(points, point_layout, at.y) - first,
                           oc_position_of(points, point_layout, at.z) - first } };
    return made;
}

OC_KERNEL weigh_triangles(OC_MESH, global float *areas, uint triangles) {
    OC_EACH(i, triangles) {
        oc_triangle triangle = oc_triangle_of(points, point_layout, indices, index_layout, i);
        float area = length(cross(triangle.sides[0], triangle.sides[1]));
        areas[i] = area < 1e28f ? area : 0;
    }
}

/* `areas` are running totals. A launch has one batch if that has points. */
OC_KERNEL emit_particles(OC_STREAMS, OC_STATES, global const oc__kind *kinds, uint capacity, ulong seed,
                         global const oc__batch *batches, uint batch_count, uint births, OC_MESH,
                         global const uchar *tints, ulong4 tint_layout, global const float *areas, uint triangles) {
    oc__state state = *before;
    OC_EACH(i, oc_admit(&state, births, capacity)) {
        OC_FIRST_ABOVE(which, batch_count, batches[middle + 1].first, i)
        global const oc__batch *batch = batches + which;
        uint nth = i - batch->first;
        float4 random = oc_draw(seed, before->born + i, 0);
        oc_spot spot = { 0, 0, 1 };
        if (batch->shape == OC__POINTS) {
            uint point = (batch->first_point + nth) % (uint)point_layout.w;
            spot.position = oc_position_of(points, point_layout, point);
            spot.outward = oc_unit_or(spot.position, (float3)(0, 1, 0));
            spot.colour = oc_from_bytes(oc_colour_of(tints, tint_layout, point));
        } else if (batch->shape == OC__MESH) {
            float target = random.z * areas[triangles - 1];
            OC_FIRST_ABOVE(chosen, triangles, areas[middle], target)
            oc_triangle triangle = oc_triangle_of(points, point_layout, indices, index_layout, chosen);
            float2 along = random.x + random.y > 1 ? 1 - random.xy : random.xy;
            spot.position = triangle.first + triangle.sides[0] * along.x + triangle.sides[1] * along.y;
            spot.outward = oc_unit_or(cross(triangle.sides[0], triangle.sides[1]), (float3)(0, 1, 0));
            spot.colour =
                oc_from_bytes(oc_colour_of(tints, tint_layout, triangle.indices.x)) * (1 - along.x - along.y) +
                oc_from_bytes(oc_colour_of(tints, tint_layout, triangle.indices.y)) * along.x +
                oc_from_bytes(oc_colour_of(tints, tint_layout, triangle.indices.z)) * along.y;
        } else {
            spot = oc_spot_in_shape(batch, random);
        }
        float delay = batch->times.z + batch->times.w * nth;
        oc_bear(OC_PASS_STREAMS, kinds, before->count + i, batch, seed, before->born + i, spot, random,
                (float4)(batch->velocity.xyz * delay, delay), batch->velocity.xyz);
    }
    oc_publish(state, true, after, draws);
}
