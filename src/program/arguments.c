/* The rules that say which argument fits which parameter. */
#include "program/kernel.h"
#include "program/numbers.h"
#include "program/probe.h"

#include "runtime/layout.h"
#include "runtime/types.h"

#include <inttypes.h>
#include <string.h>

#define refuse(...) oc__error(OC_ERROR_SIGNATURE, __VA_ARGS__)

static const char *type_name(const oc_kernel *kernel, size_t index) {
    return oc__signatures_string(&kernel->own.program->signatures, kernel->own.parameters[index].type_name);
}

/* `layout` is the host's struct, or NULL for a host `type`. */
static oc_status refuse_type(const oc_kernel *kernel, size_t index, oc_type type, const oc_layout *layout) {
    const oc__declaration *parameter = &kernel->own.parameters[index];
    oc_type wanted = (oc_type)parameter->type;
    if (!parameter->size)
        return refuse("this compiler cannot tell what %s is. Declare it with a built-in type, or pass it with "
                      "oc_unchecked or oc_bytes.",
                      type_name(kernel, index));
    const char *advice = "Change one of them.";
    if (!wanted)
        advice = "Describe the host's struct with an oc_layout, or skip the check with oc_unchecked or oc_bytes.";
    if (wanted && oc__type_unpacked(type) == wanted)
        advice = "Declare it as a pointer to the scalar, and use vload3 and vstore3.";
    return refuse("the kernel has %s (%" PRIu32 " bytes), but the host %s (%zu bytes). %s",
                  wanted ? oc_type_name(wanted).text : "a type that is not built in", parameter->size,
                  layout ? "a struct" : oc_type_name(type).text, layout ? layout->size : oc_type_size(type), advice);
}

static oc_status check_layout(oc_kernel *kernel, size_t index, const oc_layout *layout) {
    const oc__declaration *parameter = &kernel->own.parameters[index];
    oc__binding *binding = &kernel->own.bindings[index];
    if (binding->checked == layout) return binding->mismatch.length ? refuse("%s", binding->mismatch.bytes) : OC_OK;
    if (parameter->type || !parameter->size) return refuse_type(kernel, index, OC_TYPE_NONE, layout);

    /* A reload may replace the program meanwhile. */
    oc__program *program = kernel->own.program;
    const char *name = type_name(kernel, index);
    program->users++;
    oc__mutex_unlock(&kernel->env->lock);
    oc_status status = oc__probe_layout(program, name, parameter->size, layout);
    oc__mutex_lock(&kernel->env->lock);
    bool replaced = kernel->own.program != program;
    oc__program_release(program);
    if (replaced) return OC__AGAIN;

    binding = &kernel->own.bindings[index];
    oc__text_free(&binding->mismatch);
    if (status == OC_ERROR_SIGNATURE) oc__text_print(&binding->mismatch, "%s", oc__draft());
    binding->checked = !status || binding->mismatch.length ? layout : NULL;
    return status ? status : OC__AGAIN;
}

static oc_status check_elements(oc_kernel *kernel, size_t index, const oc_buffer *buffer) {
    const oc__declaration *parameter = &kernel->own.parameters[index];
    oc_type type = oc__type_is_packed(buffer->type) ? oc__type_scalar(buffer->type) : buffer->type;
    if (type && type == parameter->type) return OC_OK;
    if (!parameter->size && strcmp(type_name(kernel, index), "void") == 0) return OC_OK;
    return buffer->layout ? check_layout(kernel, index, buffer->layout)
                          : refuse_type(kernel, index, buffer->type, NULL);
}

static oc_status check_buffer(oc_kernel *kernel, size_t index, const oc_arg *arg) {
    if (!oc__is_buffer_arg(arg)) return refuse("a pointer needs an oc_buffer. Are the arguments in order?");
    const oc_buffer *buffer = arg->as.buffer;
    if (!buffer) return oc__error_null(OC__BUFFER_HANDLE, "the buffer");
    if (buffer->env != kernel->env)
        return refuse("the buffer belongs to another environment. Use oc_buffer_borrow if the two share a context, "
                      "else copy it with oc_copy_across.");
    if (kernel->own.parameters[index].kind == OC__CONSTANT_POINTER && buffer->bytes > kernel->env->device.max_constant)
        return refuse("%zu bytes are past the device's %" PRIu64 " of constant memory. Declare it `global const`.",
                      buffer->bytes, kernel->env->device.max_constant);
    return arg->kind == OC_ARG_BUFFER ? check_elements(kernel, index, buffer) : OC_OK;
}

