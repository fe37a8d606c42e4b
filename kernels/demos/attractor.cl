/* Points on Thomas's attractor, each worked out afresh from its number, so any device can take any. Writes 16 bytes
 * each. */
#include "hash.h"

/* Within 0.06. The shape does not need more, and on a CPU sin() would be all of the time. */
static float3 wave(float3 x) {
    x *= 0.5f / M_PI_F;
    x -= (x + 0x1.8p23f) - 0x1.8p23f;
    return 8 * x - 16 * x * fabs(x);
}

/* A point's w holds its colour. */
kernel void trace(global float4 *points, uint first, uint steps, float seconds, float damping, float3 wind,
                  uint colour) {
    uint state = oc_hash(first + get_global_id(0));
    float3 at = oc_hash_vector(state) * 3;
    float ahead = seconds * 0.1f + oc_next_random(&state);
    float stride = (25 + 10 * (ahead - floor(ahead))) / steps;
    for (uint i = 0; i < steps; i++) at += (wave(at.yzx) - damping * at + wind) * stride;
    points[get_global_id(0)] = (float4)(at, as_float(colour));
}
