/*
 * Draws points into 64-bit pixels, with one atomic each: it reads 16 to 20 bytes a point, and touches one or two words
 * at random. An opaque pixel is the depth above the colour, and the least wins. An additive one is three sums of 21
 * bits. What carries out of them is counted aside, so the sums are exact however many points meet.
 */
#include "attributes.h"

#define OC_FIELD 0x1fffffu

/* Points that an item takes at once. */
#if OC_GROUP == 1
#define OC_BATCH 64
#define OC_BATCH_UNROLL
#else
#define OC_BATCH 2
#define OC_BATCH_UNROLL _Pragma("unroll")
#endif

#if OC_WIDE_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define oc_add(pixel, value) atom_add(pixel, value)
#define oc_keep_least(pixel, value, pass) atom_min(pixel, value)
#else
/* Each half makes the change that one wide addition to these two old halves would. */
OC_INLINE ulong oc_add(global ulong *pixel, ulong value) {
    uint low = atomic_add((global uint *)pixel, (uint)value);
    return upsample(atomic_add((global uint *)pixel + 1, (uint)((value + low) >> 32)), low);
}

/* The first pass finds the depth, and the second the colour. */
OC_INLINE void oc_keep_least(global ulong *pixel, ulong value, uint pass) {
    if (pass == 0)
        atomic_min((global uint *)pixel + 1, (uint)(value >> 32));
    else if (((global uint *)pixel)[1] == value >> 32)
        atomic_min((global uint *)pixel, (uint)value);
}
#endif

/*
 * `to_window` gives a pixel's coordinates and, from 0 to 1, the depth. `target` is the width, the height, the square's
 * side, and whether greater depths are nearer. `range` is the viewport's, as an offset and a scale.
 */
#define OC_CLOUD                                                                                                       \
    global const uchar *restrict points, ulong4 point_layout, global const uchar *restrict tints, ulong4 tint_layout,  \
        global const float4 *restrict velocities, float lag, global const uint *restrict live, float16 to_window,      \
        int4 target, float2 range, global ulong *pixels

#define OC_PASS_CLOUD points, point_layout, tints, tint_layout, velocities, lag, live, to_window, target, range, pixels

/* PoCL's prefetch() does nothing. */
#if defined(__x86_64__) || defined(__aarch64__)
#define oc_prefetch(address, to_write) __builtin_prefetch((const void *)(size_t)(address), to_write)
#elif OC_GROUP == 1
#define oc_prefetch(address, to_write) prefetch(address, 1)
#else
#define oc_prefetch(address, to_write)
#endif

/* Some points, each as the upper right pixel of its square. `rights` is -1 for one that is out of sight. */
typedef struct {
    int rights[OC_BATCH];
    int tops[OC_BATCH];
    float depths[OC_BATCH];
    uchar4 colours[OC_BATCH];
} oc_batch;

/* In scalars and without branches, so that a CPU takes many at once. Their pixels are on the way before any is used. */
OC_INLINE void oc_project(oc_batch *batch, uint nth, uint count, OC_CLOUD, global const float *solids) {
    uint first = nth / OC_GROUP * OC_GROUP * OC_BATCH + nth % OC_GROUP;
    float xs[OC_BATCH], ys[OC_BATCH], zs[OC_BATCH];
    for (uint j = 0; j < OC_BATCH; j++) {
        uint i = min(first + j * OC_GROUP, count - 1);
        float3 at = oc_position_of(points, point_layout, i);
        batch->colours[j] = oc_colour_of(tints, tint_layout, i);
        if (lag != 0) at += velocities[i].xyz * lag;
        xs[j] = at.x, ys[j] = at.y, zs[j] = at.z;
    }
    float16 m = to_window;
    int right_end = target.x + target.z - 1, top_end = target.y + target.z - 1;
    for (uint j = 0; j < OC_BATCH; j++) {
        float w = m.s3 * xs[j] + m.s7 * ys[j] + m.sb * zs[j] + m.sf, scale = 1 / w;
        float x = (m.s0 * xs[j] + m.s4 * ys[j] + m.s8 * zs[j] + m.sc) * scale;
        float y = (m.s1 * xs[j] + m.s5 * ys[j] + m.s9 * zs[j] + m.sd) * scale;
        float z = (m.s2 * xs[j] + m.s6 * ys[j] + m.sa * zs[j] + m.se) * scale;
        bool is_seen = (first + j * OC_GROUP < count) & (w > 0) & (z >= 0) & (z <= 1) & (x >= 0) & (y >= 0) &
                       (x < right_end) & (y < top_end);
        batch->rights[j] = is_seen ? x : -1;
        batch->tops[j] = is_seen ? y : 0;
        batch->depths[j] = range.x + range.y * z;
    }
    for (uint j = 0; j < OC_BATCH; j++) {
        oc_prefetch(pixels + batch->tops[j] * target.x + batch->rights[j], 1);
        if (solids) oc_prefetch(solids + batch->tops[j] * target.x + batch->rights[j], 0);
    }
}

