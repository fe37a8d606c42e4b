#include "terrain/values.h"

#include <ocius/terrain_io.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end;
}

/* One number stands for both. The text is split first, or strtod() would take 0x10 for sixteen. */
static bool read_pair(const char *text, const char *separators, double pair[2]) {
    const size_t length = strcspn(text, separators);
    char *first = allocated(strndup(text, length));
    const bool is_pair = read_number(first, &pair[0]) && read_number(text[length] ? text + length + 1 : text, &pair[1]);
    free(first);
    return is_pair;
}

static bool is_count(double number, size_t least, size_t most) {
    return number >= (double)least && number <= (double)most && number == (double)(size_t)number;
}

size_t count_value(const command *self, const char *option, const char *text, size_t least, size_t most) {
    double number;
    if (!read_number(text, &number) || !is_count(number, least, most))
        exit_with_usage_error(self, "%s needs a whole number from %zu to %zu, not \"%s\"", option, least, most, text);
    return (size_t)number;
}

double number_value(const command *self, const char *option, const char *text) {
    double number;
    if (!read_number(text, &number)) exit_with_usage_error(self, "%s needs a number, not \"%s\"", option, text);
    return number;
}

void size_value(const command *self, const char *option, const char *text, size_t *columns, size_t *rows) {
    double pair[2];
    if (!read_pair(text, "xX", pair) || !is_count(pair[0], 1, OC_HEIGHTMAP_MAX_SIDE) ||
        !is_count(pair[1], 1, OC_HEIGHTMAP_MAX_SIDE))
        exit_with_usage_error(self, "%s needs WxH or one number, up to %d, not \"%s\"", option, OC_HEIGHTMAP_MAX_SIDE,
                              text);
    *columns = (size_t)pair[0];
    *rows = (size_t)pair[1];
}

static bool is_cell(double number) {
    return number > 1e-15 && number < 1e15;
}

void cell_value(const command *self, const char *option, const char *text, float *cell_x, float *cell_z) {
    double pair[2];
    if (!read_pair(text, "xX", pair) || !is_cell(pair[0]) || !is_cell(pair[1]))
        exit_with_usage_error(self, "%s needs a positive number, or two as in 20x30, not \"%s\"", option, text);
    *cell_x = (float)pair[0];
    *cell_z = (float)pair[1];
}

void range_value(const command *self, const char *option, const char *text, double *low, double *high) {
    double pair[2];
    if (!read_pair(text, ":", pair) || !isfinite(pair[1] - pair[0]) || pair[0] >= pair[1])
        exit_with_usage_error(self, "%s needs LOW:HIGH, with LOW below HIGH, not \"%s\"", option, text);
    *low = pair[0];
    *high = pair[1];
}

int word_value(const command *self, const char *option, const char *text, const char *words) {
    const char *word = words;
    for (int position = 1; *word; position++) {
        const size_t length = strcspn(word, ",");
        if (strlen(text) == length && strncmp(text, word, length) == 0) return position;
        word += length + strspn(word + length, ", ");
    }
    exit_with_usage_error(self, "%s needs one of %s, not \"%s\"", option, words, text);
}

float float_value(const command *self, const char *option, const char *text, double least, double most) {
    double value = number_value(self, option, text);
    if (!(value >= least && value <= most))
        exit_with_usage_error(self, "%s must be from %g to %g, not %s", option, least, most, text);
    return (float)value;
}
