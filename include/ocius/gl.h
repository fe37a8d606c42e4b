/*
 * Sharing buffers with OpenGL. A shared buffer belongs to GL until a command takes it, and to the environment until
 * the handoff. "The GL thread" is the one on which the context that was current in oc_env_create() is current now.
 */
#ifndef OCIUS_GL_H
#define OCIUS_GL_H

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

/** The GL buffer object behind a buffer made with `.gl = true`, or 0 on failure. Ocius deletes it. Any thread. */
OC_API unsigned oc_gl_name(const oc_buffer *buffer);

/**
 * Returns every taken buffer to GL: GL commands issued afterwards see what the kernels wrote. On `external` and `khr`
 * the GPU does the waiting. Also returns the environment's unreported failure, if it holds one. GL thread.
 */
OC_API oc_status oc_gl_handoff(oc_env *env);

/** Takes every shared buffer now, so that any thread can use them until the handoff. GL thread. */
OC_API oc_status oc_gl_take(oc_env *env);

/** The path in use, or OC_INTEROP_AUTO if there is none. GL thread, until the first buffer has been shared. */
OC_API oc_interop oc_gl_interop(oc_env *env);

/** Why `path` is not in use; "" if it is. The text lives as long as the environment. Threads as oc_gl_interop(). */
OC_API const char *oc_gl_why_not(oc_env *env, oc_interop path);

/** Whether the path in use moves the contents through host memory. Threads as oc_gl_interop(). */
OC_API bool oc_gl_copies(oc_env *env);

/** "external", "khr", "mapped", "copy" or "auto", as OCIUS_INTEROP spells them. */
OC_API const char *oc_interop_name(oc_interop path);

OC_END_C

#endif
