/*
 * A change is found by expanding the source again and comparing its hash. Unlike modification times, that sees a save
 * by rename, two saves in one tick, and an include that has appeared.
 */
#include "program/reload.h"

#include "program/probe.h"

#include <stdlib.h>
#include <string.h>

typedef struct oc__origin {
    oc__link link;
    size_t kernels;
    oc__hash identity;
    oc__text strings;
    oc_kernel_desc desc; /* Without a name. */
    oc__hash tried;      /* The source that was last read, or why it could not be. */
    oc__failure failure; /* What was wrong with that one, if anything. */
    oc_header headers[];
} oc__origin;

static oc__hash identity_of(const oc_kernel_desc *desc) {
    const char *parts[] = { desc->path, desc->source, desc->options };
    oc__hash hash = { 0 };
    for (size_t i = 0; i < OC__LENGTH(parts); i++)
        hash = oc__hash_add(oc__hash_add(hash, parts[i] ? "+" : "-"), parts[i] ? parts[i] : "");
    for (size_t i = 0; i < desc->header_count; i++)
        hash = oc__hash_add(oc__hash_add(hash, desc->headers[i].name), desc->headers[i].source);
    return hash;
}

/* Two passes: the first copies the strings, and the second, once they have stopped moving, points to them. */
static void copy_string(oc__origin *origin, const char **string, size_t *at) {
    if (!*string) return;
    size_t size = strlen(*string) + 1;
    if (at) {
        *string = origin->strings.bytes + *at;
        *at += size;
    } else {
        oc__text_append(&origin->strings, *string, size);
    }
}

static void copy_strings(oc__origin *origin, size_t *at) {
    copy_string(origin, &origin->desc.path, at);
    copy_string(origin, &origin->desc.source, at);
    copy_string(origin, &origin->desc.options, at);
    for (size_t i = 0; i < origin->desc.header_count; i++) {
        copy_string(origin, &origin->headers[i].name, at);
        copy_string(origin, &origin->headers[i].source, at);
    }
}

static oc__origin *new_origin(const oc_kernel_desc *desc) {
    oc__origin *origin = calloc(1, sizeof *origin + desc->header_count * sizeof(oc_header));
    if (!origin) return NULL;
    origin->desc = *desc;
    origin->desc.name = NULL;
    origin->desc.headers = origin->headers;
    for (size_t i = 0; i < desc->header_count; i++) origin->headers[i] = desc->headers[i];
    copy_strings(origin, NULL);
    if (origin->strings.failed) {
        oc__text_free(&origin->strings);
        free(origin);
        return NULL;
    }
    copy_strings(origin, &(size_t){ 0 });
    return origin;
}

oc_status oc__origin_keep(oc_kernel *kernel, const oc_kernel_desc *desc) {
    if (desc->source && !kernel->own.program->source.reads_files) return OC_OK;
    oc__link *origins = &kernel->env->programs->origins;
    oc__hash identity = identity_of(desc);
    OC__EACH(oc__origin, origin, origins) {
        if (oc__hash_equal(origin->identity, identity)) kernel->origin = origin;
    }
    if (!kernel->origin) {
        kernel->origin = new_origin(desc);
        if (!kernel->origin) return oc__error_memory();
        kernel->origin->identity = identity;
        kernel->origin->tried = kernel->own.program->key;
        oc__list_append(origins, &kernel->origin->link);
    }
    /* Its kernels may now be of two versions. */
    if (!oc__hash_equal(kernel->origin->tried, kernel->own.program->key)) kernel->origin->tried = (oc__hash){ 0 };
    kernel->origin->kernels++;
    return OC_OK;
}

void oc__origin_release(oc__origin *origin) {
    if (!origin) return;
    /* The kernel that goes may be the one that the edit did not fit. */
    if (origin->failure.status) origin->tried = (oc__hash){ 0 };
    if (--origin->kernels) return;
    oc__list_remove(&origin->link);
    oc__text_free(&origin->strings);
    free(origin);
}

static bool is_named_alike(const oc__entry *old, size_t old_index, const oc__entry *fresh, size_t fresh_index) {
    return strcmp(oc__signatures_string(&old->program->signatures, old->parameters[old_index].name),
                  oc__signatures_string(&fresh->program->signatures, fresh->parameters[fresh_index].name)) == 0;
}

/* A parameter may get a new name, but not another's. */
static bool takes_the_same(const oc__entry *old, const oc__entry *fresh) {
    bool same = old->parameter_count == fresh->parameter_count &&
                memcmp(old->required_group, fresh->required_group, sizeof old->required_group) == 0;
    for (size_t i = 0; same && i < old->parameter_count; i++) {
        const oc__declaration *before = &old->parameters[i];
        const oc__declaration *after = &fresh->parameters[i];
        same = before->kind == after->kind && before->type == after->type && before->size == after->size;
        for (size_t j = 0; j < old->parameter_count; j++) same &= i == j || !is_named_alike(old, i, fresh, j);
    }
    return same;
}

