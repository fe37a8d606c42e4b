/*
 * Stretches a membrane over each void. Smoothing alone would need as many sweeps as the square of the void's width, so
 * the first guess comes from a grid of half the size, filled in the same way. Each value is a weighted mean of others,
 * so none is a pit or a spike.
 */
#include "source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LEVELS = 17,
    /* A coarse cell on a void's rim first sees only its valid side. Later rounds give it the filled side too. */
    ROUNDS = 4,
    SWEEPS = 6
};

typedef struct level {
    size_t columns, rows;
    float *heights;
    unsigned char *is_void;
} level;

static size_t before(size_t index) {
    return index ? index - 1 : 0;
}

static size_t after(size_t index, size_t count) {
    return index + 1 < count ? index + 1 : index;
}

/* Voids that lie side by side in a row. */
typedef struct span {
    size_t y, start, end;
} span;

static size_t find_in_row(const level *grid, size_t y, size_t from, bool is_void) {
    const unsigned char *row = grid->is_void + y * grid->columns;
    const unsigned char *found = memchr(row + from, is_void, grid->columns - from);
    return found ? (size_t)(found - row) : grid->columns;
}

/* Start with a span of zeros. False after the last. */
static bool next_span(const level *grid, span *at) {
    for (; at->y < grid->rows; at->y++, at->end = 0) {
        at->start = find_in_row(grid, at->y, at->end, true);
        at->end = find_in_row(grid, at->y, at->start, false);
        if (at->start < at->end) return true;
    }
    return false;
}

/* Each coarse cell is the mean of those of its four that have a value yet. */
static void shrink(const level *fine, const level *coarse) {
    for (size_t y = 0; y < coarse->rows; y++) {
        const float *upper = fine->heights + 2 * y * fine->columns;
        const float *lower = fine->heights + after(2 * y, fine->rows) * fine->columns;
        for (size_t x = 0; x < coarse->columns; x++) {
            const size_t right = after(2 * x, fine->columns);
            const float parts[] = { upper[2 * x], upper[right], lower[2 * x], lower[right] };
            float sum = 0, count = 0;
            for (size_t i = 0; i < 4; i++) {
                if (isnan(parts[i])) continue;
                sum += parts[i];
                count++;
            }
            coarse->heights[y * coarse->columns + x] = count > 0 ? sum / count : NAN;
        }
    }
}

static void interpolate_voids(const level *fine, const level *coarse) {
    for (span at = { 0 }; next_span(fine, &at);) {
        const size_t y = at.y;
        const float *near = coarse->heights + y / 2 * coarse->columns;
        const float *far = coarse->heights + (y % 2 ? after(y / 2, coarse->rows) : before(y / 2)) * coarse->columns;
        for (size_t x = at.start; x < at.end; x++) {
            const size_t side = x % 2 ? after(x / 2, coarse->columns) : before(x / 2);
            fine->heights[y * fine->columns + x] = (9 * near[x / 2] + 3 * (near[side] + far[x / 2]) + far[side]) / 16;
        }
    }
}

static void smooth_voids(const level *grid) {
    for (span at = { 0 }; next_span(grid, &at);) {
        float *row = grid->heights + at.y * grid->columns;
        const float *above = grid->heights + before(at.y) * grid->columns;
        const float *below = grid->heights + after(at.y, grid->rows) * grid->columns;
        /* Every other one, and then the rest, so that no sum waits for the one before it. */
        for (size_t first = at.start; first < at.start + 2; first++)
            for (size_t x = first; x < at.end; x += 2)
                row[x] = (above[x] + below[x] + row[after(x, grid->columns)] + row[before(x)]) / 4;
    }
}

/* Returns whether there are any. */
static bool mark_voids(const level *grid) {
    const size_t count = grid->columns * grid->rows;
    for (size_t i = 0; i < count; i++) grid->is_void[i] = (bool)isnan(grid->heights[i]);
    return memchr(grid->is_void, 1, count);
}

/* Adds levels until one has no void. Returns that one's index, or 0 if memory ran out. */
static size_t build_levels(level *levels) {
    for (size_t top = 0; top + 1 < MAX_LEVELS; top++) {
        level *fine = &levels[top], *coarse = fine + 1;
        fine->is_void = malloc(fine->columns * fine->rows);
        if (!fine->is_void) return 0;
        if (!mark_voids(fine)) return top;
        *coarse = (level){ .columns = (fine->columns + 1) / 2, .rows = (fine->rows + 1) / 2 };
        coarse->heights = calloc(coarse->columns * coarse->rows, sizeof(float));
        if (!coarse->heights) return 0;
        shrink(fine, coarse);
    }
    return 0;
}

/* Rounding can carry a mean just past the values that it came from. */
static void clamp_voids(const level *grid, float min, float max) {
    for (span at = { 0 }; next_span(grid, &at);) {
        float *row = grid->heights + at.y * grid->columns;
        for (size_t x = at.start; x < at.end; x++) row[x] = row[x] < min ? min : row[x] > max ? max : row[x];
    }
}

bool oc__fill_voids(oc_heightmap *map) {
    level levels[MAX_LEVELS] = { { map->columns, map->rows, map->heights, NULL } };
    const size_t top = build_levels(levels);
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; round && i < top; i++) shrink(&levels[i], &levels[i + 1]);
        for (size_t i = top; i-- > 0;) {
            interpolate_voids(&levels[i], &levels[i + 1]);
            for (int sweep = 0; sweep < SWEEPS; sweep++) smooth_voids(&levels[i]);
        }
    }
    if (top) clamp_voids(&levels[0], map->min, map->max);
    for (size_t i = 0; i < MAX_LEVELS; i++) {
        if (i) free(levels[i].heights);
        free(levels[i].is_void);
    }
    return top > 0;
}