/* Runs the statement with `x`, `y`, `depth` and `colour` for each pixel that a point covers. */
#define OC_EACH_FRAGMENT(solids, statement)                                                                            \
    uint count = min(*live, (uint)point_layout.w);                                                                     \
    OC_EACH(nth, (count + OC_GROUP * OC_BATCH - 1) / (OC_GROUP * OC_BATCH) * OC_GROUP) {                               \
        oc_batch batch;                                                                                                \
        oc_project(&batch, nth, count, OC_PASS_CLOUD, solids);                                                         \
        OC_BATCH_UNROLL for (uint j = 0; j < OC_BATCH; j++) {                                                          \
            int right = batch.rights[j], top = batch.tops[j];                                                          \
            float depth = batch.depths[j];                                                                             \
            uchar4 colour = batch.colours[j];                                                                          \
            if (right < 0) continue;                                                                                   \
            if (target.z == 1) {                                                                                       \
                int x = right, y = top;                                                                                \
                statement;                                                                                             \
            } else {                                                                                                   \
                for (int y = max(top - target.z + 1, 0); y <= min(top, target.y - 1); y++)                             \
                    for (int x = max(right - target.z + 1, 0); x <= min(right, target.x - 1); x++) statement;          \
            }                                                                                                          \
        }                                                                                                              \
    }

OC_KERNEL splat_nearest(OC_CLOUD, uint pass){
    OC_EACH_FRAGMENT(0,
                     {
                         uint farness = target.w ? 0x3f800000u - as_uint(fabs(depth)) : as_uint(fabs(depth));
                         global ulong *pixel = pixels + y * target.x + x;
                         /* Most points of a dense cloud lose, and a stale depth only lets more through. */
                         if (colour.w >= 128 && farness <= ((volatile global uint *)pixel)[1])
                             oc_keep_least(pixel, upsample(farness, as_uint(colour)), pass);
                     })
}

/* `light` may be wider than a field. A carry also lands in the next field, and fold_carries takes it out again. */
OC_INLINE void oc_add_light(global ulong *pixels, global uint *carries, global uint *flags, uint pixel, uint3 light) {
    light.y += light.x >> 21;
    light.z += light.y >> 21;
    ulong value = (light.x & OC_FIELD) | (ulong)(light.y & OC_FIELD) << 21 | (ulong)(light.z & OC_FIELD) << 42;
    ulong old = oc_add(pixels + pixel, value), carried = old ^ value ^ (old + value);
    if (!(carried & (1ul << 21 | 1ul << 42 | 1ul << 63)) && (light.x | light.y | light.z) <= OC_FIELD) return;
    light = (light >> 21) + ((uint3)((uint)(carried >> 21), (uint)(carried >> 42), (uint)(carried >> 63)) & 1);
    atomic_add(carries + 3 * pixel, light.x);
    atomic_add(carries + 3 * pixel + 1, light.y);
    atomic_add(carries + 3 * pixel + 2, light.z);
    flags[pixel / OC__SPLAT_RUN] = 1;
}

#define OC_SPOTS (OC_SPOT_SIDE * OC_SPOT_SIDE)

OC_INLINE uint oc_claim(local uint *owner, uint pixel) {
#if OC_GROUP == 1
    if (*owner == UINT_MAX) *owner = pixel;
    return *owner;
#else
    uint found = *(volatile local uint *)owner;
    if (found == UINT_MAX) found = atomic_cmpxchg(owner, UINT_MAX, pixel);
    return found == UINT_MAX ? pixel : found;
#endif
}

