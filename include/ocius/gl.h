/*
 * Sharing buffers and textures with OpenGL. A shared object belongs to GL until a command takes it, and to the
 * environment until the handoff. "The GL thread" is any on which a context of the attached share group is current.
 */
#ifndef OCIUS_GL_H
#define OCIUS_GL_H

#include <ocius/launch_macro.h>
#include <ocius/status.h>

OC_BEGIN_C

/** The sharing paths, best first. */
typedef enum oc_interop {
    OC_INTEROP_AUTO = 0, /**< In a desc: the best that works. As an answer: the environment does not share. */
    OC_INTEROP_EXTERNAL, /**< GL and OpenCL import the same Vulkan memory; semaphores order them on the GPU. */
    OC_INTEROP_KHR,      /**< cl_khr_gl_sharing. */
    OC_INTEROP_MAPPED,   /**< OpenCL works in a persistent mapping of the GL buffer. */
    OC_INTEROP_COPY      /**< Two buffers, and a copy through host memory. */
} oc_interop;

typedef void (*oc_gl_proc)(void);

/** The type of glfwGetProcAddress and eglGetProcAddress. */
typedef oc_gl_proc (*oc_gl_loader)(const char *name);

/** The same with a user pointer, for SDL, Qt and the like. */
typedef void *(*oc_gl_user_loader)(const char *name, void *user);

/**
 * The GL object behind a shared buffer, slice or image, or 0 on failure. Ocius deletes those that it made. Any thread.
 */
OC_API unsigned oc_gl_name(const oc_buffer *buffer);
OC_API unsigned oc_gl_texture(const oc_image *image);

/**
 * A shared OC_UINT buffer of commands for glDrawArraysIndirect (4 values each) or, if `indexed`,
 * glDrawElementsIndirect (5). Each starts as one instance of no vertices; a kernel sets the count, which is a
 * command's first value. Returns NULL on failure. GL thread.
 */
OC_API oc_buffer *oc_gl_draws_create(oc_env *env, size_t draws, bool indexed);

/**
 * Returns all that has been taken to GL: GL commands issued afterwards see what the kernels wrote. On `external` and
 * `khr` the GPU does the waiting. Also returns the environment's unreported failure, if it holds one. GL thread.
 */
OC_API oc_status oc_gl_handoff(oc_env *env);

/** Takes every shared object now, so that any thread can use them until the handoff. GL thread. */
OC_API oc_status oc_gl_take(oc_env *env);

/**
 * The same two for some buffers, slices and images, in one step. A take moves only the slice; a handoff returns the
 * whole buffer that the slice is of. Write oc_gl_take_only(env, a, b) and oc_gl_handoff_only(env, a, b).
 */
OC_API oc_status oc_gl_take_args(oc_env *env, const oc_arg *objects, size_t count);
OC_API oc_status oc_gl_handoff_args(oc_env *env, const oc_arg *objects, size_t count);

/** Bytes copied so far, for the whole buffer that a slice is of. All zero where GL and OpenCL use the same memory. */
typedef struct oc_gl_traffic {
    uint64_t from_gl;
    uint64_t to_gl;
    uint64_t through_host; /**< The part of their sum that went through host memory. */
} oc_gl_traffic;

/** Zeros for NULL, or for an object that is not shared. Any thread. */
OC_API oc_gl_traffic oc_gl_buffer_traffic(const oc_buffer *buffer);
OC_API oc_gl_traffic oc_gl_texture_traffic(const oc_image *image);

/**
 * Call it before the last context of the share group goes. Shared objects keep their contents and work on as plain
 * ones, and the GL objects that Ocius made are deleted. Needs `.gl_detachable`, or an environment that was created
 * without GL. GL thread.
 */
OC_API oc_status oc_gl_detach(oc_env *env);

/**
 * Shares with the context that is current now. Reads the desc's loader, `interop`, `forbid_copies` and
 * `debug_handoff`. Objects that Ocius made get new GL names; wrapped ones wait for oc_gl_rewrap_buffer() or _texture().
 * What was taken at the detach is taken again, until the next handoff.
 */
OC_API oc_status oc_gl_attach(oc_env *env, const oc_env_desc *desc);

/** The path in use, or OC_INTEROP_AUTO if there is none. GL thread, until the first buffer has been shared. */
OC_API oc_interop oc_gl_interop(oc_env *env);

/** Why `path` is not in use; "" if it is. The text lasts until the environment is attached again or destroyed. Threads
 * as oc_gl_interop(). */
OC_API const char *oc_gl_why_not(oc_env *env, oc_interop path);

/** Whether the path in use moves the contents through host memory. Threads as oc_gl_interop(). */
OC_API bool oc_gl_copies(oc_env *env);

/** "external", "khr", "mapped", "copy" or "auto", as OCIUS_INTEROP spells them. */
OC_API const char *oc_interop_name(oc_interop path);

OC_END_C

#ifdef __cplusplus
template <typename... Objects> inline oc_status oc_gl_take_only(oc_env *env, const Objects &...objects) {
    const oc_arg list[] = { oc_arg_from(objects)... };
    return oc_gl_take_args(env, list, sizeof...(Objects));
}

template <typename... Objects> inline oc_status oc_gl_handoff_only(oc_env *env, const Objects &...objects) {
    const oc_arg list[] = { oc_arg_from(objects)... };
    return oc_gl_handoff_args(env, list, sizeof...(Objects));
}

inline oc_status oc_gl_attach(oc_env *env, const oc_env_desc &desc) {
    return oc_gl_attach(env, &desc);
}
#else
#define oc_gl_take_only(env, ...) oc_gl_take_args(env, OC_ARG_LIST(OC_COUNT(env, __VA_ARGS__), __VA_ARGS__))
#define oc_gl_handoff_only(env, ...) oc_gl_handoff_args(env, OC_ARG_LIST(OC_COUNT(env, __VA_ARGS__), __VA_ARGS__))
#endif

#endif
