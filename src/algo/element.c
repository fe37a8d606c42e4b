#include "algo/node.h"

#include <stdio.h>
#include <string.h>

oc__element oc__element_of(oc_type type) {
    size_t size = oc_type_size(oc__type_unpacked(type));
    return (oc__element){ .type = oc__type_unpacked(type), .size = size, .alignment = size };
}

oc__element oc__element_of_struct(const oc_layout *layout) {
    return (oc__element){ .layout = layout, .size = layout->size, .alignment = oc__power_in(layout->size, 16) };
}

oc__element oc__element_of_zip(const oc__node *zip) {
    oc__element element = { .zip = zip, .alignment = 1 };
    for (size_t i = 0; i < zip->child_count; i++) {
        oc__element member = zip->children[i]->element;
        element.size = oc__parts(element.size, member.alignment) * member.alignment + member.size;
        element.alignment = oc__most(element.alignment, member.alignment);
    }
    element.size = oc__parts(element.size, element.alignment) * element.alignment;
    return element;
}

static bool layouts_match(const oc_layout *a, const oc_layout *b) {
    if (a == b) return true;
    if (a->size != b->size || a->field_count != b->field_count) return false;
    for (size_t i = 0; i < a->field_count; i++) {
        const oc_field *x = &a->fields[i];
        const oc_field *y = &b->fields[i];
        if (x->type != y->type || x->offset != y->offset || x->size != y->size || strcmp(x->name, y->name) != 0)
            return false;
    }
    return true;
}

bool oc__elements_match(oc__element a, oc__element b) {
    if (a.layout && b.layout) return layouts_match(a.layout, b.layout);
    if (!a.zip || !b.zip) return a.type && a.type == b.type;
    bool match = a.zip->child_count == b.zip->child_count;
    for (size_t i = 0; match && i < a.zip->child_count; i++)
        match = oc__elements_match(a.zip->children[i]->element, b.zip->children[i]->element);
    return match;
}

bool oc__element_has(oc__element element, oc_type scalar) {
    bool has = oc__type_scalar(element.type) == scalar;
    for (size_t i = 0; element.layout && i < element.layout->field_count; i++)
        has |= oc__type_scalar(element.layout->fields[i].type) == scalar;
    for (size_t i = 0; element.zip && i < element.zip->child_count; i++)
        has |= oc__element_has(element.zip->children[i]->element, scalar);
    return has;
}

void oc__element_identify(oc__element element, oc__text *key) {
    const oc_layout *layout = element.layout;
    const size_t counts[] = { element.type, element.size, layout ? layout->field_count : 0,
                              element.zip ? element.zip->child_count : 0 };
    oc__text_append(key, counts, sizeof counts);
    if (layout) oc__key_string(key, layout->name);
    for (size_t i = 0; layout && i < layout->field_count; i++) {
        const oc_field *field = &layout->fields[i];
        oc__text_append(key, (const size_t[]){ field->type, field->offset, field->size }, 3 * sizeof(size_t));
        oc__key_string(key, field->name);
    }
    for (size_t i = 0; i < counts[3]; i++) oc__element_identify(element.zip->children[i]->element, key);
}

void oc__key_string(oc__text *key, const char *string) {
    oc__text_append(key, string ? string : "", string ? strlen(string) + 1 : 1);
}

oc_type_label oc__element_name(oc__element element) {
    oc_type_label label = oc_type_name(element.type);
    const char *name = element.layout ? element.layout->name : NULL;
    if (element.layout) snprintf(label.text, sizeof label.text, "%s", name && *name ? name : "a struct");
    if (element.zip) snprintf(label.text, sizeof label.text, "a zip of %u", element.zip->child_count);
    return label;
}
