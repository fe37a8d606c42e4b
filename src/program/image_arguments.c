/* The rules for image and sampler parameters. */
#include "program/kernel.h"
#include "runtime/image.h"

#define refuse(...) oc__error(OC_ERROR_SIGNATURE, __VA_ARGS__)

static oc_status bind_image(oc_kernel *kernel, oc__entry *target, size_t index, const oc_arg *arg) {
    if (arg->kind != OC_ARG_IMAGE) return refuse("it needs an oc_image. Are the arguments in order?");
    const oc_image *image = arg->as.image;
    if (!image) return oc__error_null(OC__IMAGE_HANDLE, "the image");
    if (image->env != kernel->env) return refuse("the image belongs to another environment");
    const oc__storage *storage = image->storage;
    if ((storage->shape.depth != 0) != (kernel->own.parameters[index].kind == OC__IMAGE_3D))
        return refuse("the image is %s", storage->shape.depth ? "3D" : "2D");
    return oc__entry_set(target, index, sizeof(cl_mem), &storage->block.memory, (uint64_t[2]){ storage->identity });
}

static oc_status bind_sampler(oc_env *env, oc__entry *target, size_t index, const oc_arg *arg) {
    if (arg->kind != OC_ARG_SAMPLER) return refuse("it needs oc_sampler(flags)");
    uint64_t flags = arg->as.unsigned_value;
    uint64_t edges = flags & (OC_SAMPLE_BORDER | OC_SAMPLE_REPEAT | OC_SAMPLE_MIRROR);
    if (flags >= OC__SAMPLER_KINDS || edges & (edges - 1))
        return refuse("give OC_SAMPLE_ flags, with at most one of BORDER, REPEAT and MIRROR");
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP_TO_EDGE;
    if (edges == OC_SAMPLE_BORDER) addressing = CL_ADDRESS_CLAMP;
    if (edges == OC_SAMPLE_REPEAT) addressing = CL_ADDRESS_REPEAT;
    if (edges == OC_SAMPLE_MIRROR) addressing = CL_ADDRESS_MIRRORED_REPEAT;
    bool normalized = flags & (OC_SAMPLE_NORMALIZED | OC_SAMPLE_REPEAT | OC_SAMPLE_MIRROR);

    cl_sampler *sampler = &env->samplers[flags];
    cl_int code = CL_SUCCESS;
    if (!*sampler)
        *sampler = clCreateSampler(env->context, normalized, addressing,
                                   flags & OC_SAMPLE_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &code);
    if (code != CL_SUCCESS) return oc__check(code, "clCreateSampler");
    return oc__entry_set(target, index, sizeof(cl_sampler), sampler, (uint64_t[2]){ flags });
}

oc_status oc__kernel_bind_image(oc_kernel *kernel, oc__entry *target, size_t index, const oc_arg *arg) {
    return kernel->own.parameters[index].kind == OC__SAMPLER ? bind_sampler(kernel->env, target, index, arg)
                                                             : bind_image(kernel, target, index, arg);
}
