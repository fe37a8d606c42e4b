/*
 * Works out what a RAW file does not say. Terrain is smooth, and a wrong reading of it is not. Where the samples do
 * not decide clearly, the user is asked.
 */
#include "raw.h"

#include <math.h>
#include <unistd.h>

#define GIVE_SIZE "Give --size WxH (.columns and .rows)"
#define GIVE_SAMPLE "--sample uint8, uint16, int16 or float32 (.sample)"

enum {
    /* The evidence is this many runs of samples, spread over the file. */
    RUNS = 256,
    RUN_LENGTH = 128,

    NARROWEST_GUESS = 16,
    LONGEST_ASPECT = 64
};

typedef struct run {
    size_t length;
    float values[RUN_LENGTH];
} run;

typedef struct evidence {
    int descriptor;
    size_t count; /* Of samples in the file. */
    oc__raw_shape shape;
    bool is_whole; /* The runs leave no gaps. */
} evidence;

/* A read that fails gives no evidence; the reader reports it afterwards. */
static run read_run(const evidence *file, size_t first) {
    const oc__pixel_layout layout = oc__raw_layout(&file->shape);
    unsigned char bytes[RUN_LENGTH * sizeof(float)];
    const ssize_t got = pread(file->descriptor, bytes, RUN_LENGTH * layout.bytes, (off_t)(first * layout.bytes));
    run found = { .length = got > 0 ? (size_t)got / layout.bytes : 0 };
    oc__pixels_decode(&layout, bytes, found.length, found.values);
    return found;
}

/* Odd, so that the runs do not all fall in the same columns. */
static size_t run_spacing(const evidence *file) {
    return (!file->is_whole && file->count / RUNS > RUN_LENGTH ? file->count / RUNS + RUN_LENGTH / 2 : RUN_LENGTH - 1) |
           1;
}

/* The mean step from a sample to the one below it, if rows are this long. */
static double roughness_down(const evidence *file, size_t columns) {
    double sum = 0, count = 0;
    for (size_t first = 0; first + columns < file->count; first += run_spacing(file)) {
        const run upper = read_run(file, first), lower = read_run(file, first + columns);
        for (size_t i = 0; i < lower.length; i++) {
            const float step = fabsf(upper.values[i] - lower.values[i]);
            if (!(step < OC__HEIGHT_LIMIT)) continue;
            sum += (double)step;
            count++;
        }
    }
    return count > 0 ? sum / count : (double)INFINITY;
}

/* The length of row that fits best; `usual`, which may be 0, unless another is clearly better. */
static size_t likeliest_columns(const evidence *file, size_t usual) {
    size_t best = usual;
    double least = usual ? 0.9 * roughness_down(file, usual) : (double)INFINITY;
    for (size_t columns = NARROWEST_GUESS; columns <= OC_HEIGHTMAP_MAX_SIDE; columns++) {
        const size_t rows = file->count / columns;
        if (file->count % columns || columns > LONGEST_ASPECT * rows || rows > LONGEST_ASPECT * columns) continue;
        const double roughness = roughness_down(file, columns);
        if (roughness >= least) continue;
        least = roughness;
        best = columns;
    }
    return best;
}

typedef struct reading {
    double
        roughness;  /* Integers: the steps between neighbours, the short way round, so that the sign does not matter. */
    size_t carries; /* Integers: neighbours whose high bytes differ by one. */
    size_t sensible; /* Floats: those of a size that a height can have. */
    size_t changed;  /* Samples that the other order reads differently. */
} reading;

static reading read_in_order(evidence file, oc_byte_order order) {
    const bool is_real = file.shape.sample == OC_RAW_FLOAT32;
    if (!is_real) file.shape.sample = OC_RAW_UINT16;
    file.shape.byte_order = order;
    reading found = { 0 };
    for (size_t first = 0; first < file.count; first += run_spacing(&file)) {
        const run samples = read_run(&file, first);
        for (size_t i = 0; i < samples.length; i++) {
            const float value = samples.values[i];
            if (is_real) {
                found.sensible += fabsf(value) > 1e-12F && fabsf(value) < 1e9F;
                found.changed += value != 0;
                continue;
            }
            const int now = (int)value, previous = (int)samples.values[i ? i - 1 : 0];
            const int step = now > previous ? now - previous : previous - now;
            found.roughness += step > 0x8000 ? 0x10000 - step : step;
            found.carries +=
                (uint8_t)((now >> 8) - (previous >> 8)) == 1 || (uint8_t)((previous >> 8) - (now >> 8)) == 1;
            found.changed += now >> 8 != (now & 0xff);
        }
    }
    return found;
}

/* Without a carry, heights of 0 to 255 cannot be told from the same ones times 256 in the other order. */
static bool is_clearly_better(const reading *one, const reading *other) {
    return one->sensible > 2 * other->sensible || (one->carries && 3 * one->roughness < other->roughness);
}

