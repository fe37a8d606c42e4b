/* Makes a wrapper of each row of entry_points.h. An argument's type alone says what there is to check and count. */
#include "layer/each.h"
#include "layer/parts.h"

#include <string.h>

/* The roles below LAYER_KINDS are handles, of that kind. */
enum {
    PLAIN = LAYER_KINDS,
    MEM_LIST,
    PROGRAM_LIST,
    EVENT_LIST,
    NEW_EVENT,
    BINARY_STATUSES
};

/* clang-format off */
#define ROLE_OF(value)                                                                                                 \
    _Generic((value), cl_context: LAYER_CONTEXT, cl_command_queue: LAYER_QUEUE, cl_mem: LAYER_MEM,                     \
             cl_sampler: LAYER_SAMPLER, cl_program: LAYER_PROGRAM, cl_kernel: LAYER_KERNEL, cl_event: LAYER_EVENT,     \
             const cl_mem *: MEM_LIST, const cl_program *: PROGRAM_LIST, const cl_event *: EVENT_LIST,                 \
             cl_event *: NEW_EVENT, cl_int *: BINARY_STATUSES, default: PLAIN)
/* clang-format on */

typedef struct argument {
    int role;
    const void *address;
} argument;

typedef struct invocation {
    layer_call call;
    const argument *arguments;
    size_t count;
} invocation;

static void *pointer_at(const void *address) {
    void *pointer = NULL;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

/* In every function, a list of handles follows its length. */
static void check_list(const invocation *made, size_t index, layer_kind kind) {
    void *const *list = pointer_at(made->arguments[index].address);
    cl_uint length = *(const cl_uint *)made->arguments[index - 1].address;
    for (cl_uint i = 0; list && i < length; i++) layer_check(made->call, kind, pointer_at(&list[i]));
}

/* Only clCreateProgramWithBinary has these, one for each of the devices that its second argument counts. */
static void reject_binaries(const invocation *made, size_t index) {
    cl_int *statuses = pointer_at(made->arguments[index].address);
    cl_uint length = *(const cl_uint *)made->arguments[1].address;
    for (cl_uint i = 0; statuses && i < length; i++) statuses[i] = CL_INVALID_BINARY;
}

/* Returns CL_SUCCESS if the call is to go on to the driver. */
static cl_int begin(const invocation *made) {
    cl_int code = layer_admit(made->call);
    for (size_t i = 0; i < made->count; i++) {
        int role = made->arguments[i].role;
        if (role < LAYER_KINDS) layer_check(made->call, role, pointer_at(made->arguments[i].address));
        if (role == MEM_LIST) check_list(made, i, LAYER_MEM);
        if (role == PROGRAM_LIST) check_list(made, i, LAYER_PROGRAM);
        if (role == EVENT_LIST) check_list(made, i, LAYER_EVENT);
        if (role == BINARY_STATUSES && code == CL_INVALID_BINARY) reject_binaries(made, i);
    }
    return code;
}

static cl_int end(const invocation *made, cl_int code) {
    const argument *last = &made->arguments[made->count - 1];
    const cl_event *event = last->role == NEW_EVENT ? pointer_at(last->address) : NULL;
    if (event && code == CL_SUCCESS) layer_hold(LAYER_EVENT, *event);
    return code;
}

static void hold_if_counted(int role, const void *handle) {
    if (role < LAYER_KINDS && handle) layer_hold(role, handle);
}

#define DECLARED(type, name) type name
#define PASSED(type, name) name
#define DESCRIBED(type, name) ((argument){ ROLE_OF(name), &(name) })
#define DESCRIBE(name, ...)                                                                                            \
    const argument arguments[] = { EACH(DESCRIBED, __VA_ARGS__) };                                                     \
    const invocation made = { CALL_##name, arguments, LENGTH(arguments) }

#define WRAP_STATUS(name, ...)                                                                                         \
    static cl_int CL_API_CALL wrapped_##name(EACH(DECLARED, __VA_ARGS__)) {                                            \
        DESCRIBE(name, __VA_ARGS__);                                                                                   \
        cl_int code = begin(&made);                                                                                    \
        return code ? code : end(&made, layer_below.name(EACH(PASSED, __VA_ARGS__)));                                  \
    }

#define WRAP_CREATE(name, type, ...)                                                                                   \
    static type CL_API_CALL wrapped_##name(EACH(DECLARED, __VA_ARGS__), cl_int *code_out) {                            \
        DESCRIBE(name, __VA_ARGS__);                                                                                   \
        cl_int code = begin(&made);                                                                                    \
        type result = code ? NULL : layer_below.name(EACH(PASSED, __VA_ARGS__), &code);                                \
        hold_if_counted(ROLE_OF(result), result);                                                                      \
        end(&made, code);                                                                                              \
        if (code_out) *code_out = code;                                                                                \
        return result;                                                                                                 \
    }

#define WRAP_RETAIN(name, type)                                                                                        \
    static cl_int CL_API_CALL wrapped_##name(type handle) {                                                            \
        layer_check(CALL_##name, ROLE_OF(handle), handle);                                                             \
        cl_int code = layer_admit(CALL_##name);                                                                        \
        if (code == CL_SUCCESS) code = layer_below.name(handle);                                                       \
        if (code == CL_SUCCESS) layer_hold(ROLE_OF(handle), handle);                                                   \
        return code;                                                                                                   \
    }

/* The reference goes first: once the driver has freed the object, another thread may be given its address. */
#define WRAP_RELEASE(name, type, invalid)                                                                              \
    static cl_int CL_API_CALL wrapped_##name(type handle) {                                                            \
        const int role = ROLE_OF(handle);                                                                              \
        layer_admit(CALL_##name);                                                                                      \
        return role == PLAIN || layer_drop(CALL_##name, role, handle) ? layer_below.name(handle) : (invalid);          \
    }

#define WRAP_LOOKUP(name, ...)                                                                                         \
    static void *CL_API_CALL wrapped_##name(EACH(DECLARED, __VA_ARGS__)) {                                             \
        return layer_admit(CALL_##name) ? NULL : layer_below.name(EACH(PASSED, __VA_ARGS__));                          \
    }

LAYER_ENTRY_POINTS(WRAP_STATUS, WRAP_CREATE, WRAP_RETAIN, WRAP_RELEASE, WRAP_LOOKUP)

#define INSTALL(name, ...) table->name = wrapped_##name;

void layer_wrap(cl_icd_dispatch *table) {
    LAYER_ENTRY_POINTS(INSTALL, INSTALL, INSTALL, INSTALL, INSTALL)
}
