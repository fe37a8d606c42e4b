/* Vertex data of your own, to emit from or to splat. */
#ifndef OCIUS_PARTICLES_POINTS_H
#define OCIUS_PARTICLES_POINTS_H

#include <ocius/types.h>

/** `{ buffer }` is the buffer's own elements. The rest picks a field of interleaved data, as glVertexAttribPointer. */
typedef struct oc_attribute {
    oc_buffer *buffer;
    oc_type type;  /**< Default: the buffer's. */
    size_t stride; /**< Bytes. Default: the buffer's element if that is larger than `type`, else no gaps. */
    size_t offset;
} oc_attribute;

typedef struct oc_points {
    /** OC_PACKED_FLOAT3, OC_FLOAT3 or OC_FLOAT4, whose w is ignored. */
    oc_attribute positions;
    /** The same types, from 0 to 1, or OC_UCHAR4 or OC_PACKED_UCHAR3. Default: white. */
    oc_attribute colours;
    /** Default: all that `positions` holds. At most 2^31. */
    size_t count;
} oc_points;

#endif
