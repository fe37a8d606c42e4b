#include "runtime/types.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    size_t size;
} scalars[16] = {
    [OC_CHAR] = { "char", 1 },     [OC_UCHAR] = { "uchar", 1 },   [OC_SHORT] = { "short", 2 },
    [OC_USHORT] = { "ushort", 2 }, [OC_INT] = { "int", 4 },       [OC_UINT] = { "uint", 4 },
    [OC_LONG] = { "long", 8 },     [OC_ULONG] = { "ulong", 8 },   [OC_HALF] = { "half", 2 },
    [OC_FLOAT] = { "float", 4 },   [OC_DOUBLE] = { "double", 8 },
};

static const struct {
    unsigned bits;
    size_t scalars;
    const char *prefix;
    const char *suffix;
} shapes[] = {
    { 0, 1, "", "" },     { 0x20, 2, "", "2" },    { 0x30, 4, "", "3" },         { 0x40, 4, "", "4" },
    { 0x80, 8, "", "8" }, { 0x100, 16, "", "16" }, { 0x230, 3, "packed ", "3" },
};

enum {
    SHAPE_COUNT = sizeof shapes / sizeof shapes[0]
};

static size_t shape_of(oc_type type) {
    size_t shape = 0;
    while (shape < SHAPE_COUNT && shapes[shape].bits != ((unsigned)type & ~0xfU)) shape++;
    return shape;
}

size_t oc_type_size(oc_type type) {
    size_t shape = shape_of(type);
    return shape < SHAPE_COUNT ? shapes[shape].scalars * scalars[oc__type_scalar(type)].size : 0;
}

oc_type_label oc_type_name(oc_type type) {
    oc_type_label label = { "another type" };
    size_t shape = shape_of(type);
    if (oc_type_size(type))
        snprintf(label.text, sizeof label.text, "%s%s%s", shapes[shape].prefix, scalars[oc__type_scalar(type)].name,
                 shapes[shape].suffix);
    return label;
}

oc_type oc__type_parse(const char *name) {
    if (strncmp(name, "atomic_", strlen("atomic_")) == 0) name += strlen("atomic_");
    for (unsigned scalar = OC_CHAR; scalar <= OC_DOUBLE; scalar++) {
        size_t length = strlen(scalars[scalar].name);
        if (strncmp(name, scalars[scalar].name, length) != 0) continue;
        for (size_t shape = 0; shape < SHAPE_COUNT; shape++)
            if (strcmp(name + length, shapes[shape].suffix) == 0) return (oc_type)(scalar | shapes[shape].bits);
    }
    return OC_TYPE_NONE;
}
