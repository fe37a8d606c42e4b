/* Probes and rays, and the range of heights in each block, by which rays skip ahead and the renderer culls. */
#include "height_sweep.h"
#include "lanes.h"
#include "records.h"

#define OC_NO_HIT ((float8)(0, 0, 0, -1, 0, 0, 0, 0))
#define OC_GROUND global const float *heights, global const float *water, int is_wet, int2 size

/* Reads 4 bytes a sample, or 8 when wet: the highest includes the water. `area` is in blocks. */
kernel void bound_blocks(OC_GROUND, int4 area, int blocks_across, global float2 *bounds) {
    OC_EACH_SAMPLE(x, y, area) {
        float low = FLT_MAX, high = -FLT_MAX;
        for (int row = 0; row <= OC__BLOCK; row++) {
            int first = min(y * OC__BLOCK + row, size.y - 1) * size.x;
#pragma unroll
            for (int column = 0; column <= OC__BLOCK; column++) {
                int i = first + min(x * OC__BLOCK + column, size.x - 1);
                float ground = heights[i], top = is_wet ? ground + water[i] : ground;
                low = ground < low ? ground : low;
                high = top > high ? top : high;
            }
        }
        bounds[y * blocks_across + x] = (float2)(low, high);
    }
}

OC_INLINE float8 oc_hit_at(OC_GROUND, float2 cell, float2 place, float distance) {
    /* The division may round a place on a far edge to one past it, where the ground is level. */
    float2 last = convert_float2(size - 1), at = place / cell;
    at = at <= last * (1 + 4 * FLT_EPSILON) ? min(at, last) : at;
    float3 surface = oc_surface_at(heights, size, at);
    float3 normal = oc_unit_or((float3)(-surface.y / cell.x, 1, -surface.z / cell.y), OC_UP);
    return (float8)(place.x, surface.x, place.y, distance, normal, is_wet ? oc_surface_at(water, size, at).x : 0);
}

kernel void probe(OC_GROUND, float2 cell, global const float2 *places, global float8 *hits) {
    float2 place = places[get_global_id(0)];
    hits[get_global_id(0)] = all(isfinite(place)) ? oc_hit_at(heights, water, is_wet, size, cell, place, 0) : OC_NO_HIT;
}

/* Narrows the distances to those at which the ray is between 0 and `end` on one axis. */
OC_INLINE float2 oc_clip(float2 span, float from, float way, float end) {
    if (way == 0) return from >= 0 && from <= end ? span : (float2)(1, 0);
    float2 crossings = (float2)(-from, end - from) / way;
    return (float2)(max(span.x, min(crossings.x, crossings.y)), min(span.y, max(crossings.x, crossings.y)));
}

/* The distance at which it leaves a block along one axis. The outermost have no far side. */
OC_INLINE float oc_block_exit(int block, int blocks, float side, float from, float way) {
    if (way > 0 && block < blocks - 1) return ((block + 1) * side - from) / way;
    return way < 0 && block > 0 ? (block * side - from) / way : FLT_MAX;
}

/* Below 0 for a miss. Block by block, and cell by cell only between a block's lowest and highest. */
OC_INLINE float oc_distance_to_ground(global const float *heights, int2 size, float2 cell, global const float2 *bounds,
                                      float3 from, float3 way, float reach) {
    float2 extent = convert_float2(size - 1) * cell, side = cell * OC__BLOCK;
    float2 span = oc_clip(oc_clip((float2)(0, reach), from.x, way.x, extent.x), from.z, way.z, extent.y);
    if (!(span.x <= span.y)) return -1;
    int2 blocks = (size - 2) / OC__BLOCK + 1;
    int2 block = clamp(convert_int2_sat((from.xz + way.xz * span.x) / side), (int2)0, blocks - 1);
    for (;;) {
        float2 exits = (float2)(oc_block_exit(block.x, blocks.x, side.x, from.x, way.x),
                                oc_block_exit(block.y, blocks.y, side.y, from.z, way.z));
        float2 range = bounds[block.y * blocks.x + block.x];
        float start = span.x, end = clamp(min(exits.x, exits.y), start, span.y), stop = end;
        float margin = 0.01f * cell.x + 1e-5f * (fabs(from.y) + fabs(range.x) + fabs(range.y));
        if (way.y < 0) {
            start = max(start, (range.y + margin - from.y) / way.y);
            stop = min(stop, max(start, (range.x - margin - from.y) / way.y));
        } else if (way.y > 0) {
            stop = min(stop, (range.y + margin - from.y) / way.y);
        }
        if (start <= stop && (way.y != 0 || from.y <= range.y)) {
            float share = oc_sweep_heights(heights, (float4)(1 / cell, convert_float2(size)), from + way * start,
                                           way * (stop - start), 0)
                              .share;
            if (share <= 1) return start + share * (stop - start);
        }
        if (!(end < span.y)) return -1;
        span.x = end;
        if (exits.x <= exits.y)
            block.x += way.x > 0 ? 1 : -1;
        else
            block.y += way.z > 0 ? 1 : -1;
    }
}

kernel void cast(OC_GROUND, float2 cell, global const float8 *rays, global float8 *hits, global const float2 *bounds) {
    float8 ray = rays[get_global_id(0)];
    float3 size_of_way = fabs(ray.s456);
    float3 way = oc_unit_or(ray.s456 / max(size_of_way.x, max(size_of_way.y, size_of_way.z)), 0);
    bool is_sound = dot(ray.s012, ray.s012) < 1e30f && any(way != 0) && ray.s3 >= 0;
    float reach = ray.s3 > 0 ? min(ray.s3, 1e18f) : 1e18f;
    float distance = is_sound ? oc_distance_to_ground(heights, size, cell, bounds, ray.s012, way, reach) : -1;
    hits[get_global_id(0)] = distance >= 0
                                 ? oc_hit_at(heights, water, is_wet, size, cell, ray.s02 + way.xz * distance, distance)
                                 : OC_NO_HIT;
}
