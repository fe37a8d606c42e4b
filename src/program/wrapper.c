#include "program/wrapper.h"

#include <string.h>

static const char wrapper_name[] = "oc_wrapper";

static const oc__traits *traits(const oc_kernel *kernel) {
    oc__program *program = kernel->own.program;
    if (program->traits.known) return &program->traits;
    program->traits = oc__traits_of(&program->source);
    /* Only OpenCL C 2.0 and later have them, and those must be asked for. */
    size_t global_bytes = 0;
    if (strstr(program->source.options.bytes, "-cl-std="))
        clGetProgramBuildInfo(program->handle, kernel->env->device.id, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE,
                              sizeof global_bytes, &global_bytes, NULL);
    program->traits.has_globals = global_bytes != 0;
    return &program->traits;
}

bool oc__wrapper_is_possible(oc_kernel *kernel) {
    /* A macro can hide a declaration from the scan, but not from the driver, which may add a few bytes of its own. */
    const size_t bookkeeping = 8;
    return !kernel->wrapper_failed && !traits(kernel)->declares_local && !traits(kernel)->has_globals &&
           kernel->own.own_local_memory <= bookkeeping;
}

bool oc__wrapper_pads(oc_kernel *kernel) {
    return oc__wrapper_is_possible(kernel) && !traits(kernel)->sees_groups;
}

static void write_parameters(const oc__entry *own, oc__text *text) {
    for (size_t i = 0; i < own->parameter_count; i++) {
        oc__signatures_describe_type(&own->program->signatures, &own->parameters[i], text);
        oc__text_print(text, "%soc_%zu, ", own->parameters[i].qualifiers & OC__RESTRICT ? "restrict " : "", i);
    }
    for (size_t i = 0; i < own->parameter_count; i++)
        if (oc__takes_buffer(&own->parameters[i])) oc__text_print(text, "ulong oc_offset_%zu, ", i);
    oc__text_print(text, "ulong oc_x, ulong oc_y, ulong oc_z");
}

/* As the compiler knows it, after any macro. */
static const char *function_name(const oc__entry *own) {
    const oc__declaration *head = own->parameters - 1;
    return oc__signatures_string(&own->program->signatures, head->name);
}

static void write_call(const oc__entry *own, oc__text *text) {
    oc__text_print(text, "%s(", function_name(own));
    for (size_t i = 0; i < own->parameter_count; i++) {
        const oc__declaration *parameter = &own->parameters[i];
        oc__text_print(text, "%s", i ? ", " : "");
        if (oc__takes_buffer(parameter)) {
            oc__text_print(text, "(");
            oc__signatures_describe_type(&own->program->signatures, parameter, text);
            oc__text_print(text, ")((%s char *)oc_%zu + oc_offset_%zu)",
                           parameter->kind == OC__CONSTANT_POINTER ? "constant" : "global", i, i);
        } else {
            oc__text_print(text, "oc_%zu", i);
        }
    }
    oc__text_print(text, ");\n");
}

static void write_guard(const oc_kernel *kernel, oc__text *text) {
    /* A CPU runs a work-group as a loop, which is faster without a test for each item. */
    if (kernel->env->device.info.type == OC_DEVICE_CPU) {
        oc__text_print(text, "if (");
        for (int i = 0; i < 3; i++)
            oc__text_print(text, "%s(get_group_id(%d) + 1) * get_local_size(%d) <= oc_%c", i ? " && " : "", i, i,
                           'x' + i);
        oc__text_print(text, ") {\n");
        write_call(&kernel->own, text);
        oc__text_print(text, "return;\n}\n");
    }
    oc__text_print(text,
                   "if (get_global_id(0) >= oc_x || get_global_id(1) >= oc_y || get_global_id(2) >= oc_z) return;\n");
}

static void write_source(oc_kernel *kernel, oc__source *source) {
    const oc__entry *own = &kernel->own;
    const oc__source *original = &own->program->source;
    const size_t *group = own->required_group;
    oc__text *text = &source->text;
    source->generated = true;
    oc__text_print(&source->name, "%s", original->name.bytes);
    oc__text_print(&source->options, "%s", original->options.bytes);
    oc__text_print(text, "%s#line 1 \"<wrapper>\"\n#undef %s\n__kernel ", original->text.bytes, function_name(own));
    if (group[0])
        oc__text_print(text, "__attribute__((reqd_work_group_size(%zu, %zu, %zu))) ", group[0], group[1], group[2]);
    oc__text_print(text, "void %s(", wrapper_name);
    write_parameters(own, text);
    oc__text_print(text, ") {\n");
    if (oc__wrapper_pads(kernel)) write_guard(kernel, text);
    write_call(own, text);
    oc__text_print(text, "}\n");
}

oc_status oc__wrapper_require(oc_kernel *kernel) {
    if (kernel->wrapper.handle) return OC_OK;
    oc_env *env = kernel->env;
    oc__hash wrapped = kernel->own.program->key;
    oc__source source = { 0 };
    write_source(kernel, &source);
    oc__program *program = NULL;
    oc_status status = source.name.failed || source.options.failed || source.text.failed ? oc__error_memory() : OC_OK;
    oc__mutex_unlock(&env->lock);
    if (!status) status = oc__program_acquire_source(env, &source, &program);
    oc__source_free(&source);
    oc__mutex_lock(&env->lock);

    /* Meanwhile another thread may have built it, or reloaded the kernel. */
    if (kernel->wrapper.handle || !oc__hash_equal(wrapped, kernel->own.program->key)) {
        if (program) oc__program_release(program);
        return OC__AGAIN;
    }
    if (!status) status = oc__entry_open(&kernel->wrapper, program, wrapper_name);
    if (status) oc__entry_close(&kernel->wrapper);
    kernel->wrapper_failed = status == OC_ERROR_BUILD;
    return !status || kernel->wrapper_failed ? OC__AGAIN : status;
}

static oc_status set_number(oc__entry *wrapper, size_t index, cl_ulong value) {
    return oc__entry_set(wrapper, index, sizeof value, &value, (uint64_t[2]){ value, 0 });
}

oc_status oc__wrapper_bind(oc_kernel *kernel, const oc_range *range) {
    const oc__entry *own = &kernel->own;
    size_t next = own->parameter_count;
    oc_status status = OC_OK;
    for (size_t i = 0; i < own->parameter_count && !status; i++)
        if (oc__takes_buffer(&own->parameters[i]))
            status = set_number(&kernel->wrapper, next++, kernel->placements[i].offset);
    for (unsigned i = 0; i < 3 && !status; i++)
        status = set_number(&kernel->wrapper, next++, i < range->dimensions ? range->size[i] : 1);
    return status;
}