static oc_status bind_local(oc__entry *target, size_t index, const oc_arg *arg) {
    if (arg->kind != OC_ARG_LOCAL) return refuse("local memory needs oc_local(bytes)");
    size_t bytes = arg->as.bytes.size ? arg->as.bytes.size : 1; /* OpenCL refuses none. */
    return oc__entry_set(target, index, bytes, NULL, (uint64_t[2]){ bytes, 0 });
}

static oc_status bind_typed(oc_kernel *kernel, oc__entry *target, size_t index, oc_type type, const void *data) {
    const oc__declaration *parameter = &kernel->own.parameters[index];
    size_t size = oc_type_size(type);
    if (!size || oc__type_unpacked(type) != parameter->type) return refuse_type(kernel, index, type, NULL);
    if (!data) return refuse("the value's pointer is NULL");
    uint64_t padded[16] = { 0 };
    memcpy(padded, data, size);
    return oc__entry_set(target, index, parameter->size, padded,
                         parameter->size <= 2 * sizeof padded[0] ? padded : NULL);
}

static oc_status bind_struct(oc_kernel *kernel, oc__entry *target, size_t index, const oc_arg *arg) {
    if (!arg->as.record.data) return refuse("the struct's pointer is NULL");
    const oc_layout *layout = NULL;
    oc_status status = oc__layout_intern(kernel->env, arg->as.record.layout, &layout);
    if (!status) status = check_layout(kernel, index, layout);
    return status ? status : oc__entry_set(target, index, layout->size, arg->as.record.data, NULL);
}

static oc_status bind_value(oc_kernel *kernel, oc__entry *target, size_t index, const oc_arg *arg) {
    const oc__declaration *parameter = &kernel->own.parameters[index];
    switch (arg->kind) {
    case OC_ARG_SIGNED:
    case OC_ARG_UNSIGNED:
    case OC_ARG_REAL: {
        if (!parameter->size) return refuse_type(kernel, index, OC_TYPE_NONE, NULL);
        uint64_t converted[2] = { 0 };
        oc_status status = oc__number_convert(arg, (oc_type)parameter->type, converted);
        return status ? status : oc__entry_set(target, index, parameter->size, converted, converted);
    }
    case OC_ARG_FLOATS: return bind_typed(kernel, target, index, arg->type, arg->as.floats);
    case OC_ARG_VALUE: return bind_typed(kernel, target, index, arg->type, arg->as.bytes.data);
    case OC_ARG_STRUCT: return bind_struct(kernel, target, index, arg);
    case OC_ARG_BYTES:
        if (!arg->as.bytes.data) return refuse("the value's pointer is NULL");
        if (parameter->size && arg->as.bytes.size != parameter->size)
            return refuse("it has %" PRIu32 " bytes, but is given %zu", parameter->size, arg->as.bytes.size);
        return oc__entry_set(target, index, arg->as.bytes.size, arg->as.bytes.data, NULL);
    default: return refuse("it needs a value, but is given memory. Are the arguments in order?");
    }
}

oc_status oc__kernel_bind(oc_kernel *kernel, oc__entry *target, size_t index, const oc_arg *arg) {
    switch (kernel->own.parameters[index].kind) {
    case OC__GLOBAL_POINTER:
    case OC__CONSTANT_POINTER: return check_buffer(kernel, index, arg);
    case OC__LOCAL_POINTER: return bind_local(target, index, arg);
    case OC__BY_VALUE: return bind_value(kernel, target, index, arg);
    case OC__IMAGE_2D:
    case OC__IMAGE_3D:
    case OC__SAMPLER: return oc__kernel_bind_image(kernel, target, index, arg);
    default: return refuse("pipes, queues, and 1D and array images cannot be passed. Use a buffer.");
    }
}
