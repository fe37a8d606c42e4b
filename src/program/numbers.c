#include "program/numbers.h"

#include "runtime/error.h"
#include "runtime/types.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static oc_status refuse(const oc_arg *number, oc_type to) {
    oc_type_label type = oc_type_name(to);
    if (number->kind == OC_ARG_SIGNED)
        return oc__error(OC_ERROR_SIGNATURE, "%" PRId64 " does not fit the type %s", number->as.signed_value,
                         type.text);
    if (number->kind == OC_ARG_UNSIGNED)
        return oc__error(OC_ERROR_SIGNATURE, "%" PRIu64 " does not fit the type %s", number->as.unsigned_value,
                         type.text);
    return oc__error(OC_ERROR_SIGNATURE, "%.17g does not fit the type %s", number->as.real, type.text);
}

static double as_real(const oc_arg *number) {
    if (number->kind == OC_ARG_REAL) return number->as.real;
    return number->kind == OC_ARG_SIGNED ? (double)number->as.signed_value : (double)number->as.unsigned_value;
}

/* Gives the two's complement bits, or false if the number is not whole or needs more than 64. */
static bool as_integer(const oc_arg *number, uint64_t *bits) {
    if (number->kind != OC_ARG_REAL) {
        *bits = number->as.unsigned_value;
        return true;
    }
    double real = number->as.real;
    if (!(real >= -0x1p63 && real < 0x1p64)) return false;
    *bits = real < 0 ? (uint64_t)(int64_t)real : (uint64_t)real;
    return (real < 0 ? (double)(int64_t)*bits : (double)*bits) == real;
}

static oc_status to_integer(const oc_arg *number, oc_type to, void *converted) {
    size_t size = oc_type_size(to);
    bool is_signed = oc__type_is_signed_integer(to);
    uint64_t max = UINT64_MAX >> (64 - 8 * size + is_signed);
    uint64_t bits = 0;
    if (!as_integer(number, &bits) || (as_real(number) < 0 ? !is_signed || ~bits > max : bits > max))
        return refuse(number, to);
    switch (size) {
    case 1: memcpy(converted, &(uint8_t){ (uint8_t)bits }, size); break;
    case 2: memcpy(converted, &(uint16_t){ (uint16_t)bits }, size); break;
    case 4: memcpy(converted, &(uint32_t){ (uint32_t)bits }, size); break;
    default: memcpy(converted, &bits, size);
    }
    return OC_OK;
}

oc_status oc__number_convert(const oc_arg *number, oc_type to, void *converted) {
    double real = as_real(number);
    if (oc__type_is_integer(to)) return to_integer(number, to, converted);
    if (to == OC_DOUBLE) {
        memcpy(converted, &real, sizeof real);
    } else if (to == OC_FLOAT) {
        if (isfinite(real) && (real > (double)FLT_MAX || real < -(double)FLT_MAX)) return refuse(number, to);
        memcpy(converted, &(float){ (float)real }, sizeof(float));
    } else {
        return oc__error(OC_ERROR_SIGNATURE, "it is given a single number. Pass a vector or a half with oc_float4 or "
                                             "oc_value, and a struct with oc_struct.");
    }
    return OC_OK;
}