/*
 * Atomics on one word queue up, so each group sums the first pixels that it meets in local memory: in a tight cluster
 * those are the busy ones. `depths` are the host's, and `passes` has a bit each for less, equal and greater.
 */
OC_KERNEL splat_light(OC_CLOUD, global const float *restrict depths, uint passes, global uint *carries,
                      global uint *flags) {
    local uint owners[OC_SPOTS], sums[3][OC_SPOTS];
    OC_EACH_IN_GROUP(spot, OC_SPOTS) owners[spot] = UINT_MAX, sums[0][spot] = sums[1][spot] = sums[2][spot] = 0;
    oc_sync();
    OC_EACH_FRAGMENT(passes == 7 ? 0 : depths, {
        uint pixel = y * target.x + x;
        uint3 light = (convert_uint3(colour.xyz) * colour.w * 257 + 32896) >> 16;
        float solid = passes == 7 ? 0 : depths[pixel];
        if (passes >> ((depth >= solid) + (depth > solid)) & 1) {
            uint spot = (uint)y % OC_SPOT_SIDE * OC_SPOT_SIDE + (uint)x % OC_SPOT_SIDE;
            if (oc_claim(owners + spot, pixel) == pixel) {
                oc_local_add(&sums[0][spot], light.x);
                oc_local_add(&sums[1][spot], light.y);
                oc_local_add(&sums[2][spot], light.z);
            } else {
                oc_add_light(pixels, carries, flags, pixel, light);
            }
        }
    })
    oc_sync();
    OC_EACH_IN_GROUP(spot, OC_SPOTS)
    if (owners[spot] != UINT_MAX)
        oc_add_light(pixels, carries, flags, owners[spot], (uint3)(sums[0][spot], sums[1][spot], sums[2][spot]));
}

/* A pixel with carries becomes three floats of 21 bits, with its top bit set. Leaves no carries or flags behind. */
OC_KERNEL fold_carries(global ulong *pixels, global uint *carries, global uint *flags, uint runs) {
    OC_EACH(run, runs) {
        if (!flags[run]) continue;
        flags[run] = 0;
        for (uint pixel = run * OC__SPLAT_RUN; pixel < (run + 1) * OC__SPLAT_RUN; pixel++) {
            ulong3 carried = convert_ulong3(vload3(pixel, carries));
            if (!(carried.x | carried.y | carried.z)) continue;
            vstore3((uint3)0, pixel, carries);
            ulong3 sums = ((ulong3)pixels[pixel] >> (ulong3)(0, 21, 42) & OC_FIELD) + (carried << 21) -
                          (ulong3)(0, carried.x, carried.y);
            ulong3 floats = convert_ulong3((as_uint3(convert_float3(sums)) + 512) >> 10);
            pixels[pixel] = floats.x | floats.y << 21 | floats.z << 42 | 1ul << 63;
        }
    }
}

/* Notes after the pixels which tiles have any that are not `empty`, so that GL can leave the others out. */
OC_KERNEL survey_tiles(global ulong *pixels, uint2 size, ulong empty) {
    local uint is_used;
    uint columns = (size.x + OC__SPLAT_TILE - 1) / OC__SPLAT_TILE;
    uint2 corner = (uint2)(oc_group() % columns, oc_group() / columns) * OC__SPLAT_TILE;
    uint2 end = min(corner + OC__SPLAT_TILE, size);
    const uint across = OC_GROUP < OC__SPLAT_TILE ? OC_GROUP : OC__SPLAT_TILE;
    if (oc_item() == 0) is_used = 0;
    oc_sync();
    ulong found = 0;
    for (uint y = corner.y + oc_item() / across; y < end.y && !found; y += OC_GROUP / across)
        for (uint x = corner.x + oc_item() % across; x < end.x; x += across) found |= pixels[y * size.x + x] ^ empty;
    if (found) is_used = 1;
    oc_sync();
    if (oc_item() == 0) pixels[size.x * size.y + oc_group()] = is_used;
}
