#include "program/kernel.h"
#include "runtime/buffer.h"
#include "runtime/future.h"

#include <ocius/launch.h>

#include <inttypes.h>
#include <string.h>

#define MAX_ITEMS (UINT64_C(1) << 40)

static oc_buffer *buffer_of(const oc_arg *arg) {
    return arg->kind == OC_ARG_BUFFER || arg->kind == OC_ARG_UNCHECKED_BUFFER ? arg->as.buffer : NULL;
}

static oc_status count_items(const oc_env *env, const oc_range *range, uint64_t *items) {
    if (range->dimensions < 1 || range->dimensions > 3)
        return oc__error(OC_ERROR_RANGE, "the range has %u dimensions; use oc_range1, 2 or 3", range->dimensions);
    uint64_t limit = env->device.address_bits < 64 ? UINT32_MAX : MAX_ITEMS;
    *items = 1;
    for (unsigned i = 0; i < range->dimensions; i++) {
        if (range->size[i] > limit || (i && *items && range->size[i] > limit / *items))
            return oc__error(OC_ERROR_RANGE, "the range is past the limit of %" PRIu64 " items. Is a size negative?",
                             limit);
        *items *= range->size[i];
    }
    return OC_OK;
}

/* Leaves `*chosen` NULL where the driver is to choose. */
static oc_status choose_group(const oc_kernel *kernel, const oc_range *range, const size_t **chosen) {
    const size_t *required = kernel->required_group;
    const size_t *group = range->group[0] || range->group[1] || range->group[2] ? range->group : required;
    if (group == required && !required[0]) return OC_OK;
    if (required[0] && memcmp(group, required, sizeof kernel->required_group) != 0)
        return oc__error(OC_ERROR_RANGE, "the kernel requires work-groups of %zu x %zu x %zu; leave the size out",
                         required[0], required[1], required[2]);
    size_t room = kernel->max_group;
    for (unsigned i = 0; i < 3; i++) {
        size_t size = i < range->dimensions ? range->size[i] : 1;
        if (i >= range->dimensions && group[i] != 1)
            return oc__error(OC_ERROR_RANGE, "the range has no dimension %u, so the work-group size there must be 1",
                             i);
        if (!group[i] || group[i] > room || group[i] > kernel->env->device.max_group[i])
            return oc__error(OC_ERROR_RANGE,
                             "a work-group of %zu x %zu x %zu cannot run: it may have %zu items, and 1 "
                             "to %zu in dimension %u",
                             group[0], group[1], group[2], kernel->max_group, kernel->env->device.max_group[i], i);
        if (size % group[i])
            return oc__error(OC_ERROR_RANGE,
                             "the work-group size %zu does not divide the range's %zu in dimension %u. "
                             "Leave the size out, or launch %zu items and guard the kernel.",
                             group[i], size, i, size + group[i] - size % group[i]);
        room /= group[i];
    }
    *chosen = group;
    return OC_OK;
}

/* Some drivers abort, rather than fail, when asked for more than they have. */
static oc_status check_local_memory(const oc_kernel *kernel, const oc_arg *args, size_t count) {
    uint64_t limit = kernel->env->device.info.local_memory;
    uint64_t used = kernel->own_local_memory;
    for (size_t i = 0; i < count && used <= limit; i++)
        if (args[i].kind == OC_ARG_LOCAL)
            used = args[i].as.bytes.size > limit ? args[i].as.bytes.size : used + args[i].as.bytes.size;
    if (used <= limit) return OC_OK;
    return oc__error(OC_ERROR_RANGE, "it needs at least %" PRIu64 " bytes of local memory, but the device has %" PRIu64,
                     used, limit);
}

static oc_status refuse_count(const oc_kernel *kernel, size_t count) {
    oc__text signature = { 0 };
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (i) oc__text_print(&signature, ", ");
        oc__signatures_describe(&kernel->program->signatures, &kernel->parameters[i], &signature);
    }
    oc__draft_write("it takes %zu arguments (%s), but is given %zu", kernel->parameter_count,
                    oc__text_string(&signature), count);
    oc__text_free(&signature);
    return OC_ERROR_SIGNATURE;
}

