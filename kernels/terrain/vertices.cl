/*
 * A vertex for each height: position, normal, and light from walks towards the sun and round the horizon. Writes 18
 * bytes a sample; the reads mostly hit the cache.
 */
#include "heightfield.h"

/* The walk's steps lengthen, and the shadow's edge softens with the angle by which the sun clears the ground. */
float sunlight(global const float *heights, int2 size, float2 cell, float3 from, float3 sun) {
    float level = length(sun.xz);
    if (level < 1e-4f) return sun.y > 0;
    float2 heading = sun.xz / level / cell;
    float steepest = -MAXFLOAT;
    for (float reach = 1.5f * max(cell.x, cell.y);; reach *= 1.17f) {
        float2 at = from.xz / cell + heading * reach;
        if (!(at.x >= 0 && at.y >= 0 && at.x <= size.x - 1 && at.y <= size.y - 1)) break;
        steepest = max(steepest, (oc_height_of(heights, size, convert_int2(at + 0.5f)) - from.y) / reach);
    }
    return smoothstep(-0.05f, 0.05f, sun.y / level - steepest);
}

/* Opposite directions are taken together, so that an even slope counts as open and only hollows darken. */
float skylight(global const float *heights, int2 size, float2 cell, int2 sample, float height) {
    const int2 directions[] = { (int2)(1, 0), (int2)(0, 1), (int2)(1, 1), (int2)(1, -1) };
    float hidden = 0;
    for (int i = 0; i < 4; i++) {
        float run = length(convert_float2(directions[i]) * cell);
        for (int reach = 2; reach <= 32; reach *= 4) {
            int2 offset = directions[i] * reach;
            float rise = oc_height_of(heights, size, sample + offset) + oc_height_of(heights, size, sample - offset) -
                         2 * height;
            hidden += clamp(rise / (run * reach), 0.0f, 1.0f);
        }
    }
    return 1 - hidden / 12;
}

kernel void write_vertices(global const float *heights, int2 size, float2 cell, float3 sun, global float *positions,
                           global char4 *normals, global uchar2 *light) {
    int2 sample = (int2)(get_global_id(0), get_global_id(1));
    if (sample.x >= size.x) return;
    int index = sample.y * size.x + sample.x;
    float3 position = (float3)(sample.x * cell.x, heights[index], sample.y * cell.y);
    vstore3(position, index, positions);

    int2 low = max(sample - 1, 0);
    int2 high = min(sample + 1, size - 1);
    float2 rise = (float2)(heights[sample.y * size.x + high.x] - heights[sample.y * size.x + low.x],
                           heights[high.y * size.x + sample.x] - heights[low.y * size.x + sample.x]);
    float2 slope = rise / (convert_float2(high - low) * cell);
    normals[index] = convert_char4_sat_rte((float4)(normalize((float3)(-slope.x, 1, -slope.y)) * 127, 0));

    float2 seen =
        (float2)(sunlight(heights, size, cell, position, sun), skylight(heights, size, cell, sample, position.y));
    light[index] = convert_uchar2_sat_rte(seen * 255);
}
