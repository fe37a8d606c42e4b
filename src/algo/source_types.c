/* Declaring structs and zips in OpenCL C. A struct is packed and padded to the host's layout, so the two cannot differ.
 */
#include "algo/source.h"

#include <stdio.h>
#include <string.h>

static size_t find(const oc__writer *writer, oc__element element) {
    size_t at = 0;
    while (at < writer->declared_count && !oc__elements_match(writer->declared[at], element)) at++;
    return at;
}

oc_type_label oc__declared_name(const oc__writer *writer, oc__element element) {
    oc_type_label label = oc_type_name(element.type);
    if (!element.type) snprintf(label.text, sizeof label.text, "oc_type_%u", (unsigned)find(writer, element));
    return label;
}

/* What has no field keeps its bytes when the struct is copied. */
static void pad(oc__writer *writer, size_t *at, size_t end) {
    if (*at >= end) return;
    bool in_words = (*at | end) % 4 == 0;
    oc__write(writer, " %s oc_gap_%zu[%zu];", in_words ? "uint" : "uchar", *at, (end - *at) / (in_words ? 4 : 1));
    *at = end;
}

/* A field within an array of structs, or over another one, stays nameless. */
static const oc_field *next_field(const oc_layout *layout, size_t at) {
    const oc_field *next = NULL;
    for (const oc_field *field = layout->fields; field < layout->fields + layout->field_count; field++)
        if (field->offset >= at && !strchr(field->name, '[') && (!next || field->offset < next->offset)) next = field;
    return next;
}

static void write_name(oc__writer *writer, const char *name, size_t length) {
    static const char reserved[] = "global local constant private generic kernel pipe half uchar ushort uint ulong";
    char word[16] = "";
    if (length < sizeof word) memcpy(word, name, length);
    oc__write(writer, " %.*s%s", (int)length, name, word[0] && oc__has_word(reserved, word) ? "_" : "");
}

/* A gap after it is hidden in a union with it, so that a { list } still gives the fields in turn. */
static void write_field(oc__writer *writer, const oc_layout *layout, const oc_field *field, const char *name,
                        size_t *at) {
    oc_type type = oc__type_is_packed(field->type) ? oc__type_scalar(field->type) : field->type;
    if (oc__type_scalar(type) == OC_HALF) type = (oc_type)(type - OC_HALF + OC_USHORT);
    size_t end = *at + oc__most(field->size, 1);
    const oc_field *next = next_field(layout, end);
    bool has_gap = next && next->offset > end;
    oc__write(writer, "%s %s", has_gap ? " union __attribute__((packed)) {" : "", oc_type_name(type).text);
    write_name(writer, name, strlen(name));
    if (field->size != oc_type_size(type)) oc__write(writer, "[%zu]", field->size / oc__most(oc_type_size(type), 1));
    if (has_gap) {
        oc__write(writer, ";");
        pad(writer, at, next->offset);
        oc__write(writer, " }");
    } else {
        *at = end;
    }
}

/* Those from `*at` on whose names start as the first `depth` characters of `path` do. */
static void write_fields(oc__writer *writer, const oc_layout *layout, const char *path, size_t depth, size_t *at) {
    for (const oc_field *field = next_field(layout, *at); field && strncmp(field->name, path, depth) == 0;
         field = next_field(layout, *at)) {
        const char *name = field->name + depth;
        size_t length = strcspn(name, ".");
        pad(writer, at, field->offset);
        if (name[length]) {
            oc__write(writer, " struct __attribute__((packed)) {");
            write_fields(writer, layout, field->name, depth + length + 1, at);
            oc__write(writer, " }");
            write_name(writer, name, length);
        } else {
            write_field(writer, layout, field, name, at);
        }
        oc__write(writer, ";");
    }
}

/* "particle" for "struct particle" or "game::particle". */
static const char *own_name(const oc_layout *layout) {
    const char *name = layout->name ? layout->name : "";
    for (const char *at = name; *at; at++)
        if (*at == ' ' || *at == ':') name = at + 1;
    const char *rest = name;
    return oc__next_name(&rest).length == strlen(name) ? name : "";
}

/* The name, if the user's code wants it and it is not taken. It is left out else, since OpenCL C may have a use for it.
 */
static const char *wanted_name(const oc__writer *writer, const oc_layout *layout) {
    const char *name = own_name(layout);
    char mark[128];
    snprintf(mark, sizeof mark, "OC_DECLARED_%.100s\n", name);
    bool is_wanted = oc__code_mentions(writer->job, name) || oc__code_mentions(writer->job, "include");
    return is_wanted && !strstr(oc__text_string(&writer->text), mark) ? name : "";
}

static void declare_struct(oc__writer *writer, oc__element element, const char *name) {
    size_t at = 0;
    oc__write(writer, "typedef struct __attribute__((packed, aligned(%zu))) %s {", element.alignment, name);
    write_fields(writer, element.layout, "", 0, &at);
    pad(writer, &at, element.size);
    oc__write(writer, " } oc_type_%zu;\n", writer->declared_count);
}

static void declare_zip(oc__writer *writer, const oc__node *zip) {
    oc__write(writer, "typedef struct {");
    for (size_t i = 0; i < zip->child_count; i++)
        oc__write(writer, " %s s%zu;", oc__declared_name(writer, zip->children[i]->element).text, i);
    oc__write(writer, " } oc_type_%zu;\n", writer->declared_count);
}

void oc__declare(oc__writer *writer, oc__element element) {
    if (!element.layout && !element.zip) return;
    for (size_t i = 0; element.zip && i < element.zip->child_count; i++)
        oc__declare(writer, element.zip->children[i]->element);
    const char *name = element.layout ? wanted_name(writer, element.layout) : "";
    if (find(writer, element) == writer->declared_count) {
        if (element.layout)
            declare_struct(writer, element, name);
        else
            declare_zip(writer, element.zip);
        writer->declared[writer->declared_count++] = element;
    }
    if (*name)
        oc__write(writer, "typedef %s %s;\n#define OC_DECLARED_%s\n", oc__declared_name(writer, element).text, name,
                  name);
}

static void compare_field(oc__writer *writer, const oc_field *field, const char *path) {
    oc_type scalar = oc__type_scalar(field->type) == OC_HALF ? OC_USHORT : oc__type_scalar(field->type);
    size_t each = oc_type_size(field->type);
    /* A 3-vector ends in padding. */
    for (size_t at = 0; each && at < field->size; at += each)
        oc__write(writer, " OC_COMPARE_FIELD(%s, %s, %zu, %u)", oc_type_name(scalar).text, path, field->offset + at,
                  oc__type_lanes(field->type));
}

static void compare(oc__writer *writer, oc__element element, const char *path) {
    if (element.type)
        oc__write(writer, " same &= %s(a%s == b%s);", oc__element_is_scalar(element) ? "" : "all", path, path);
    for (size_t i = 0; element.layout && i < element.layout->field_count; i++)
        compare_field(writer, &element.layout->fields[i], path);
    for (size_t i = 0; element.zip && i < element.zip->child_count; i++) {
        char member[4 * OC_MAX_VIEW_PARTS];
        snprintf(member, sizeof member, "%s.s%zu", path, i);
        compare(writer, element.zip->children[i]->element, member);
    }
}

void oc__write_equality(oc__writer *writer, const oc__node *node) {
    oc__write(writer, "OC_BINARY(oc_%u) { bool same = true;", oc__number_in(writer, node));
    compare(writer, node->operand, "");
    oc__write(writer, " return same; }\n");
}
