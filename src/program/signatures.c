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
    if (strcmp(type_name, "image2d_t") == 0) return OC__IMAGE_2D;
    if (strcmp(type_name, "image3d_t") == 0) return OC__IMAGE_3D;
    if (strcmp(type_name, "sampler_t") == 0) return OC__SAMPLER;
    return space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? OC__BY_VALUE : OC__UNSUPPORTED;
}

static oc_status add_qualifiers(oc__declaration *parameter, cl_kernel kernel, cl_uint index) {
    cl_int code = CL_SUCCESS;
    if (oc__takes_buffer(parameter)) {
        cl_kernel_arg_type_qualifier of_type = 0;
        code = query(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof of_type, &of_type, NULL);
        if (of_type & CL_KERNEL_ARG_TYPE_CONST || parameter->kind == OC__CONSTANT_POINTER)
            parameter->qualifiers |= OC__CONST;
        if (of_type & CL_KERNEL_ARG_TYPE_RESTRICT) parameter->qualifiers |= OC__RESTRICT;
    } else if (parameter->kind == OC__IMAGE_2D || parameter->kind == OC__IMAGE_3D) {
        cl_kernel_arg_access_qualifier access = 0;
        code = query(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL);
        if (access == CL_KERNEL_ARG_ACCESS_READ_WRITE) parameter->qualifiers |= OC__READ_WRITE;
        if (access == CL_KERNEL_ARG_ACCESS_READ_ONLY) parameter->qualifiers |= OC__CONST;
    }
    return oc__check(code, "clGetKernelArgInfo");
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
    status = add_qualifiers(&parameter, kernel, index);
    oc__text_append(&signatures->declarations, &parameter, sizeof parameter);
    return status;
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

static const char *prefix_of(const oc__declaration *parameter) {
    bool is_const = parameter->qualifiers & OC__CONST;
    switch (parameter->kind) {
    case OC__GLOBAL_POINTER: return is_const ? "global const " : "global ";
    case OC__CONSTANT_POINTER: return "constant ";
    case OC__LOCAL_POINTER: return "local ";
    case OC__IMAGE_2D:
    case OC__IMAGE_3D:
        if (parameter->qualifiers & OC__READ_WRITE) return "read_write ";
        return is_const ? "read_only " : "write_only ";
    default: return "";
    }
}

void oc__signatures_describe_type(const oc__signatures *signatures, const oc__declaration *parameter, oc__text *out) {
    bool pointer = oc__takes_buffer(parameter) || parameter->kind == OC__LOCAL_POINTER;
    oc__text_print(out, "%s%s %s", prefix_of(parameter), oc__signatures_string(signatures, parameter->type_name),
                   pointer ? "*" : "");
}

void oc__signatures_describe(const oc__signatures *signatures, const oc__declaration *parameter, oc__text *out) {
    oc__signatures_describe_type(signatures, parameter, out);
    oc__text_print(out, "%s", oc__signatures_string(signatures, parameter->name));
}

void oc__signatures_describe_all(const oc__signatures *signatures, const oc__declaration *parameters, size_t count,
                                 oc__text *out) {
    for (size_t i = 0; i < count; i++) {
        if (i) oc__text_print(out, ", ");
        oc__signatures_describe(signatures, &parameters[i], out);
    }
}
