/* From the descs' floats to the kernels' vectors. */
#ifndef OCIUS_PARTICLES_VECTORS_H
#define OCIUS_PARTICLES_VECTORS_H

#include "records.h"

#include <math.h>

static inline oc__vec oc__vec_of(const float xyz[3], float w) {
    return (oc__vec){ xyz[0], xyz[1], xyz[2], w };
}

/* Zeros give `otherwise`. In doubles, so that no length is too small to square. */
static inline oc__vec oc__normalised(oc__vec v, oc__vec otherwise) {
    double length = hypot(hypot((double)v.x, (double)v.y), hypot((double)v.z, (double)v.w));
    if (length == 0) return otherwise;
    return (oc__vec){ (float)((double)v.x / length), (float)((double)v.y / length), (float)((double)v.z / length),
                      (float)((double)v.w / length) };
}

static inline oc__vec oc__direction_of(const float xyz[3]) {
    return oc__normalised(oc__vec_of(xyz, 0), (oc__vec){ 0, 1, 0, 0 });
}

static inline oc__vec oc__turned(oc__vec v, oc__vec q) {
    oc__vec t = { 2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x), 0 };
    return (oc__vec){ v.x + q.w * t.x + q.y * t.z - q.z * t.y, v.y + q.w * t.y + q.z * t.x - q.x * t.z,
                      v.z + q.w * t.z + q.x * t.y - q.y * t.x, 0 };
}

/* The three axes after the shortest turn from +y to `up`, and then the rotation. */
static inline void oc__frame_of(oc__vec up, const float rotation[4], oc__vec axes[3]) {
    oc__vec tilt = oc__normalised((oc__vec){ up.z, 0, -up.x, 1 + up.y }, (oc__vec){ 1, 0, 0, 0 });
    oc__vec turn = oc__normalised(oc__vec_of(rotation, rotation[3]), (oc__vec){ 0, 0, 0, 1 });
    for (int i = 0; i < 3; i++)
        axes[i] = oc__turned(oc__turned((oc__vec){ (float)(i == 0), (float)(i == 1), (float)(i == 2), 0 }, tilt), turn);
}

#endif
