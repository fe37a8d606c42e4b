#include "program/signatures.h"

#include "runtime/types.h"

#include <stdlib.h>
#include <string.h>

#define WHOLE_KERNEL CL_UINT_MAX

static cl_int query(cl_kernel kernel, cl_uint index, cl_uint what, size_t size, void *value, size_t *needed) {
    return index == WHOLE_KERNEL ? clGetKernelInfo(kernel, what, size, value, needed)
                                 : clGetKernelArgInfo(kernel, index, what, size, value, needed);
}

static oc_status add_string(oc__text *strings, cl_kernel kernel, cl_uint index, cl_uint what, uint32_t *offset) {
    *offset = (uint32_t)strings->length;
    size_t size = 0;
    cl_int code = query(kernel, index, what, 0, NULL, &size);
    if (code == CL_SUCCESS) {
        char *string = oc__text_grow(strings, size + 1);
        if (!string) return oc__error_memory();
        memset(string, 0, size + 1);
        code = query(kernel, index, what, size, string, NULL);
    }
    return oc__check(code, "reading a kernel's signature");
}

static oc__declaration_kind classify(cl_kernel_arg_address_qualifier space, char *type_name) {
    size_t length = strlen(type_name);
    bool pointer = length && type_name[length - 1] == '*';
    if (pointer) type_name[--length] = '\0';
    while (length && type_name[length - 1] == ' ') type_name[--length] = '\0';

    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) return OC__LOCAL_POINTER;
    if (pointer) return space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? OC__CONSTANT_POINTER : OC__GLOBAL_POINTER;
    return space == CL_KERNEL_ARG_ADDRESS_PRIVATE && strcmp(type_name, "sampler_t") != 0 ? OC__BY_VALUE
                                                                                         : OC__UNSUPPORTED;
}

static oc_status add_parameter(oc__signatures *signatures, cl_kernel kernel, cl_uint index) {
    oc__declaration parameter = { 0 };
    cl_kernel_arg_address_qualifier space = 0;
    oc_status status = oc__check(query(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL),
                                 "clGetKernelArgInfo");
    if (!status) status = add_string(&signatures->strings, kernel, index, CL_KERNEL_ARG_NAME, &parameter.name);
    if (!status)
        status = add_string(&signatures->strings, kernel, index, CL_KERNEL_ARG_TYPE_NAME, &parameter.type_name);
    if (status) return status;
    char *type_name = signatures->strings.bytes + parameter.type_name;
    parameter.kind = classify(space, type_name);
    parameter.type = oc__type_parse(type_name);
    parameter.size = (uint32_t)oc_type_size((oc_type)parameter.type);
    oc__text_append(&signatures->declarations, &parameter, sizeof parameter);
    return OC_OK;
}

static oc_status add_kernel(oc__signatures *signatures, cl_kernel kernel) {
    oc__declaration head = { .kind = OC__KERNEL };
    cl_uint count = 0;
    oc_status status =
        oc__check(query(kernel, WHOLE_KERNEL, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL), "clGetKernelInfo");
    if (!status) status = add_string(&signatures->strings, kernel, WHOLE_KERNEL, CL_KERNEL_FUNCTION_NAME, &head.name);
    oc__text_append(&signatures->declarations, &head, sizeof head);
    for (cl_uint i = 0; i < count && !status; i++) status = add_parameter(signatures, kernel, i);
    return !status && signatures->declarations.failed ? oc__error_memory() : status;
}

oc_status oc__signatures_query(cl_program program, oc__signatures *signatures) {
    size_t count = 0;
    oc_status status =
        oc__check(clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL), "clGetProgramInfo");
    if (status) return status;
    if (!count) return oc__error(OC_ERROR_BUILD, "it has no kernel. Does a function lack the word `kernel`?");
    cl_kernel *kernels = calloc(count, sizeof(cl_kernel));
    if (!kernels) return oc__error_memory();
    cl_int code = clCreateKernelsInProgram(program, (cl_uint)count, kernels, NULL);
    status = oc__check(code, "clCreateKernelsInProgram");
    for (size_t i = 0; i < count && code == CL_SUCCESS; i++) {
        if (!status) status = add_kernel(signatures, kernels[i]);
        clReleaseKernel(kernels[i]);
    }
    free(kernels);
    return status;
}

void oc__signatures_free(oc__signatures *signatures) {
    oc__text_free(&signatures->declarations);
    oc__text_free(&signatures->strings);
}

void oc__signatures_write(const oc__signatures *signatures, oc__text *out) {
    const uint64_t lengths[] = { signatures->declarations.length, signatures->strings.length };
    oc__text_append(out, lengths, sizeof lengths);
    oc__text_append(out, signatures->declarations.bytes, signatures->declarations.length);
    oc__text_append(out, signatures->strings.bytes, signatures->strings.length);
}

size_t oc__signatures_read(const char *bytes, size_t length, oc__signatures *signatures) {
    uint64_t lengths[2];
    if (length < sizeof lengths) return 0;
    memcpy(lengths, bytes, sizeof lengths);
    length -= sizeof lengths;
    if (lengths[0] > length || lengths[1] > length - lengths[0]) return 0;
    oc__text_append(&signatures->declarations, bytes + sizeof lengths, lengths[0]);
    oc__text_append(&signatures->strings, bytes + sizeof lengths + lengths[0], lengths[1]);
    if (signatures->declarations.failed || signatures->strings.failed) return 0;

    size_t count = 0;
    const oc__declaration *all = oc__signatures_all(signatures, &count);
    for (size_t i = 0; i < count; i++)
        if (all[i].kind > OC__UNSUPPORTED || all[i].name >= lengths[1] || all[i].type_name >= lengths[1]) return 0;
    return count ? sizeof lengths + lengths[0] + lengths[1] : 0;
}

void oc__signatures_describe(const oc__signatures *signatures, const oc__declaration *parameter, oc__text *out) {
    static const char *const spaces[OC__UNSUPPORTED + 1] = {
        [OC__GLOBAL_POINTER] = "global ", [OC__CONSTANT_POINTER] = "constant ", [OC__LOCAL_POINTER] = "local "
    };
    const char *space = spaces[parameter->kind];
    oc__text_print(out, "%s%s %s%s", space ? space : "", oc__signatures_string(signatures, parameter->type_name),
                   space ? "*" : "", oc__signatures_string(signatures, parameter->name));
}
