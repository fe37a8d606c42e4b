#include "program/placement.h"
#include "program/range.h"
#include "program/wrapper.h"
#include "runtime/image.h"
#include "runtime/profile.h"
#include "runtime/queue.h"

#include <inttypes.h>

/* One launch, as it is worked out. */
typedef struct plan {
    oc_kernel *kernel;
    const oc_range *range;
    const oc_arg *args;
    size_t count;
    oc__grid grid;
    oc__entry *entry;
    bool has_slices;
    bool has_uses; /* Something in it is an image, shared or mapped. */
} plan;

/* Some drivers abort, rather than fail, when asked for more than they have. */
static oc_status check_local_memory(const plan *launch) {
    uint64_t limit = launch->kernel->env->device.info.local_memory;
    uint64_t used = launch->kernel->own.own_local_memory;
    for (size_t i = 0; i < launch->count && used <= limit; i++) {
        const oc_arg *arg = &launch->args[i];
        if (arg->kind == OC_ARG_LOCAL)
            used = arg->as.bytes.size > limit ? arg->as.bytes.size : used + arg->as.bytes.size;
    }
    if (used <= limit) return OC_OK;
    return oc__error(OC_ERROR_RANGE, "it needs at least %" PRIu64 " bytes of local memory, but the device has %" PRIu64,
                     used, limit);
}

static oc_status refuse_count(const oc__entry *own, size_t count) {
    oc__text signature = { 0 };
    oc__signatures_describe_all(&own->program->signatures, own->parameters, own->parameter_count, &signature);
    oc__draft_write("it takes %zu argument%s (%s), but is given %zu", own->parameter_count,
                    own->parameter_count == 1 ? "" : "s", oc__text_string(&signature), count);
    oc__text_free(&signature);
    return OC_ERROR_SIGNATURE;
}

static oc_status set_memory(oc__entry *entry, size_t index, cl_mem memory, uint64_t identity) {
    return oc__entry_set(entry, index, sizeof(cl_mem), &memory, (uint64_t[2]){ identity });
}

/* A whole buffer is set at once, so that the usual launch goes over its arguments only this one time. */
static oc_status note_memory(plan *launch, size_t index) {
    const oc_buffer *buffer = oc__arg_buffer(&launch->args[index]);
    launch->has_uses |= launch->args[index].kind == OC_ARG_IMAGE;
    if (!buffer) return OC_OK;
    const oc__storage *storage = buffer->storage;
    launch->has_uses |= storage->shared || storage->mapping;
    if (oc__arg_is_whole(&launch->args[index]))
        return set_memory(launch->entry, index, storage->block.memory, storage->identity);
    launch->has_slices = true;
    return OC_OK;
}

static oc_status bind_all(plan *launch) {
    const oc__entry *own = &launch->kernel->own;
    for (size_t i = 0; i < launch->count; i++) {
        oc_status status = oc__kernel_bind(launch->kernel, launch->entry, i, &launch->args[i]);
        if (!status) status = note_memory(launch, i);
        if (!status) continue;
        if (status == OC__AGAIN) return status;
        oc__text parameter = { 0 };
        oc__signatures_describe(&own->program->signatures, &own->parameters[i], &parameter);
        oc__draft_write("argument %zu (%s): %s", i + 1, oc__text_string(&parameter), oc__draft());
        oc__text_free(&parameter);
        return status;
    }
    return OC_OK;
}

/* A wrapper needs a few more registers, so it may not run as large a work-group as the user's kernel does. */
static bool wrapper_fits(const plan *launch) {
    const size_t *group = launch->grid.group;
    const oc__entry *wrapper = &launch->kernel->wrapper;
    return !wrapper->handle || group[0] * group[1] * group[2] <= wrapper->max_group;
}

static oc_status choose_route(plan *launch) {
    oc_kernel *kernel = launch->kernel;
    bool may_offset = launch->has_slices && oc__wrapper_is_possible(kernel) && wrapper_fits(launch);
    bool has_offsets = false;
    bool pads = oc__grid_is_awkward(kernel, &launch->grid) && oc__wrapper_pads(kernel);
    if (!pads && !launch->has_slices) return OC_OK;
    oc_status status = oc__place(kernel, launch->args, may_offset, &has_offsets);
    if (status || (!has_offsets && !pads)) return status;

    status = oc__wrapper_require(kernel);
    if (status) return status;
    launch->entry = &kernel->wrapper;
    if (pads) oc__grid_pad(kernel, &launch->grid);
    status = bind_all(launch);
    return status ? status : oc__wrapper_bind(kernel, launch->range);
}

static oc_status prepare(plan *launch) {
    oc_kernel *kernel = launch->kernel;
    launch->entry = &kernel->own;
    oc_status status = oc__env_usable(kernel->env);
    if (!status && launch->count != kernel->own.parameter_count) status = refuse_count(&kernel->own, launch->count);
    if (!status) status = oc__grid_of(kernel, launch->range, &launch->grid);
    if (!status) status = check_local_memory(launch);
    if (!status) status = bind_all(launch);
    return status || !launch->grid.items ? status : choose_route(launch);
}