static oc_status bind_all(oc_kernel *kernel, const oc_arg *args, size_t count) {
    for (size_t i = 0; i < count; i++) {
        oc_status status = oc__kernel_bind(kernel, i, &args[i]);
        if (!status) continue;
        oc__text parameter = { 0 };
        oc__signatures_describe(&kernel->program->signatures, &kernel->parameters[i], &parameter);
        oc__draft_write("argument %zu (%s): %s", i + 1, oc__text_string(&parameter), oc__draft());
        oc__text_free(&parameter);
        return status;
    }
    return OC_OK;
}

static oc_status take_buffers(oc_kernel *kernel, const oc_arg *args, size_t count) {
    size_t with_gl = 0;
    for (size_t i = 0; i < count; i++) {
        oc_buffer *buffer = buffer_of(&args[i]);
        if (buffer && buffer->with_gl) kernel->to_take[with_gl++] = buffer;
    }
    return with_gl ? kernel->env->gl->take(kernel->env, kernel->to_take, with_gl) : OC_OK;
}

static oc_status launch(oc_kernel *kernel, const oc_range *range, const oc_arg *args, size_t count) {
    oc_env *env = kernel->env;
    uint64_t items = 0;
    const size_t *group = NULL;
    oc_status status = oc__env_usable(env);
    if (!status && count != kernel->parameter_count) status = refuse_count(kernel, count);
    if (!status) status = count_items(env, range, &items);
    if (!status) status = choose_group(kernel, range, &group);
    if (!status) status = check_local_memory(kernel, args, count);
    for (size_t probes = SIZE_MAX; !status && probes != kernel->probes;) {
        probes = kernel->probes;
        status = bind_all(kernel, args, count);
    }
    if (!status && items) status = take_buffers(kernel, args, count);
    if (status || !items) return status;

    cl_event event = NULL;
    cl_int code = clEnqueueNDRangeKernel(env->queue, kernel->handle, range->dimensions, NULL, range->size, group, 0,
                                         NULL, &event);
    status = oc__submit(env, code, event, "clEnqueueNDRangeKernel");
    if (!status && kernel->program->unsaved) oc__program_launched(kernel->program);
    return status;
}

/* Every environment that the launch would have touched keeps the failure, so that none hands out stale data. */
static oc_future fail(oc_env *env, oc_status status, const oc_arg *args, size_t count) {
    for (size_t i = 0; i < count && !env; i++)
        if (buffer_of(&args[i])) env = buffer_of(&args[i])->env;
    oc__publish(env ? &env->log : NULL, status);
    for (size_t i = 0; i < count; i++) {
        const oc_buffer *buffer = buffer_of(&args[i]);
        if (buffer && buffer->env != env) oc_future_failed(buffer->env);
    }
    return oc_future_failed(env);
}

oc_future oc_launch_args(oc_kernel *kernel, oc_range range, const oc_arg *args, size_t count) {
    if (!args) count = 0;
    if (!kernel) return fail(NULL, oc__error_null(OC__KERNEL_HANDLE, "oc_launch: the kernel"), args, count);
    oc_env *env = kernel->env;
    oc__mutex_lock(&env->lock);
    oc_status status = launch(kernel, &range, args, count);
    oc_future future = { env, env->submitted };
    /* A process that exits while the driver's own thread is compiling crashes. */
    if (!status && !kernel->has_launched && env->device.quirks.compiles_at_launch) {
        kernel->has_launched = true;
        oc__await_start(env, future.serial);
    }
    oc__mutex_unlock(&env->lock);
    return status ? fail(env, oc__error(status, "oc_launch of %s: %s", kernel->name, oc__draft()), args, count)
                  : future;
}
