/*
 * Appended to a user's program, to ask the device's compiler what its typedefs and structs really are. Each answer is
 * three words: an oc_type (0 for none), a size and an offset. The type tests are Clang's, since OpenCL C has none.
 */
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define OC_PROBE_DOUBLE(T, IS) OC_PROBE_FAMILY(T, IS, double, 11)
#else
#define OC_PROBE_DOUBLE(T, IS) 0
#endif

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define OC_PROBE_HALF(T, IS) OC_PROBE_FAMILY(T, IS, half, 9)
#else
#define OC_PROBE_HALF(T, IS) 0
#endif

#define OC_PROBE_IS(T, U) __builtin_types_compatible_p(T, U)
#define OC_PROBE_HOLDS(T, U)                                                                                           \
    (OC_PROBE_IS(T, U) || OC_PROBE_IS(T, U[]) || OC_PROBE_IS(T, U[][2]) || OC_PROBE_IS(T, U[][3]) ||                   \
     OC_PROBE_IS(T, U[][4]))

#define OC_PROBE_FAMILY(T, IS, S, scalar)                                                                              \
    (IS(T, S) * scalar | IS(T, S##2) * (scalar | 0x20) | IS(T, S##3) * (scalar | 0x30) |                               \
     IS(T, S##4) * (scalar | 0x40) | IS(T, S##8) * (scalar | 0x80) | IS(T, S##16) * (scalar | 0x100))

#define OC_PROBE_ANY(T, IS)                                                                                            \
    (IS(T, signed char) | OC_PROBE_FAMILY(T, IS, char, 1) | OC_PROBE_FAMILY(T, IS, uchar, 2) |                         \
     OC_PROBE_FAMILY(T, IS, short, 3) | OC_PROBE_FAMILY(T, IS, ushort, 4) | OC_PROBE_FAMILY(T, IS, int, 5) |           \
     OC_PROBE_FAMILY(T, IS, uint, 6) | OC_PROBE_FAMILY(T, IS, long, 7) | OC_PROBE_FAMILY(T, IS, ulong, 8) |            \
     OC_PROBE_HALF(T, IS) | OC_PROBE_FAMILY(T, IS, float, 10) | OC_PROBE_DOUBLE(T, IS))

#define OC_PROBE_ANSWER(oc_type, oc_size, oc_offset)                                                                   \
    *oc_answers++ = oc_type;                                                                                           \
    *oc_answers++ = oc_size;                                                                                           \
    *oc_answers++ = oc_offset

#define OC_PROBE_TYPE(T) OC_PROBE_ANSWER(OC_PROBE_ANY(T, OC_PROBE_IS), sizeof(T), 0)

#define OC_PROBE_FIELD(T, field)                                                                                       \
    OC_PROBE_ANSWER(OC_PROBE_ANY(__typeof__(((T *)0)->field), OC_PROBE_HOLDS), sizeof(((T *)0)->field),                \
                    __builtin_offsetof(T, field))
