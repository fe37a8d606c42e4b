/* An ESRI ASCII grid: pairs of a key and a number, then the samples, north row first. All white space is alike. */
#include "decimal.h"
#include "paths.h"
#include "samples.h"
#include "source.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef enum key {
    COLUMNS,
    ROWS,
    X_CORNER,
    Y_CORNER,
    X_CENTRE,
    Y_CENTRE,
    CELL,
    CELL_X,
    CELL_Y,
    NODATA,
    KEY_COUNT
} key;

static const char *const key_names[KEY_COUNT] = { "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                                  "yllcenter", "cellsize", "dx",        "dy",        "nodata_value" };

typedef struct header {
    bool has[KEY_COUNT];
    double value[KEY_COUNT];
} header;

typedef struct scanner {
    FILE *file;
    char word[400]; /* Room for the largest double without an exponent, which some programs write as NODATA. */
    size_t length;  /* 0 at the end of the file. */
    size_t line, next_line;
    size_t line_of_comma;  /* The first with a number such as 1,234. */
    bool comma_is_decimal; /* Some number, such as 1,5, can be read in no other way. */
} scanner;

/* With DOS's end-of-file mark. */
static bool is_blank(int character) {
    return character == ' ' || (character >= '\t' && character <= '\r') || character == 0x1a;
}

static void next_word(scanner *text) {
    int character;
    while (is_blank(character = getc_unlocked(text->file))) text->next_line += character == '\n';
    text->line = text->next_line;
    size_t length = 0;
    for (; character != EOF && !is_blank(character); character = getc_unlocked(text->file)) {
        /* A word that is cut off must not pass as a number. */
        const bool is_last = length + 2 == sizeof text->word;
        text->word[length++] = (char)(is_last || character < ' ' ? '?' : character);
        if (is_last) break;
    }
    text->next_line += character == '\n';
    text->word[length] = '\0';
    text->length = length;
}

/* ArcGIS writes a decimal comma in locales that have one. */
static bool read_number(scanner *text, double *number) {
    if (oc__read_decimal(text->word, number)) return true;
    char *end = NULL;
    *number = strtod(text->word, &end);
    if (*end == ',' && isdigit((unsigned char)end[1])) {
        char *comma = end;
        *comma = '.';
        *number = strtod(text->word, &end);
        *comma = ',';
        if (end - comma != 4 || fabs(*number) < 1 || fabs(*number) >= 1000) text->comma_is_decimal = true;
        if (!text->line_of_comma) text->line_of_comma = text->line;
    }
    return text->length && !*end;
}

static key find_key(const char *word, size_t length) {
    key found = 0;
    while (found < KEY_COUNT &&
           (strlen(key_names[found]) != length || strncasecmp(word, key_names[found], length) != 0))
        found++;
    return found;
}

bool oc__looks_like_ascii_grid(const char *start) {
    static const char blanks[] = " \t\r\n";
    start += strspn(start, BYTE_ORDER_MARK);
    start += strspn(start, blanks);
    const size_t length = strcspn(start, blanks);
    /* Two letters could be a RAW file's first sample. */
    return length > 2 && find_key(start, length) < KEY_COUNT;
}

/* Leaves the scanner on the first sample. */
static oc_status read_header(oc__source *in, scanner *text, header *keys) {
    for (next_word(text); text->length; next_word(text)) {
        const size_t mark = strspn(text->word, BYTE_ORDER_MARK);
        if (mark == text->length) continue;
        double number;
        const key found = find_key(text->word + mark, text->length - mark);
        if (found == KEY_COUNT && read_number(text, &number)) break;
        if (found == KEY_COUNT)
            return oc__refuse(in, "line %zu: \"%.40s\" is no key of an ESRI ASCII grid, and no number", text->line,
                              text->word);
        if (keys->has[found]) return oc__refuse(in, "line %zu: %s comes twice", text->line, key_names[found]);
        next_word(text);
        if (!read_number(text, &keys->value[found]) || (found != NODATA && !isfinite(keys->value[found])))
            return oc__refuse(in, "line %zu: %s needs a number, not \"%.40s\"", text->line, key_names[found],
                              text->word);
        keys->has[found] = true;
    }
    if (!keys->has[COLUMNS] || !keys->has[ROWS]) return oc__refuse(in, "its header lacks ncols or nrows");
    in->has_nodata = keys->has[NODATA];
    in->nodata = keys->value[NODATA];
    return oc__source_set_size(in, keys->value[COLUMNS], keys->value[ROWS]);
}

static void read_projection(oc__source *in) {
    char text[OC__MAX_WKT];
    if (!oc__sidecar_read(in->path, true, ".prj", text, sizeof text) &&
        !oc__sidecar_read(in->path, true, ".PRJ", text, sizeof text))
        return;
    oc__note_wkt_units(in, text);
    if (in->map->place && strchr(text, '['))
        oc__geokeys_from_wkt(&in->map->place->keys, text + strspn(text, BYTE_ORDER_MARK));
}

static oc_status place_grid(oc__source *in, const header *keys) {
    if (!keys->has[CELL] && !keys->has[CELL_X] && !keys->has[CELL_Y]) return OC_OK;
    const double cell_x = keys->value[keys->has[CELL_X] ? CELL_X : CELL];
    const double cell_y = keys->value[keys->has[CELL_Y] ? CELL_Y : CELL];
    if (cell_x <= 0 || cell_y <= 0) return oc__refuse(in, "its cell size, %g x %g, is not positive", cell_x, cell_y);
    const double west = keys->has[X_CENTRE] ? keys->value[X_CENTRE] - cell_x / 2 : keys->value[X_CORNER];
    const double south = keys->has[Y_CENTRE] ? keys->value[Y_CENTRE] - cell_y / 2 : keys->value[Y_CORNER];
    oc_status status = oc__source_place(in, west, south + cell_y * (double)in->map->rows, cell_x, cell_y);
    if (!status) read_projection(in);
    return status;
}

static oc_status read_samples(oc__source *in, scanner *text) {
    const oc_heightmap *map = in->map;
    const size_t count = map->columns * map->rows;
    for (size_t i = 0; i < count; i++, next_word(text)) {
        double number;
        if (ferror(in->file)) return oc__refuse(in, "%s", strerror(errno));
        if (!text->length) return oc__refuse(in, "it is cut short, after %zu of %zu samples", i, count);
        if (!read_number(text, &number))
            return oc__refuse(in, "line %zu: \"%.40s\" is not a number", text->line, text->word);
        map->heights[i] = oc__narrow_height(number);
    }
    if (text->length)
        return oc__refuse(in, "line %zu: \"%.40s\" comes after the last of its %zu x %zu samples", text->line,
                          text->word, map->columns, map->rows);
    if (text->line_of_comma && !text->comma_is_decimal)
        return oc__refuse(in, "line %zu: a comma could mark decimals or thousands. Write decimal points.",
                          text->line_of_comma);
    return OC_OK;
}

oc_status oc__read_ascii_grid(oc__source *in) {
    scanner text = { .file = in->file, .next_line = 1 };
    header keys = { 0 };
    oc_status status = read_header(in, &text, &keys);
    if (status) return status;
    if (in->bytes / 2 < in->map->columns * in->map->rows)
        return oc__refuse(in, "it is cut short: %ju bytes cannot hold %zu x %zu samples", (uintmax_t)in->bytes,
                          in->map->columns, in->map->rows);
    status = place_grid(in, &keys);
    if (!status) status = oc__source_allocate(in);
    return status ? status : read_samples(in, &text);
}
