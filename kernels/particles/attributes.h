/* Reading the user's vertex data. A layout is the offset and the stride in bytes, the format, and the count. */
#ifndef OC_PARTICLE_ATTRIBUTES_H
#define OC_PARTICLE_ATTRIBUTES_H

#include "items.h"
#include "records.h"

OC_INLINE global const uchar *oc_element(global const uchar *memory, ulong4 layout, uint i) {
    return memory + layout.x + (ulong)i * (uint)layout.y;
}

OC_INLINE float3 oc_position_of(global const uchar *memory, ulong4 layout, uint i) {
    global const float *at = (global const float *)oc_element(memory, layout, i);
    return (float3)(at[0], at[1], at[2]);
}

OC_INLINE uchar4 oc_colour_of(global const uchar *memory, ulong4 layout, uint i) {
    uint format = layout.z;
    if (format == OC__ABSENT) return 255;
    global const uchar *at = oc_element(memory, layout, i);
    if (format == OC__WORD) return *(global const uchar4 *)at;
    if (format >= OC__BYTES_3) return (uchar4)(at[0], at[1], at[2], format == OC__BYTES_4 ? at[3] : (uchar)255);
    float alpha = format == OC__FLOATS_4 ? ((global const float *)at)[3] : 1;
    return oc_to_bytes((float4)(oc_position_of(memory, layout, i), alpha));
}

OC_INLINE uint oc_index_of(global const uchar *memory, ulong4 layout, uint i) {
    if (layout.z == OC__ABSENT) return i;
    global const uchar *at = oc_element(memory, layout, i);
    return layout.z == OC__SHORT ? *(global const ushort *)at : *(global const uint *)at;
}

#endif
