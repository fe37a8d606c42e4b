#include "algo/job.h"

#include "algo/source.h"

#include <ocius/launch.h>

#include <string.h>

enum {
    /* Each takes up to 8 of the 1024 bytes that every device allows. */
    MAX_ARGUMENTS = 128
};

void oc__job_begin(oc__job *job, oc__call *call, const char *file, oc__tiling tiling) {
    memset(job, 0, offsetof(oc__job, graph));
    job->call = call;
    job->file = file;
    job->tiling = tiling;
    job->kernel = NULL;
    oc__graph_clear(&job->graph);
}

void oc__define(oc__job *job, const char *name, size_t value) {
    job->names[job->name_count].name = name;
    job->names[job->name_count++].value = (unsigned)value;
}

void oc__bind(oc__job *job, const char *name, oc__node *node, unsigned mode) {
    if (!node || job->call->status) return;
    job->names[job->name_count].node = node;
    oc__define(job, name, 0);
    oc__graph_add(&job->graph, node, job->in_step ? mode : mode | OC__OUT_OF_STEP);
}

void oc__bind_number(oc__job *job, const char *name, size_t number) {
    oc__bind(job, name, oc__number(job->call, OC_UINT, number), OC__READS);
}

bool oc__should_stream(const oc__call *call, size_t bytes) {
    const size_t shared_cache = 16 << 20;
    return oc__style(call) == OC_STYLE_CPU && bytes > shared_cache;
}

static void identify_node(const oc__job *job, const oc__node *node, oc__text *key) {
    uint64_t facts[8 + OC_MAX_CAPTURES] = { node->form, job->graph.modes[node->index], node->child_count,
                                            node->constants[0], node->constants[1] };
    if (node->form == OC__MEMORY) {
        facts[5] = node->memory.size;
        facts[6] = node->memory.stride;
        facts[7] = oc__alignment_of(node);
    } else if (node->form == OC__CODE) {
        facts[5] = node->code.line;
        facts[6] = node->code.operands;
        facts[7] = node->code.is_test;
    }
    for (size_t i = 0; i < node->child_count; i++) facts[8 + i] = job->graph.numbers[node->children[i]->index];
    oc__text_append(key, facts, (8 + node->child_count) * sizeof facts[0]);
    oc__element_identify(node->element, key);
    if (node->operand.size) oc__element_identify(node->operand, key);
    if (node->kind) oc__key_string(key, node->kind->name);
    if (node->form != OC__CODE) return;
    const char *strings[] = { node->code.text, node->code.source, node->code.names, node->code.file };
    for (size_t i = 0; i < OC__LENGTH(strings); i++) oc__key_string(key, strings[i]);
}

/* Of all that decides the source, which is far dearer to write. */
static oc__hash identify(const oc__job *job) {
    oc__algo *algo = job->call->algo;
    oc__text *key = &algo->key;
    if (key->failed) oc__text_free(key);
    key->length = 0;
    const unsigned facts[] = { algo->tuning.style, algo->tuning.hostile, job->may_restrict, job->is_exact,
                               job->streams };
    oc__text_append(key, facts, sizeof facts);
    oc__text_append(key, &job->tiling, sizeof job->tiling);
    oc__key_string(key, job->file);
    for (size_t i = 0; i < job->name_count; i++) {
        const oc__node *node = job->names[i].node;
        oc__key_string(key, job->names[i].name);
        oc__text_append(key, &(unsigned){ node ? job->graph.numbers[node->index] : job->names[i].value },
                        sizeof(unsigned));
    }
    for (size_t i = 0; i < job->graph.count; i++) identify_node(job, job->graph.nodes[i], key);
    if (key->failed) oc__refuse(job->call, OC_ERROR_MEMORY, "the host is out of memory");
    return oc__hash_bytes(key->bytes, key->length);
}

static void check_device(const oc__job *job) {
    const oc_device_info *device = oc_env_device(job->call->env);
    size_t arguments = 0;
    for (size_t i = 0; i < job->graph.count; i++) {
        const oc__node *node = job->graph.nodes[i];
        arguments += node->form == OC__MEMORY || node->form == OC__POINTER ? 2 : node->form == OC__VALUE;
        if (!device->fp64 && oc__element_has(node->element, OC_DOUBLE))
            oc__refuse(job->call, OC_ERROR_UNSUPPORTED,
                       "it is given a double, but %s has no double precision. Use float, "
                       "or ask for a device with .require.fp64.",
                       device->name);
    }
    if (arguments > MAX_ARGUMENTS) oc__refuse(job->call, OC_ERROR_INVALID, "the views have too many parts");
}

static const oc__kept_kernel *find_or_make(const oc__job *job) {
    oc__algo *algo = job->call->algo;
    oc__kept_kernel kept = { identify(job), NULL, 0 };
    size_t at = 0;
    while (at < algo->kernel_count && !oc__hash_equal(algo->kernels[at].key, kept.key)) at++;
    if (at < algo->kernel_count) {
        kept = algo->kernels[at];
    } else {
        check_device(job);
        kept.kernel = job->call->status ? NULL : oc__compile(job);
        if (!kept.kernel) return NULL;
        kept.max_group = oc_kernel_max_group(kept.kernel);
        if (at == OC__KEPT_KERNELS)
            oc_kernel_destroy(algo->kernels[--at].kernel);
        else
            algo->kernel_count++;
    }
    memmove(algo->kernels + 1, algo->kernels, at * sizeof kept);
    algo->kernels[0] = kept;
    return algo->kernels;
}

bool oc__job_build(oc__job *job) {
    oc__call *call = job->call;
    if (!oc__ready(call)) return true;
    if (oc__graph_separate(call, &job->graph)) job->may_restrict = false;
    const oc__kept_kernel *kept = call->status ? NULL : find_or_make(job);
    if (!kept) return true;
    job->kernel = kept->kernel;
    if (kept->max_group >= job->tiling.group) return true;
    if (job->tiling.group > call->max_group) {
        oc__refuse(call, OC_ERROR_RANGE, "the device cannot run %u work-items of this kernel together",
                   job->tiling.group);
        return true;
    }
    call->max_group = job->tiling.group / 2;
    return false;
}

void oc__job_launch(const oc__job *job, size_t groups) {
    if (job->call->status) return;
    oc_arg args[MAX_ARGUMENTS];
    size_t count = 0;
    for (size_t i = 0; i < job->graph.count; i++) {
        const oc__node *node = job->graph.nodes[i];
        if (node->form == OC__VALUE) args[count++] = node->value;
        if (node->form != OC__MEMORY && node->form != OC__POINTER) continue;
        args[count++] = oc_enclosing(node->memory.buffer);
        args[count++] = oc_arg_unsigned(node->memory.place.offset + node->memory.offset);
    }
    oc_range range = oc_grouped(oc_range1(groups * job->tiling.group), job->tiling.group, 1, 1);
    oc__enqueued(job->call, oc_launch_args(job->kernel, range, args, count));
}
