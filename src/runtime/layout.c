#include "runtime/layout.h"

#include "runtime/types.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FIELDS = 1024
};

typedef struct stored_layout {
    oc__link link;
    oc_layout layout;
    oc_field fields[]; /* Their names follow. */
} stored_layout;

static const char *name_of(const oc_layout *layout) {
    return layout->name ? layout->name : "";
}

static bool equal(const oc_layout *stored, const oc_layout *given) {
    if (stored->size != given->size || stored->field_count != given->field_count ||
        strcmp(stored->name, name_of(given)) != 0)
        return false;
    for (size_t i = 0; i < stored->field_count; i++) {
        const oc_field *a = &stored->fields[i];
        const oc_field *b = &given->fields[i];
        if (a->type != b->type || a->offset != b->offset || a->size != b->size || !b->name ||
            strcmp(a->name, b->name) != 0)
            return false;
    }
    return true;
}

/* The name goes into a generated kernel, so nothing but a member's name may pass. */
static bool is_member_name(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.[]";
    return name && *name && name[strspn(name, allowed)] == '\0';
}

static oc_status validate(const oc_layout *layout) {
    for (size_t i = 0; i < layout->field_count; i++) {
        const oc_field *field = &layout->fields[i];
        size_t element = oc_type_size(field->type);
        if (!is_member_name(field->name))
            return oc__error(OC_ERROR_INVALID, "field %zu of the layout has no member name; use OC_FIELD", i + 1);
        if (!element) return oc__error(OC_ERROR_INVALID, "the layout's field '%s' has no valid type", field->name);
        if (!field->size || field->size % element)
            return oc__error(OC_ERROR_INVALID,
                             "the layout's field '%s' is %zu bytes, but a %s is %zu. Give it the type that it has on "
                             "the host: three floats are OC_PACKED_FLOAT3.",
                             field->name, field->size, oc_type_name(field->type).text, element);
        if (field->offset > layout->size || field->size > layout->size - field->offset)
            return oc__error(OC_ERROR_INVALID, "the layout's field '%s' ends past the struct's %zu bytes", field->name,
                             layout->size);
    }
    return OC_OK;
}

static stored_layout *copy(const oc_layout *layout) {
    size_t count = layout->field_count;
    size_t name_size = strlen(name_of(layout)) + 1;
    size_t bytes = sizeof(stored_layout) + count * sizeof(oc_field) + name_size;
    for (size_t i = 0; i < count; i++) bytes += strlen(layout->fields[i].name) + 1;
    stored_layout *stored = malloc(bytes);
    if (!stored) return NULL;
    char *names = (char *)&stored->fields[count];
    stored->layout = (oc_layout){ layout->size, stored->fields, count, memcpy(names, name_of(layout), name_size) };
    names += name_size;
    for (size_t i = 0; i < count; i++) {
        size_t size = strlen(layout->fields[i].name) + 1;
        stored->fields[i] = layout->fields[i];
        stored->fields[i].name = memcpy(names, layout->fields[i].name, size);
        names += size;
    }
    return stored;
}

oc_status oc__layout_intern(oc_env *env, const oc_layout *layout, const oc_layout **interned) {
    if (!layout || !layout->fields || !layout->field_count || layout->field_count > MAX_FIELDS)
        return oc__error(OC_ERROR_INVALID, "a layout needs 1 to %d fields; use OC_LAYOUT", MAX_FIELDS);
    OC__EACH(stored_layout, stored, &env->layouts) {
        *interned = &stored->layout;
        if (equal(&stored->layout, layout)) return OC_OK;
    }
    oc_status status = validate(layout);
    if (status) return status;
    stored_layout *stored = copy(layout);
    if (!stored) return oc__error_memory();
    oc__list_append(&env->layouts, &stored->link);
    *interned = &stored->layout;
    return OC_OK;
}

void oc__layouts_free(oc_env *env) {
    OC__EACH(stored_layout, stored, &env->layouts) free(stored);
}

void oc__layout_describe(const oc_layout *layout, oc__text *text) {
    oc__text_print(text, "%zu bytes {", layout->size);
    for (size_t i = 0; i < layout->field_count; i++) {
        const oc_field *field = &layout->fields[i];
        oc__text_print(text, " %s: %s, %zu bytes at %zu;", field->name, oc_type_name(field->type).text, field->size,
                       field->offset);
    }
    oc__text_print(text, " }");
}
