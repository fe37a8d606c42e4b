/*
 * The demo's own kernels, which work on the terrain library's heights. Each runs at the start, and with --kernels again
 * after each edit: try another CRATER_RADIUS.
 */
#include "hash.h"
#include "heightfield.h"

#define CRATER_RADIUS 190.0f

/* A concave cone on rolling ground that sinks into the sea. */
float landform(global const float *noise, int2 size, float cell, float summit, float2 at) {
    float bumps = oc_surface_at(noise, size, at / cell).x;
    float width = cell * size.x;
    float out = distance(at, (float2)(width / 2));
    float cone = exp(-max(out * (1 + 0.5f * bumps) - CRATER_RADIUS, 0.0f) / 1350);
    float hills = (0.05f + 0.75f * bumps) * smoothstep(300.0f, 3200.0f, out);
    return summit * (cone + hills + 0.06f * bumps - 0.4f * smoothstep(0.27f * width, 0.5f * width, out));
}

/* Ripples whose crests run across `across`, blended between jittered cells: the value, then its gradient. */
float3 ripples(float2 at, float2 across, uint seed) {
    float3 sum = 0;
    float weights = 0;
    for (int i = 0; i < 9; i++) {
        int2 cell = convert_int2(floor(at)) + (int2)(i % 3 - 1, i / 3 - 1);
        uint random = oc_hash_cell(cell, seed);
        float2 offset = at - convert_float2(cell) - 0.25f - (float2)(random & 0xffff, random >> 16) * 0x1p-17f;
        float weight = max(1 - dot(offset, offset) / 1.56f, 0.0f);
        float phase = 2 * M_PI_F * dot(offset, across);
        weight *= weight * weight;
        sum += weight * (float3)(native_cos(phase), -native_sin(phase) * across);
        weights += weight;
    }
    return sum / weights;
}

/* Gullies run downhill, and each size of them follows the slopes that the larger ones left, so they branch. */
kernel void shape_island(global const float *noise, global float *heights, float cell, float summit, uint seed) {
    int2 size = (int2)(get_global_size(0), get_global_size(1));
    float2 at = (float2)(get_global_id(0), get_global_id(1)) * cell;
    float height = landform(noise, size, cell, summit, at);
    float out = distance(at, (float2)(cell * size.x / 2));

    const float reach = 120;
    float2 slope = (float2)(landform(noise, size, cell, summit, at + (float2)(reach, 0)) -
                                landform(noise, size, cell, summit, at - (float2)(reach, 0)),
                            landform(noise, size, cell, summit, at + (float2)(0, reach)) -
                                landform(noise, size, cell, summit, at - (float2)(0, reach))) /
                   (2 * reach);
    float depth =
        62 * smoothstep(0.0f, 0.35f, length(slope)) * (0.25f + 0.75f * smoothstep(CRATER_RADIUS, 900.0f, out));
    for (float wavelength = 520; wavelength > 3 * cell && height > -150; wavelength /= 2) {
        float3 gully = ripples(at / wavelength, (float2)(slope.y, -slope.x) / (length(slope) + 0.05f), seed++);
        height += depth * gully.x;
        slope += 0.7f * depth * gully.yz * (2 * M_PI_F / wavelength);
        depth *= 0.47f;
    }
    height -= 0.11f * summit * (1 - smoothstep(0.35f * CRATER_RADIUS, CRATER_RADIUS, out));
    heights[get_global_id(1) * size.x + get_global_id(0)] = height;
}

/* Each work-item is one stream: it starts on the rim, runs downhill with some inertia, and cools as it goes. */
kernel void pour_lava(global const float *heights, int2 size, float2 cell, float2 vent, uint seed, global float *lava) {
    uint random = oc_hash(get_global_id(0)) ^ seed;
    float2 heading = oc_random_heading(&random);
    float2 at = vent + heading * CRATER_RADIUS * 1.15f;
    float stride = 0.7f * min(cell.x, cell.y);
    float cooling = stride / (120 + 3000 * pown(oc_next_random(&random), 5));
    for (float heat = 1; heat > 0; heat -= max(cooling, 1e-4f)) {
        int2 sample = convert_int2_rte(at / cell);
        float3 surface = oc_surface_at(heights, size, at / cell);
        if (any(sample < 0) || any(sample >= size) || surface.x <= 0) break;
        /* Floats above zero order as their bits do. */
        atomic_max((global int *)&lava[sample.y * size.x + sample.x], as_int(heat));
        heading = normalize(heading - 0.9f * surface.yz / cell);
        at += heading * stride;
    }
}
