#include "samples.h"

#include <math.h>
#include <string.h>

bool oc__host_is_big_endian(void) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 0;
}

double oc__top_sample(const oc__pixel_layout *layout) {
    return layout->kind == OC__REAL ? 1 : ldexp(1, 8 * (int)layout->bytes - (layout->kind == OC__SIGNED)) - 1;
}

float oc__narrow_height(double value) {
    return fabs(value) < (double)OC__HEIGHT_LIMIT ? (float)value : NAN;
}

static inline double sample_at(const unsigned char *at, oc__sample_kind kind, size_t bytes, bool big_endian) {
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes; i++) bits = bits << 8 | at[big_endian ? i : bytes - 1 - i];
    if (kind == OC__REAL && bytes == sizeof(float))
        return (double)(union {
                   uint32_t bits;
                   float real;
               }){ (uint32_t)bits }
            .real;
    if (kind == OC__REAL)
        return (union {
                   uint64_t bits;
                   double real;
               }){ bits }
            .real;
    bool is_negative = kind == OC__SIGNED && at[big_endian ? 0 : bytes - 1] & 0x80;
    for (size_t i = bytes; is_negative && i < sizeof bits; i++) bits |= (uint64_t)0xff << 8 * i;
    return is_negative ? -(double)(~bits + 1) : (double)bits;
}

static float pixel_at(const oc__pixel_layout *layout, const unsigned char *pixel) {
    const unsigned char *alpha = pixel + (layout->channels - 1) * layout->bytes;
    if (layout->has_alpha && sample_at(alpha, layout->kind, layout->bytes, layout->big_endian) == 0) return NAN;
    double sum = 0;
    for (size_t channel = 0; channel < layout->colours; channel++)
        sum += sample_at(pixel + channel * layout->bytes, layout->kind, layout->bytes, layout->big_endian);
    return oc__narrow_height(sum / (double)layout->colours);
}

static void decode_16_bits(const oc__pixel_layout *layout, const unsigned char *pixels, size_t count, float *heights) {
    const size_t high = !layout->big_endian;
    const int sign = layout->kind == OC__SIGNED ? 0x8000 : 0;
    for (size_t i = 0; i < count; i++)
        heights[i] = (float)(((pixels[2 * i + high] << 8 | pixels[2 * i + 1 - high]) ^ sign) - sign);
}

void oc__pixels_decode(const oc__pixel_layout *layout, const unsigned char *pixels, size_t count, float *heights) {
    /* Nearly every large file is one of the first two. */
    if (layout->channels == 1 && layout->bytes == 2) {
        decode_16_bits(layout, pixels, count, heights);
    } else if (layout->channels == 1 && layout->kind == OC__REAL && layout->bytes == sizeof(float)) {
        memcpy(heights, pixels, count * sizeof(float));
        oc__words_reorder(heights, count, sizeof(float), layout->big_endian);
    } else {
        for (size_t i = 0; i < count; i++) heights[i] = pixel_at(layout, pixels + i * layout->channels * layout->bytes);
    }
}

void oc__words_reorder(void *words, size_t count, size_t bytes, bool big_endian) {
    if (big_endian == oc__host_is_big_endian()) return;
    for (unsigned char *word = words; count--; word += bytes) {
        for (size_t i = 0; i < bytes / 2; i++) {
            unsigned char first = word[i];
            word[i] = word[bytes - 1 - i];
            word[bytes - 1 - i] = first;
        }
    }
}