/* The host's launches are compiled in, so an edit that they would no longer fit is a broken one. */
static oc_status check_fit(oc_env *env, const oc__entry *old, oc__entry *fresh) {
    if (!takes_the_same(old, fresh)) {
        oc__text parameters = { 0 };
        oc__signatures_describe_all(&old->program->signatures, old->parameters, old->parameter_count, &parameters);
        oc__draft_write(
            "%s: the parameters or work-group size of %s have changed, which needs a restart. The program passes (%s).",
            fresh->program->source.name.bytes, old->name, oc__text_string(&parameters));
        oc__text_free(&parameters);
        return OC_ERROR_BUILD;
    }
    oc_status status = OC_OK;
    for (size_t i = 0; i < old->parameter_count && !status; i++) {
        const oc_layout *layout = old->bindings[i].mismatch.length ? NULL : old->bindings[i].checked;
        if (!layout) continue;
        const oc__declaration *parameter = &fresh->parameters[i];
        oc__mutex_unlock(&env->lock);
        status =
            oc__probe_layout(fresh->program, oc__signatures_string(&fresh->program->signatures, parameter->type_name),
                             parameter->size, layout);
        oc__mutex_lock(&env->lock);
        fresh->bindings[i].checked = layout;
    }
    return status == OC_ERROR_SIGNATURE ? oc__error(OC_ERROR_BUILD, "%s: %s", old->name, oc__draft()) : status;
}

/* All of an origin's kernels change, or none: they may share what their data means. */
static oc_status replace_kernels(oc__origin *origin, oc__program *program, size_t *reloaded) {
    oc_env *env = program->env;
    oc_status status = OC_OK;
    OC__EACH(oc_kernel, kernel, &env->programs->kernels) {
        if (kernel->origin != origin || kernel->own.program == program || status) continue;
        program->users++;
        status = oc__entry_open(&kernel->replacement, program, kernel->own.name);
        if (!status) status = check_fit(env, &kernel->own, &kernel->replacement);
    }
    OC__EACH(oc_kernel, kernel, &env->programs->kernels) {
        if (!kernel->replacement.program) continue;
        if (!status) {
            oc__entry old = kernel->own;
            kernel->own = kernel->replacement;
            kernel->replacement = old;
            oc__entry_close(&kernel->wrapper);
            kernel->wrapper_failed = false;
            kernel->judged_size[0] = 0;
            ++*reloaded;
        }
        oc__entry_close(&kernel->replacement);
    }
    return status;
}

/* With the lock held, which it releases to read and build. */
static void reload(oc_env *env, oc__origin *origin, size_t *reloaded) {
    const oc__hash tried = origin->tried; /* Another thread's oc_kernel_create() may reset it meanwhile. */
    oc__mutex_unlock(&env->lock);
    oc__source source = { 0 };
    oc_status status = oc__source_load(&origin->desc, &source);
    oc__hash now = status ? oc__hash_add((oc__hash){ 0 }, oc__draft()) : oc__program_key(env, &source);
    bool changed = !oc__hash_equal(now, tried);
    oc__program *program = NULL;
    if (changed && !status) status = oc__program_acquire_source(env, &source, &program);
    oc__source_free(&source);
    oc__mutex_lock(&env->lock);
    if (!changed) return;
    origin->tried = now;

    if (program) {
        status = replace_kernels(origin, program, reloaded);
        oc__program_release(program);
    }
    /* What is not the edit's fault is worth another try. */
    if (status && status != OC_ERROR_BUILD && status != OC_ERROR_FILE) origin->tried = (oc__hash){ 0 };
    origin->failure.status = OC_OK;
    if (oc__publish_call(&env->log, "oc_reload", status)) origin->failure = *oc__last_failure();
}

oc_status oc_reload(oc_env *env, size_t *reloaded) {
    size_t uncounted = 0;
    if (!reloaded) reloaded = &uncounted;
    *reloaded = 0;
    if (!env) return oc__publish_call(NULL, "oc_reload", oc__error_null(OC__ENV_HANDLE, "the environment"));
    oc__mutex_lock(&env->programs->reloading);
    oc__mutex_lock(&env->lock);
    const oc__failure *first = NULL;
    OC__EACH(oc__origin, origin, &env->programs->origins) {
        reload(env, origin, reloaded);
        if (!first && origin->failure.status) first = &origin->failure;
    }
    oc_status status = first ? oc__republish(first->status, first->message) : OC_OK;
    oc__mutex_unlock(&env->lock);
    oc__mutex_unlock(&env->programs->reloading);
    return status;
}
