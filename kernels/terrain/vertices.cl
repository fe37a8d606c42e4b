/*
 * What is drawn: positions, normals, and light from walks towards the sun and round the horizon. Writes 12 to 18 bytes
 * a sample. Neighbouring samples walk side by side, so the reads hit the cache.
 */
#include "lanes.h"
#include "records.h"

#define OC_FIELD global const float *heights, global const float *apron, uint apron_sides, int2 size, float2 cell
#define OC_PASS_FIELD heights, apron, apron_sides, size, cell

/* One step along an axis from a sample. With no apron, the ground goes on past an edge as it came. */
OC_INLINE floatn oc_next(OC_FIELD, int x, int y, int dx, int dy) {
    if (x + dx >= 0 && x + dx + OC_LANES <= size.x && y + dy >= 0 && y + dy < size.y && x < size.x && y < size.y)
        return oc_load(heights + (y + dy) * size.x + x + dx);
    float values[OC_LANES];
    for (int lane = 0; lane < OC_LANES; lane++) {
        int2 from = min((int2)(x + lane, y), size - 1), to = from + (int2)(dx, dy), back = from - (int2)(dx, dy);
        if (apron_sides >> (dx ? dx > 0 : 2 + (dy > 0)) & 1 ||
            (to.x >= 0 && to.y >= 0 && to.x < size.x && to.y < size.y))
            values[lane] = *oc_sample_at((global float *)heights, (global float *)apron, size, to.x, to.y);
        else
            values[lane] = 2 * heights[from.y * size.x + from.x] - heights[back.y * size.x + back.x];
    }
    return oc_load(values);
}

OC_INLINE void oc_find_normals(OC_FIELD, int x, int y, floatn normal[3]) {
    floatn across = (oc_next(OC_PASS_FIELD, x, y, -1, 0) - oc_next(OC_PASS_FIELD, x, y, 1, 0)) * (0.5f / cell.x);
    floatn down = (oc_next(OC_PASS_FIELD, x, y, 0, -1) - oc_next(OC_PASS_FIELD, x, y, 0, 1)) * (0.5f / cell.y);
    normal[1] = rsqrt(across * across + down * down + 1);
    normal[0] = across * normal[1];
    normal[2] = down * normal[1];
}

/*
 * `sun` is a step towards it in cells, whose larger part is 1; that step's length; and the sun's slope. The steps
 * lengthen, and a shadow's edge softens with the angle by which the sun clears the ground.
 */
OC_INLINE floatn oc_sunlight(global const float *heights, int2 size, int x, int y, float4 sun) {
    floatn own = oc_get(heights, size, x, y), steepest = -FLT_MAX;
    int2 aside = fabs(sun.x) < fabs(sun.y) ? (int2)(1, 0) : (int2)(0, 1);
    for (int steps = 1; steps < OC__SHADOW_REACH; steps += 1 + steps / 6) {
        float2 at = sun.xy * steps, whole = floor(at);
        int2 to = (int2)(x, y) + convert_int2(whole);
        floatn ground = oc_get(heights, size, to.x, to.y);
        ground +=
            (oc_get(heights, size, to.x + aside.x, to.y + aside.y) - ground) * (at.x - whole.x + (at.y - whole.y));
        steepest = oc_most(steepest, (ground - own) * native_recip(steps * sun.z));
    }
    floatn clearing = oc_between((sun.w - steepest) * 10 + 0.5f, 0, 1);
    return clearing * clearing * (3 - 2 * clearing);
}

/* Opposite directions are taken together, so that an even slope counts as open and only hollows darken. */
OC_INLINE floatn oc_skylight(global const float *heights, int2 size, float2 cell, int x, int y) {
    floatn own = oc_get(heights, size, x, y), hidden = 0;
#pragma unroll
    for (int i = 0; i < 4; i++) {
        int2 direction = (int2)(i != 1, i == 3 ? -1 : i != 0);
        float run = fast_length(convert_float2(direction) * cell);
        for (int reach = OC__SKY_REACH / 16; reach <= OC__SKY_REACH; reach *= 4) {
            int2 way = direction * reach;
            floatn rise =
                oc_get(heights, size, x + way.x, y + way.y) + oc_get(heights, size, x - way.x, y - way.y) - 2 * own;
            hidden += oc_between(rise * native_recip(run * reach), 0, 1);
        }
    }
    return 1 - hidden * (1.0f / 12);
}

/* Rounded, from -128 to 255. */
OC_INLINE uintn oc_byte(floatn value) {
    return oc_as_uints(oc_ints(value + 256.5f)) & 255;
}

OC_INLINE uintn oc_light(global const float *heights, int2 size, float2 cell, int x, int y, float4 sun) {
    return oc_byte(255 * oc_sunlight(heights, size, x, y, sun)) | oc_byte(255 * oc_skylight(heights, size, cell, x, y))
                                                                      << 8;
}

kernel void write_vertices(OC_FIELD, int4 area, global float *restrict positions, global uint *restrict normals) {
    OC_EACH_SAMPLE(x, y, area) {
        floatn normal[3];
        uint packed[OC_LANES];
        oc_find_normals(OC_PASS_FIELD, x, y, normal);
        oc_store(oc_byte(127 * normal[0]) | oc_byte(127 * normal[1]) << 8 | oc_byte(127 * normal[2]) << 16, packed);
        OC_EACH_LANE(x, area.s2) {
            size_t i = y * size.x + x + lane;
            positions[3 * i] = (x + lane) * cell.x;
            positions[3 * i + 1] = heights[i];
            positions[3 * i + 2] = y * cell.y;
            normals[i] = packed[lane];
        }
    }
}

kernel void write_light(global const float *restrict heights, int2 size, float2 cell, int4 area, float4 sun,
                        global ushort *restrict light) {
    OC_EACH_SAMPLE(x, y, area) {
        uint packed[OC_LANES];
        oc_store(oc_light(heights, size, cell, x, y, sun), packed);
        OC_EACH_LANE(x, area.s2) light[y * size.x + x + lane] = packed[lane];
    }
}

/*
 * For the renderer's textures, just the area, which may reach past the far edges. A top is the height with the water,
 * and the water's depth. A shade is the normal's x and z, the sun and the sky.
 */
kernel void write_texels(OC_FIELD, global const float *restrict water, int is_wet, int4 area, float4 sun,
                         global float2 *restrict tops, global uint *restrict shades) {
    OC_EACH_SAMPLE(x, y, area) {
        floatn normal[3];
        uint packed[OC_LANES];
        float grounds[OC_LANES], depths[OC_LANES];
        oc_find_normals(OC_PASS_FIELD, x, y, normal);
        oc_store(oc_byte(127 * normal[0] + 127) | oc_byte(127 * normal[2] + 127) << 8 |
                     oc_light(heights, size, cell, x, y, sun) << 16,
                 packed);
        oc_store(oc_get(heights, size, x, y), grounds);
        oc_store(is_wet ? oc_get(water, size, x, y) : (floatn)0, depths);
        OC_EACH_LANE(x, area.s2) {
            int i = (y - area.s1) * (area.s2 - area.s0) + x + lane - area.s0;
            tops[i] = (float2)(grounds[lane] + depths[lane], depths[lane]);
            shades[i] = packed[lane];
        }
    }
}
