#include "program/empty_kernels.h"

#include "program/compile.h"

#include <string.h>

#define FILLER "oc_no_parameter"

/* Adds a macro for each such kernel, which turns `name(void)` or `name()` into a kernel with one parameter. */
static oc_status define_fillers(cl_program plain, oc__text *text) {
    size_t size = 0;
    oc__text names = { 0 };
    cl_int code = clGetProgramInfo(plain, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    if (!oc__text_grow(&names, size)) return oc__error_memory();
    if (code == CL_SUCCESS) code = clGetProgramInfo(plain, CL_PROGRAM_KERNEL_NAMES, size, names.bytes, NULL);
    for (size_t at = 0; at < size && code == CL_SUCCESS; at++) {
        char *name = names.bytes + at;
        at += strcspn(name, ";");
        names.bytes[at] = '\0';
        cl_uint count = 0;
        cl_kernel kernel = clCreateKernel(plain, name, &code);
        if (!kernel) break;
        code = clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
        clReleaseKernel(kernel);
        if (count == 0) oc__text_print(text, "#define %s(oc_nothing) %s(int " FILLER ")\n", name, name);
    }
    oc__text_free(&names);
    return oc__check(code, "listing the kernels");
}

static void drop_fillers(oc__signatures *signatures) {
    size_t count = 0;
    size_t kept = 0;
    oc__declaration *all = oc__signatures_all(signatures, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(oc__signatures_string(signatures, all[i].name), FILLER) != 0) all[kept++] = all[i];
    signatures->declarations.length = kept * sizeof *all;
}

oc_status oc__build_with_empty_kernels(oc__program *program) {
    const oc__source *source = &program->source;
    oc__text text = { 0 };
    cl_program twin = NULL;
    oc_status status =
        oc__compile_source(program->env, source->text.bytes, source->options.bytes, "", &program->handle, NULL);
    if (!status) status = define_fillers(program->handle, &text);
    oc__text_append(&text, source->text.bytes, source->text.length);
    if (!status && text.failed) status = oc__error_memory();
    if (!status)
        status = oc__compile_source(program->env, text.bytes, source->options.bytes, OC__WITH_SIGNATURES, &twin, NULL);
    if (!status) status = oc__signatures_query(twin, &program->signatures);
    if (!status) drop_fillers(&program->signatures);
    if (twin) clReleaseProgram(twin);
    oc__text_free(&text);
    return status;
}
