/* Stored numbers to floats and back, for every binary format. */
#ifndef OCIUS_TERRAIN_IO_SAMPLES_H
#define OCIUS_TERRAIN_IO_SAMPLES_H

#include <ocius/base.h>

/* No height is as large. Programs mark voids with the ends of the float range, and do not always say so. */
#define OC__HEIGHT_LIMIT 1e30F

typedef enum oc__sample_kind {
    OC__UNSIGNED,
    OC__SIGNED,
    OC__REAL
} oc__sample_kind;

typedef struct oc__pixel_layout {
    oc__sample_kind kind;
    size_t bytes; /* Of one sample: 1, 2, 4 or 8. */
    bool big_endian;
    size_t channels;
    size_t colours; /* The height is the mean of this many channels. */
    bool has_alpha; /* In the last channel, where 0 marks a void. */
} oc__pixel_layout;

bool oc__host_is_big_endian(void);

/* 255, 65535 and so on; 1 for floats. */
double oc__top_sample(const oc__pixel_layout *layout);

/* NaN if it is past the limit. */
float oc__narrow_height(double value);

void oc__pixels_decode(const oc__pixel_layout *layout, const unsigned char *pixels, size_t count, float *heights);

/* Reorders words of `bytes` each, in place, from the host's order to the one named, or back. */
void oc__words_reorder(void *words, size_t count, size_t bytes, bool big_endian);

#endif
