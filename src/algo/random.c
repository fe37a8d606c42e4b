#include "algo/cores.h"
#include "embedded/random_h.h"

#include <ocius/algo/random.h>

#include <math.h>

const oc_header *oc_random_header(void) {
    static const oc_header header = { "ocius/random.h", random_h };
    return &header;
}

static oc_type four_of(oc_type scalar) {
    return oc__type_vector(scalar, 4);
}

static oc_future deal(oc__call *call, oc__node *draws, oc__node *out) {
    static const oc__kind kind = { "DEALT", "r", true };
    oc_type scalar = oc__type_scalar(out->element.type);
    oc__node *dealt =
        oc__derived(call, &kind, out->element, out, OC__NODES(oc__as(call, draws, oc__element_of(four_of(scalar)))));
    dealt->has_constants = dealt->shares_work = true;
    if (!call->status) dealt->constants[0] = out->element.size / oc_type_size(scalar);
    oc__map(call, dealt, out);
    return oc__end(call);
}

/* NaN for a value that only the device knows. */
static double known_value(const oc__node *node) {
    if (node->form != OC__VALUE) return (double)NAN;
    switch (node->value.kind) {
    case OC_ARG_SIGNED: return (double)node->value.as.signed_value;
    case OC_ARG_UNSIGNED: return (double)node->value.as.unsigned_value;
    case OC_ARG_REAL: return isnan(node->value.as.real) ? (double)INFINITY : node->value.as.real;
    default: return (double)NAN;
    }
}

oc_future oc_random_uniform(oc_view out, uint64_t seed, oc_view low, oc_view high) {
    static const oc__kind kinds[] = { { "WHOLE_DRAWS", "rrr", false },
                                      { "UNIFORM_FLOATS", "rrr", false },
                                      { "UNIFORM_DOUBLES", "rrr", false } };
    oc__call call;
    oc__begin(&call, "oc_random_uniform");
    oc__node *to = oc__output(&call, &out, "the output", 0);
    if (!to->element.type) to = oc__refuse(&call, OC_ERROR_INVALID, "the output is not of scalars or vectors");
    oc_type scalar = oc__type_scalar(to->element.type);
    oc__node *least = oc__single(&call, &low, "the lower bound", oc__element_of(scalar));
    oc__node *most = oc__single(&call, &high, "the upper bound", oc__element_of(scalar));
    if (known_value(least) > known_value(most) || isinf(known_value(least)) || isinf(known_value(most)))
        oc__refuse(&call, OC_ERROR_RANGE, "the bounds must be finite, and the lower one first");
    oc__element drawn = oc__element_of(four_of(oc__type_is_real(scalar) ? scalar : OC_ULONG));
    const oc__kind *kind = &kinds[scalar == OC_DOUBLE ? 2 : scalar == OC_FLOAT];
    return deal(&call, oc__derived(&call, kind, drawn, NULL, OC__NODES(oc__number(&call, OC_ULONG, seed), least, most)),
                to);
}

oc_future oc_random_normal(oc_view out, uint64_t seed, double mean, double deviation) {
    static const oc__kind kinds[] = { { "NORMAL_FLOATS", "rrr", false }, { "NORMAL_DOUBLES", "rrr", false } };
    oc__call call;
    oc__begin(&call, "oc_random_normal");
    oc__node *to = oc__output(&call, &out, "the output", 0);
    oc_type scalar = oc__type_scalar(to->element.type);
    if (!oc__type_is_real(scalar)) oc__refuse(&call, OC_ERROR_INVALID, "the output is not of float or double");
    if (!isfinite(mean) || !isfinite(deviation) || deviation < 0)
        oc__refuse(&call, OC_ERROR_RANGE,
                   "the mean %g and the deviation %g must be finite, and the second not negative", mean, deviation);
    oc__nodes terms =
        OC__NODES(oc__number(&call, OC_ULONG, seed), oc__value(&call, oc__element_of(scalar), oc_arg_real(mean)),
                  oc__value(&call, oc__element_of(scalar), oc_arg_real(deviation)));
    return deal(&call, oc__derived(&call, &kinds[scalar == OC_DOUBLE], oc__element_of(four_of(scalar)), NULL, terms),
                to);
}

oc_future oc_shuffle(oc_view in, uint64_t seed, oc_view out) {
    static const oc__kind shuffled = { "SHUFFLED", "rr", false };
    oc__call call;
    oc__begin(&call, "oc_shuffle");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__node *places = oc__derived(&call, &shuffled, OC__UINT, from,
                                   OC__NODES(oc__count_of(&call, from), oc__number(&call, OC_ULONG, seed)));
    oc__map(&call, oc__permuted(&call, from, places), oc__output(&call, &out, "the output", from->length));
    return oc__end(&call);
}
