#include "algo/cores.h"

#include <ocius/algo/reduce.h>

#include <float.h>
#include <math.h>

static void count_into(oc__call *call, oc__node *bins, oc__node *counts) {
    const size_t local_bins = oc__least(8192, (size_t)oc_env_device(call->env)->local_memory / 8);
    counts = oc__for_counts(call, counts, "a count", bins->length);
    oc__node *table = oc__scratch_of(call, OC__UINT, counts->length);
    oc__map(call, oc__zero(call, OC__UINT), table);

    oc__job job;
    do {
        oc__job_begin(&job, call, "histogram.cl",
                      oc__tiling_for(call, oc__needs_of(OC_CORE_HISTOGRAM, OC__NODES(bins))));
        job.is_exact = true;
        oc__bind(&job, "oc_in", bins, OC__READS);
        oc__bind(&job, "oc_count", oc__count_of(call, bins), OC__READS);
        oc__bind(&job, "oc_counts", oc__pointer(call, table->memory.buffer, 0, true), OC__READS);
        oc__bind_number(&job, "oc_bins", counts->length);
        oc__define(&job, "OC_LOCAL_BINS",
                   counts->length > local_bins       ? 0
                   : counts->length > local_bins / 8 ? local_bins
                                                     : local_bins / 8);
    } while (!oc__job_build(&job));
    oc__job_launch(&job, oc__striding_groups(call, job.tiling, bins->length));
    oc__map(call, table, counts);
}

static oc__node *real(oc__call *call, oc_type type, double number) {
    return oc__value(call, oc__element_of(type), oc_arg_real(number));
}

/* Within these, an element less `low` cannot wrap round into the range. */
static bool has_whole_bounds(oc_type type, double low, double high) {
    bool fit = type == OC_ULONG ? low >= 0 && high < 0x1p64 : low >= -0x1p62 && high <= 0x1p62;
    return oc__type_is_integer(type) && fit && low == floor(low) && high == floor(high);
}

static uint64_t twos_complement(double whole) {
    return whole < 0 ? -(uint64_t)-whole : (uint64_t)whole;
}

static oc__node *bins_of(oc__call *call, oc__node *in, double low, double high, size_t bins) {
    static const oc__kind whole_bin = { "WHOLE_BIN", "rrrr", false };
    static const oc__kind real_bin = { "REAL_BIN", "rrrr", false };
    oc_type type = in->element.type;
    oc__node *count = oc__number(call, OC_UINT, bins);
    double scale = (double)bins / (high - low);
    if (has_whole_bounds(type, low, high)) {
        oc__nodes terms = OC__NODES(oc__number(call, OC_ULONG, twos_complement(low)),
                                    oc__number(call, OC_ULONG, twos_complement(high) - twos_complement(low)), count,
                                    real(call, OC_FLOAT, scale));
        oc__node *bin = oc__derived_function(call, &whole_bin, OC__UINT, in->element, terms);
        bin->has_constants = true;
        bin->constants[0] = high - low > 0x1p32 || bins > 1 << 20;
        return oc__transformed(call, in, bin);
    }
    if (type != OC_FLOAT && type != OC_DOUBLE)
        type = in->element.size > 2 && oc_env_device(call->env)->fp64 ? OC_DOUBLE : OC_FLOAT;
    double largest = type == OC_FLOAT ? (double)FLT_MAX : DBL_MAX;
    if (fmax(fmax(-low, high), fmax(high - low, scale)) > largest)
        return oc__refuse(call, OC_ERROR_RANGE, "the range from %g to %g is too wide or too narrow for a %s", low, high,
                          oc_type_name(type).text);
    oc__nodes terms = OC__NODES(real(call, type, low), real(call, type, high), count, real(call, type, scale));
    in = oc__as(call, in, oc__element_of(type));
    return oc__transformed(call, in, oc__derived_function(call, &real_bin, OC__UINT, in->element, terms));
}

oc_future oc_histogram(oc_view in, double low, double high, oc_view counts) {
    oc__call call;
    oc__begin(&call, "oc_histogram");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__node *to = oc__result(&call, &counts, "the counts", OC__ENDLESS);
    if (!oc__element_is_scalar(from->element))
        oc__refuse(&call, OC_ERROR_INVALID, "the input is of %s, not of scalars", oc__element_name(from->element).text);
    if (!isfinite(low) || !isfinite(high) || low >= high)
        oc__refuse(&call, OC_ERROR_RANGE, "the range from %g to %g is empty or not finite", low, high);
    if (oc__ready(&call)) count_into(&call, bins_of(&call, from, low, high, to->length), to);
    return oc__end(&call);
}

oc_future oc_count_bins(oc_view bins, oc_view counts) {
    oc__call call;
    oc__begin(&call, "oc_count_bins");
    oc__node *from = oc__integers(&call, oc__input(&call, &bins, "the bins"), "the bins");
    oc__node *to = oc__result(&call, &counts, "the counts", OC__ENDLESS);
    if (oc__ready(&call)) count_into(&call, from, to);
    return oc__end(&call);
}
