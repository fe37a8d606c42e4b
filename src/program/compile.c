#include "program/compile.h"

#include "program/source.h"

#include <stdlib.h>
#include <string.h>

static void map_positions(const char *raw, const char *source_name, const char *text, oc__text *log) {
    size_t name_length = source_name ? strlen(source_name) : 0;
    const char *found = source_name ? strstr(raw, source_name) : NULL;
    /* What would not fit in a message is not worth a pass over the source. */
    for (; found && log->length < OC__MESSAGE_SIZE; found = strstr(raw, source_name)) {
        char *after = NULL;
        size_t line = found[name_length] == ':' ? strtoul(found + name_length + 1, &after, 10) : 0;
        oc__text_append(log, raw, (size_t)(found - raw) + (line ? 0 : name_length));
        if (line) oc__source_locate(text, line, log);
        raw = line ? after : found + name_length;
    }
    size_t length = strlen(raw);
    while (length && strchr(" \n", raw[length - 1])) length--;
    oc__text_append(log, raw, length);
}

static void read_log(const oc_env *env, cl_program program, const char *text, oc__text *log) {
    size_t size = 0;
    if (clGetProgramBuildInfo(program, env->device.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS) return;
    char *raw = calloc(size + 1, 1);
    if (raw && clGetProgramBuildInfo(program, env->device.id, CL_PROGRAM_BUILD_LOG, size, raw, NULL) == CL_SUCCESS)
        map_positions(raw, env->device.quirks.unmapped_source_name, text, log);
    free(raw);
}

oc_status oc__compile_source(const oc_env *env, const char *text, const char *options, const char *own_options,
                             cl_program *program, oc__text *warnings) {
    oc__text all_options = { 0 };
    oc__text_print(&all_options, "%s%s%s", options, own_options, env->device.own_option);
    if (all_options.failed) return oc__error_memory();
    cl_int code = CL_SUCCESS;
    *program = clCreateProgramWithSource(env->context, 1, &text, NULL, &code);
    if (*program) code = clBuildProgram(*program, 1, &env->device.id, all_options.bytes, NULL, NULL);
    oc__text_free(&all_options);
    if (!*program) return oc__check(code, "clCreateProgramWithSource");

    oc__text log = { 0 };
    read_log(env, *program, text, &log);
    oc_status status = oc__check(code, "clBuildProgram");
    if (code == CL_INVALID_BUILD_OPTIONS)
        status =
            oc__error(OC_ERROR_BUILD, "the compiler rejects the options \"%s\". %s", options, oc__text_string(&log));
    else if (status == OC_ERROR_DRIVER && (code == CL_BUILD_PROGRAM_FAILURE || strstr(oc__text_string(&log), "error")))
        status = oc__error(OC_ERROR_BUILD, "%s", oc__text_string(&log));
    /* Some compilers fill the log with progress notes. */
    if (!status && warnings && strstr(oc__text_string(&log), "warning")) oc__text_print(warnings, "%s", log.bytes);
    oc__text_free(&log);
    if (status) {
        clReleaseProgram(*program);
        *program = NULL;
    }
    return status;
}

cl_program oc__compile_binary(const oc_env *env, const void *binary, size_t size, const char *options) {
    const unsigned char *bytes = binary;
    cl_program program = clCreateProgramWithBinary(env->context, 1, &env->device.id, &size, &bytes, NULL, NULL);
    if (!program || clBuildProgram(program, 1, &env->device.id, options, NULL, NULL) == CL_SUCCESS) return program;
    clReleaseProgram(program);
    return NULL;
}

/* An adopted context may have more devices, and the queries answer for each. Only ours has a binary. */
bool oc__compile_append_binary(cl_program program, oc__text *out) {
    cl_uint count = 0;
    if (clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL) != CL_SUCCESS || !count)
        return false;
    size_t *sizes = calloc(count, sizeof *sizes);
    char **binaries = calloc(count, sizeof *binaries);
    bool appended =
        sizes && binaries &&
        clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL) == CL_SUCCESS;
    size_t own = 0;
    while (appended && own < count && !sizes[own]) own++;
    appended = appended && own < count;
    if (appended) binaries[own] = oc__text_grow(out, sizes[own]);
    appended = appended && binaries[own] &&
               clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof *binaries, binaries, NULL) == CL_SUCCESS;
    free(sizes);
    free(binaries);
    return appended;
}