static size_t list_uses(const plan *launch) {
    oc_kernel *kernel = launch->kernel;
    size_t count = 0;
    for (size_t i = 0; i < launch->count; i++) {
        const oc_arg *arg = &launch->args[i];
        const oc_buffer *buffer = oc__arg_buffer(arg);
        oc__access access = oc__parameter_access(&kernel->own.parameters[i]);
        if (buffer) kernel->uses[count++] = oc__buffer_use_all(buffer, access);
        if (arg->kind == OC_ARG_IMAGE) kernel->uses[count++] = oc__image_use(arg->as.image->storage, access);
    }
    return count;
}

static oc_status check_images(const oc__use *uses, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i && uses[i].storage->shape.format; j++)
            if (uses[i].storage == uses[j].storage && uses[i].access != uses[j].access)
                return oc__error(OC_ERROR_SIGNATURE, "one image is passed to be both read and written. Use two.");
    return OC_OK;
}

static oc_status enqueue(const plan *launch) {
    oc_kernel *kernel = launch->kernel;
    oc_env *env = kernel->env;
    oc__entry *entry = launch->entry;
    for (size_t i = 0; i < launch->count && launch->has_slices; i++) {
        const oc__placement *placed = &kernel->placements[i];
        oc_status status =
            oc__arg_buffer(&launch->args[i]) ? set_memory(entry, i, placed->memory, placed->identity) : OC_OK;
        if (status) return status;
    }
    const oc__grid *grid = &launch->grid;
    cl_event event = NULL;
    cl_int code = clEnqueueNDRangeKernel(env->queue, entry->handle, launch->range->dimensions, NULL, grid->size,
                                         grid->group[0] ? grid->group : NULL, 0, NULL, &event);
    oc_status status = oc__submit(env, code, event, "clEnqueueNDRangeKernel");
    if (status) return status;
    if (env->profile) oc__profile_command(env, OC_PROFILE_KERNEL, kernel->own.name, 0);
    if (entry->program->unsaved) oc__program_launched(entry->program);
    return OC_OK;
}

static oc_status run(const plan *launch) {
    oc_kernel *kernel = launch->kernel;
    if (!launch->has_uses && !launch->has_slices) return enqueue(launch);
    size_t uses = list_uses(launch);
    oc_status status = check_images(kernel->uses, uses);
    if (!status) status = oc__uses_try(kernel->env, kernel->uses, uses);
    if (status) return status;
    if (launch->has_slices) status = oc__stage_in(kernel, launch->args);
    if (!status) status = enqueue(launch);
    if (launch->has_slices) status = oc__stage_out(kernel, launch->args, status);
    if (!status) oc__uses_end(kernel->env, kernel->uses, uses);
    return status;
}

static oc_env *env_of(const oc_arg *arg) {
    if (oc__arg_buffer(arg)) return arg->as.buffer->env;
    return arg->kind == OC_ARG_IMAGE && arg->as.image ? arg->as.image->env : NULL;
}

/* Every environment that the launch would have touched keeps the failure, so that none hands out stale data. */
static oc_future fail(oc_env *env, oc_status status, const oc_arg *args, size_t count) {
    for (size_t i = 0; i < count && !env; i++) env = env_of(&args[i]);
    oc_future refused = oc__command_refuse(env, NULL, status);
    for (size_t i = 0; i < count; i++)
        if (env_of(&args[i]) && env_of(&args[i]) != env) oc_future_failed(env_of(&args[i]));
    return refused;
}

oc_future oc_launch_args(oc_kernel *kernel, oc_range range, const oc_arg *args, size_t count) {
    if (!args) count = 0;
    if (!kernel) return fail(NULL, oc__error_null(OC__KERNEL_HANDLE, "oc_launch: the kernel"), args, count);
    oc_env *env = kernel->env;
    plan launch = { .kernel = kernel, .range = &range, .args = args, .count = count };
    oc__command_begin(env);
    oc_status status = OC__AGAIN;
    /* The round that enqueues never releases the lock, so no other thread changes the kernel's arguments in it. */
    while (status == OC__AGAIN) {
        status = prepare(&launch);
        if (!status && launch.grid.items) status = run(&launch);
    }
    if (status) oc__draft_write("oc_launch of %s: %s", kernel->own.name, oc__draft());

    oc_future future = { env, env->submitted };
    /* A process that exits while the driver's own thread is compiling crashes. */
    if (!status && launch.grid.items && !launch.entry->has_launched && env->device.quirks.compiles_at_launch) {
        launch.entry->has_launched = true;
        oc__await_start(env, future.serial);
    }
    oc__mutex_unlock(&env->lock);
    return status ? fail(env, status, args, count) : future;
}