static oc_byte_order likeliest_order(evidence *file) {
    if (file->shape.sample == OC_RAW_UINT8) return OC_BYTE_ORDER_LITTLE;
    reading little = read_in_order(*file, OC_BYTE_ORDER_LITTLE);
    if (!little.changed) {
        /* The runs may have missed a small island. */
        file->is_whole = true;
        little = read_in_order(*file, OC_BYTE_ORDER_LITTLE);
    }
    const reading big = read_in_order(*file, OC_BYTE_ORDER_BIG);
    if (!little.changed || is_clearly_better(&little, &big)) return OC_BYTE_ORDER_LITTLE;
    return is_clearly_better(&big, &little) ? OC_BYTE_ORDER_BIG : OC_BYTE_ORDER_AUTO;
}

/* Read as unsigned, ground that dips below zero leaps to the top of the range, a void to the middle, and no other lies
 * there. */
static bool looks_signed(const evidence *file) {
    bool leaps = false;
    for (size_t first = 0; first < file->count; first += run_spacing(file)) {
        const run samples = read_run(file, first);
        for (size_t i = 0; i < samples.length; i++) {
            if (samples.values[i] > 0x4000 && samples.values[i] < 0xc000 && samples.values[i] != 0x8000) return false;
            const float step = i ? fabsf(samples.values[i] - samples.values[i - 1]) : 0;
            leaps |= step > 0xc000 || (step > 0 && samples.values[i] == 0x8000);
        }
    }
    return leaps;
}

static oc_raw_sample likeliest_sample(const oc__source *in, const oc__raw_shape *shape) {
    const oc_raw_sample named = oc__raw_sample_by_extension(in->path);
    if (named) return named;
    const uint64_t bytes = shape->columns && shape->rows ? in->bytes / shape->columns / shape->rows : 2;
    return bytes == 1 ? OC_RAW_UINT8 : bytes == 4 ? OC_RAW_FLOAT32 : OC_RAW_UINT16;
}

static oc_status guess_size(oc__source *in, const evidence *file, oc__raw_shape *shape) {
    const size_t root = (size_t)sqrt((double)file->count);
    const size_t side = root * root == file->count ? root : 0;
    const size_t columns = likeliest_columns(file, side);
    if (!columns)
        return oc__refuse(in, "its %zu samples make no square. " GIVE_SIZE ", or " GIVE_SAMPLE ".", file->count);
    if (columns != side)
        return oc__refuse(
            in, "it does not look square; as %zu-bit samples it may be %zux%zu. " GIVE_SIZE ", or " GIVE_SAMPLE ".",
            8 * oc__raw_layout(shape).bytes, columns, file->count / columns);
    if (roughness_down(file, side) == 0)
        return oc__refuse(in, "its rows are all alike, so they do not show that it is %zux%zu. " GIVE_SIZE ".", side,
                          side);
    shape->columns = shape->rows = side;
    return OC_OK;
}

/* Completes a size of which one side is known. */
static oc_status check_length(oc__source *in, oc__raw_shape *shape) {
    const size_t bytes = oc__raw_layout(shape).bytes;
    const uint64_t count = in->bytes / bytes;
    if (count > (uint64_t)in->desc.max_side * in->desc.max_side)
        return oc__refuse(in, "%ju samples are past the limit of %zu each way", (uintmax_t)count, in->desc.max_side);
    if (!shape->columns && !shape->rows)
        return in->bytes % bytes
                   ? oc__refuse(
                         in,
                         "its %ju bytes are no whole number of %zu-bit samples. It is cut short, or needs " GIVE_SAMPLE
                         ".",
                         (uintmax_t)in->bytes, 8 * bytes)
                   : OC_OK;
    if (!shape->rows) shape->rows = (size_t)(count / shape->columns);
    if (!shape->columns) shape->columns = (size_t)(count / shape->rows);
    if ((double)shape->columns * (double)shape->rows * (double)bytes == (double)in->bytes) return OC_OK;
    return oc__refuse(in,
                      "its %ju bytes are not %zu x %zu samples of %zu bits. It is cut short, or its .hdr file, "
                      "--size (.columns and .rows) or --sample (.sample) is wrong.",
                      (uintmax_t)in->bytes, shape->columns, shape->rows, 8 * bytes);
}

oc_status oc__raw_guess(oc__source *in, oc__raw_shape *shape) {
    const bool sample_is_given = shape->sample;
    if (!sample_is_given) shape->sample = likeliest_sample(in, shape);
    oc_status status = check_length(in, shape);
    if (status) return status;

    evidence file = { fileno(in->file), (size_t)(in->bytes / oc__raw_layout(shape).bytes), *shape, false };
    if (!shape->byte_order) shape->byte_order = file.shape.byte_order = likeliest_order(&file);
    if (!sample_is_given && shape->sample == OC_RAW_UINT16 && shape->byte_order && looks_signed(&file))
        return oc__refuse(in, "its samples may be signed. Give --sample int16 or uint16 (.sample).");
    status = shape->columns ? OC_OK : guess_size(in, &file, shape);
    if (status || shape->byte_order) return status;
    return oc__refuse(in, "its samples do not show their byte order. Give --byte-order little or big (.byte_order)%s.",
                      sample_is_given || oc__raw_sample_by_extension(in->path) ? "" : ", or " GIVE_SAMPLE);
}
