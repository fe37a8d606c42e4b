#include "program/probe.h"

#include "embedded/probe_cl.h"
#include "program/compile.h"
#include "runtime/layout.h"
#include "runtime/types.h"

#include <stdlib.h>
#include <string.h>

typedef struct answer {
    cl_uint type;
    cl_uint size;
    cl_uint offset;
} answer;

/* On a queue of its own, so that it does not wait for the user's commands. */
static cl_int run(const oc_env *env, cl_program probe, void *answers, size_t bytes) {
    const size_t one = 1;
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = clCreateCommandQueue(env->context, env->device.id, 0, &code);
    cl_kernel kernel = queue ? clCreateKernel(probe, "oc_probe", &code) : NULL;
    cl_mem memory = kernel ? clCreateBuffer(env->context, CL_MEM_WRITE_ONLY, bytes, NULL, &code) : NULL;
    if (code == CL_SUCCESS) code = clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory);
    if (code == CL_SUCCESS) code = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL);
    if (code == CL_SUCCESS) code = clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, bytes, answers, 0, NULL, NULL);
    if (memory) clReleaseMemObject(memory);
    if (kernel) clReleaseKernel(kernel);
    if (queue) clReleaseCommandQueue(queue);
    return code;
}

/* `questions` holds `count` statements from kernels/program/probe.cl. Their answers are appended to `answers`. */
static oc_status ask(const oc__program *program, const oc__text *questions, size_t count, oc__text *answers) {
    oc__text text = { 0 };
    oc__text_print(&text, "%s#line 1 \"<probe>\"\n%s\nkernel void oc_probe(global uint *oc_answers) {\n%s}\n",
                   program->source.text.bytes, probe_cl, oc__text_string(questions));
    char *space = oc__text_grow(answers, count * sizeof(answer));
    cl_program probe = NULL;
    oc_status status =
        questions->failed || text.failed || !space
            ? oc__error_memory()
            : oc__compile_source(program->env, text.bytes, program->source.options.bytes, "-w", &probe, NULL);
    if (!status) {
        status = oc__check(run(program->env, probe, space, count * sizeof(answer)), "running the type probe");
        clReleaseProgram(probe);
    }
    oc__text_free(&text);
    return status;
}

static bool needs_probe(const oc__signatures *signatures, const oc__declaration *parameter) {
    bool checked = oc__takes_buffer(parameter) || parameter->kind == OC__BY_VALUE;
    return checked && !parameter->size && strcmp(oc__signatures_string(signatures, parameter->type_name), "void") != 0;
}

static oc_status probe_parameters(oc__program *program, oc__declaration *parameters, size_t count) {
    const oc__signatures *signatures = &program->signatures;
    oc__text questions = { 0 };
    oc__text answers = { 0 };
    size_t asked = 0;
    for (size_t i = 0; i < count; i++) {
        if (!needs_probe(signatures, &parameters[i])) continue;
        oc__text_print(&questions, "OC_PROBE_TYPE(%s);\n", oc__signatures_string(signatures, parameters[i].type_name));
        asked++;
    }
    oc_status status = asked ? ask(program, &questions, asked, &answers) : OC_OK;
    const answer *next = (void *)answers.bytes;
    for (size_t i = 0; i < count && next && !status; i++) {
        if (!needs_probe(signatures, &parameters[i])) continue;
        parameters[i].type = next->type;
        parameters[i].size = next++->size;
    }
    oc__text_free(&questions);
    oc__text_free(&answers);
    return status;
}

oc_status oc__probe_signatures(oc__program *program) {
    size_t count = 0;
    oc__declaration *all = oc__signatures_all(&program->signatures, &count);
    oc_status status = probe_parameters(program, all, count);
    if (status != OC_ERROR_BUILD) return status;
    /* One name that cannot be probed, such as an incomplete struct, must not cost the others their answers. */
    for (size_t i = 0; i < count; i++) {
        status = probe_parameters(program, &all[i], 1);
        if (status && status != OC_ERROR_BUILD) return status;
    }
    return OC_OK;
}

static oc_status field_answers(const oc__program *program, const char *type_name, const oc_layout *layout,
                               oc__text *answers) {
    oc__text questions = { 0 };
    for (size_t i = 0; i < layout->field_count; i++)
        oc__text_print(&questions, "OC_PROBE_FIELD(%s, %s);\n", type_name, layout->fields[i].name);
    const oc__disk_cache *disk = &program->env->programs->disk;
    oc__hash key = oc__hash_add(program->key, oc__text_string(&questions));
    oc_status status = OC_OK;
    if (!oc__disk_cache_load(disk, key, answers) || answers->length != layout->field_count * sizeof(answer)) {
        answers->length = 0;
        status = ask(program, &questions, layout->field_count, answers);
        if (!status) oc__disk_cache_store(disk, key, answers);
    }
    oc__text_free(&questions);
    return status;
}

static oc_status compare(const char *type_name, size_t device_size, const oc_layout *host, const answer *answers) {
    oc_field *fields = calloc(host->field_count, sizeof *fields);
    if (!fields) return oc__error_memory();
    bool same = device_size == host->size;
    for (size_t i = 0; i < host->field_count; i++) {
        const oc_field *ours = &host->fields[i];
        fields[i] = (oc_field){ ours->name, (oc_type)answers[i].type, answers[i].offset, answers[i].size };
        /* Scalars are compared, not vectors: a host float[4] is a fair float4. But no vector is packed. */
        same &= !oc__type_is_packed(ours->type) || fields[i].type == oc__type_scalar(ours->type);
        same &= fields[i].offset == ours->offset && fields[i].size == ours->size &&
                oc__type_scalar(fields[i].type) == oc__type_scalar(ours->type);
    }
    if (!same) {
        oc__text both = { 0 };
        oc__text_print(&both, "\n  host:   ");
        oc__layout_describe(host, &both);
        oc__text_print(&both, "\n  device: ");
        oc__layout_describe(&(oc_layout){ device_size, fields, host->field_count, NULL }, &both);
        oc__draft_write("the host's struct is not laid out as %s is. Pad or reorder one of them.%s", type_name,
                        oc__text_string(&both));
        oc__text_free(&both);
    }
    free(fields);
    return same ? OC_OK : OC_ERROR_SIGNATURE;
}

/* The draft is the compiler's log, which repeats each complaint for every type that the probe tries. */
static oc_status refuse_fields(const char *type_name) {
    const char *complaint = strstr(oc__draft(), "no member");
    if (!complaint) complaint = oc__draft();
    return oc__error(OC_ERROR_SIGNATURE, "the layout names a field that %s lacks: %.*s", type_name,
                     (int)strcspn(complaint, "\n"), complaint);
}

oc_status oc__probe_layout(oc__program *program, const char *type_name, size_t device_size, const oc_layout *layout) {
    oc__text answers = { 0 };
    oc_status status = field_answers(program, type_name, layout, &answers);
    if (status == OC_ERROR_BUILD)
        status = refuse_fields(type_name);
    else if (!status)
        status = compare(type_name, device_size, layout, (void *)answers.bytes);
    oc__text_free(&answers);
    return status;
}
