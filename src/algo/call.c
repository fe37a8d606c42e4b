#include "algo/call.h"

#include <ocius/transfer.h>

#include <stdio.h>
#include <stdlib.h>

void oc__begin(oc__call *call, const char *name) {
    *call = (oc__call){ .name = name, .nodes = malloc(OC__MAX_NODES * sizeof(oc__node)) };
    if (!call->nodes) oc__refuse(call, OC_ERROR_MEMORY, "the host is out of memory");
}

oc__node *oc__refuse(oc__call *call, oc_status status, const char *format, ...) {
    if (!call->status) {
        va_list args;
        va_start(args, format);
        vsnprintf(call->message, sizeof call->message, format, args);
        va_end(args);
        call->status = status;
    }
    return oc__node_new(call, OC__VALUE, OC__UINT, (oc__nodes){ 0 });
}

bool oc__created(oc__call *call, const void *handle) {
    if (!handle && !call->status) call->status = oc_last_status();
    return handle != NULL;
}

void oc__enqueued(oc__call *call, oc_future future) {
    call->future = future;
    if (future.serial < 0) call->status = (oc_status)-future.serial;
}

void oc__use_env(oc__call *call, oc_env *env, const char *label) {
    if (!call->env) call->env = env;
    if (env != call->env)
        oc__refuse(call, OC_ERROR_INVALID,
                   "%s belongs to another environment than the arguments before it. Use "
                   "oc_buffer_borrow if the two share a context, else copy it with oc_copy_across.",
                   label);
}

bool oc__ready(oc__call *call) {
    if (call->status || call->algo) return !call->status;
    if (!call->env) {
        oc__refuse(call, OC_ERROR_INVALID,
                   "no argument says which environment to run in. Use oc_constant or oc_counting.");
        return false;
    }
    call->algo = oc__algo_of(call->env);
    if (call->algo)
        oc__mutex_lock(&call->algo->lock);
    else
        oc__refuse(call, OC_ERROR_MEMORY, "the host is out of memory");
    call->max_group = oc_env_device(call->env)->max_group;
    call->future.env = call->env;
    return call->algo != NULL;
}

oc_future oc__end(oc__call *call) {
    oc__ready(call);
    if (call->algo) oc__mutex_unlock(&call->algo->lock);
    for (size_t i = 0; i < call->scratch_count; i++) {
        const oc__scratch *scratch = &call->scratch[i];
        if (scratch->host && !call->status)
            oc__enqueued(call, oc_read_async(scratch->buffer, 0, oc_buffer_count(scratch->buffer), scratch->host));
        oc_buffer_destroy(scratch->buffer);
    }
    free(call->nodes);
    if (call->message[0]) oc_fail(call->env, call->status, "%s: %s", call->name, call->message);
    return call->status && call->future.serial >= 0 ? oc_future_failed(call->env) : call->future;
}

oc_buffer *oc__scratch_buffer(oc__call *call, oc_type type, const oc_layout *layout, size_t count) {
    if (call->scratch_count == OC__MAX_SCRATCH) oc__refuse(call, OC_ERROR_INVALID, "the views have too many parts");
    if (!oc__ready(call)) return NULL;
    const oc_buffer_desc desc = { .type = type, .layout = layout, .count = count, .scratch = true };
    oc_buffer *buffer = oc_buffer_create(call->env, &desc);
    if (oc__created(call, buffer)) call->scratch[call->scratch_count++].buffer = buffer;
    return buffer;
}

static oc__node *zip_of_scratch(oc__call *call, const oc__node *zip, size_t length);

static oc__node *scratch_storing(oc__call *call, const oc__node *like, oc__element element, size_t length) {
    if (element.zip) return zip_of_scratch(call, element.zip, length);
    oc_type stored = like && like->form == OC__MEMORY ? like->memory.stored : element.type;
    oc__node *scratch = oc__memory(call, oc__scratch_buffer(call, stored, element.layout, length));
    scratch->element = element;
    return scratch;
}

static oc__node *zip_of_scratch(oc__call *call, const oc__node *zip, size_t length) {
    oc__node *members[OC_MAX_ZIP];
    for (size_t i = 0; i < zip->child_count; i++)
        members[i] = scratch_storing(call, zip->children[i], zip->children[i]->element, length);
    return oc__zip(call, (oc__nodes){ members, zip->child_count });
}

oc__node *oc__scratch_of(oc__call *call, oc__element element, size_t length) {
    return scratch_storing(call, NULL, element, length);
}

oc__node *oc__scratch_like(oc__call *call, const oc__node *like) {
    const oc__node *stored = like;
    while (stored->form == OC__CONVERTED && oc__elements_match(stored->element, stored->children[0]->element))
        stored = stored->children[0];
    oc__node *scratch = scratch_storing(call, stored, like->element, like->length);
    scratch->limit = like->limit;
    return scratch;
}

void oc__release(oc__call *call, const oc__node *scratch) {
    for (size_t i = 0; i < scratch->child_count; i++) oc__release(call, scratch->children[i]);
    for (size_t i = 0; i < call->scratch_count && scratch->form == OC__MEMORY; i++) {
        if (call->scratch[i].buffer != scratch->memory.buffer) continue;
        oc_buffer_destroy(call->scratch[i].buffer);
        call->scratch[i].buffer = NULL;
    }
}
