/* How work is dealt out. On a CPU a work-group is one item, which takes a long run of neighbouring elements. */
#ifndef OC_PARTICLE_ITEMS_H
#define OC_PARTICLE_ITEMS_H

#include "basics.h"

#define OC_KERNEL kernel __attribute__((reqd_work_group_size(OC_GROUP, 1, 1))) void

#define oc_item() ((uint)get_local_id(0))
/* From the item's id, or PoCL 7.1 may run a group of one twice. */
#define oc_group() ((uint)(get_global_id(0) / OC_GROUP))

#if OC_GROUP == 1
#define oc_share_start(count, item) ((uint)((ulong)(count) * (item) / get_global_size(0)))
#define OC_EACH(i, count)                                                                                              \
    for (uint i##_all = (count), i = oc_share_start(i##_all, get_global_id(0)),                                        \
              i##_end = oc_share_start(i##_all, get_global_id(0) + 1);                                                 \
         i < i##_end; i++)
#define oc_sync()
#define oc_local_add(sum, value) (*(sum) += (value))
#else
#define OC_EACH(i, count) for (uint i = get_global_id(0), i##_end = (count); i < i##_end; i += get_global_size(0))
#define oc_sync() barrier(CLK_LOCAL_MEM_FENCE)
#define oc_local_add(sum, value) atomic_add(sum, value)
#endif

#define OC_EACH_IN_GROUP(i, count) for (uint i = oc_item(); i < (count); i += OC_GROUP)

/* Unlike clamp(), this gives 0 for NaN and is one instruction each way on a CPU. */
OC_INLINE float4 oc_saturate(float4 x) {
    x = x > 0 ? x : 0;
    return x < 1 ? x : 1;
}

OC_INLINE uchar4 oc_to_bytes(float4 colour) {
    return convert_uchar4(convert_int4(oc_saturate(colour) * 255 + 0.5f));
}

OC_INLINE float4 oc_from_bytes(uchar4 colour) {
    return convert_float4(convert_int4(colour)) * (1.0f / 255);
}

#define OC_TAME 1e30f

/* False for NaN too. Squares of what passes stay finite. */
OC_INLINE bool oc_is_tame(float3 v) {
    return dot(v, v) < OC_TAME;
}

OC_INLINE uint oc_lowest_bit(uint bits) {
    return popcount(~bits & (bits - 1));
}

#endif
