/* The environment: one OpenCL device, one context, one in-order queue and one program cache. */
#ifndef OCIUS_ENV_H
#define OCIUS_ENV_H

#include <ocius/device.h>
#include <ocius/gl.h>
#include <ocius/status.h>

OC_BEGIN_C

/** Has `run(job)` called exactly once, later and on any thread. It may itself be called on any thread. */
typedef void (*oc_executor)(void (*run)(void *job), void *job, void *user);

struct oc_env_desc {
    /** Enables sharing with the GL context that is current on this thread (GL 3.3 or later, on GLX or EGL). */
    oc_gl_loader gl_loader;
    /** Instead of `gl_loader`; it is passed `gl_user`. Both are used during oc_env_create() only. */
    oc_gl_user_loader gl_user_loader;
    void *gl_user;
    /** Forces a sharing path. Default: OCIUS_INTEROP, else the best that works. */
    oc_interop interop;
    /** Fail rather than share through a path that copies. */
    bool forbid_copies;
    /** Allows oc_gl_detach(). It rules the `khr` path out, which ties OpenCL to one GL context for life. */
    bool gl_detachable;
    /**
     * GL sees zeros in whatever the environment holds, on every path, so that a forgotten handoff shows. Slow. Default:
     * on if OCIUS_DEBUG_HANDOFF is set, and not to 0.
     */
    bool debug_handoff;

    /**
     * "gpu", "cpu", "accelerator", an index of one or two digits, or part of the device's, vendor's or platform's name.
     * Default: OCIUS_DEVICE, else the device that drives the GL context, else the best GPU, else the CPU.
     */
    const char *device;
    /** What the device must be, or have. A type, name or vendor here also sets OCIUS_DEVICE aside. */
    oc_device_filter require;
    /**
     * The application's own OpenCL objects, or another environment's, to use instead of new ones. Each is retained
     * until oc_env_destroy(). A queue implies its context and device, and must be in-order.
     */
    struct _cl_device_id *native_device;
    struct _cl_context *native_context;
    struct _cl_command_queue *native_queue;

    /** Default: OCIUS_CACHE_DIR, else $XDG_CACHE_HOME/ocius, else ~/.cache/ocius. */
    const char *cache_dir;
    /** Bytes on disk past which the least recently used entries go. Default: 256 MiB. */
    size_t cache_limit;
    bool no_disk_cache;

    /** Bytes of device memory past which requests are refused. Default: all that the device has. */
    uint64_t memory_budget;
    /** Times every command; see profile.h. Default: on if OCIUS_TRACE names a file to write a trace to. */
    bool profile;
    /** Runs the functions given to oc_then() and oc_on_done(). Default: a thread of the environment's. */
    oc_executor executor;
    void *executor_user;

    /** Default: stderr. */
    oc_log_fn log;
    void *log_user;
};

/** Where the programs behind this environment's kernels came from. */
typedef struct oc_cache_stats {
    size_t memory_hits;
    size_t disk_hits;
    size_t builds;
} oc_cache_stats;

/** `desc` may be NULL: the best device, and no GL. Returns NULL on failure. Any thread may then use the environment. */
OC_API oc_env *oc_env_create(const oc_env_desc *desc);

/**
 * Waits for the queue and for the functions that follow its futures, then frees the environment with all that it owns.
 * If it shares with GL, call it on the GL thread, before the context goes. No other thread may still be using it. NULL
 * is ignored.
 */
OC_API void oc_env_destroy(oc_env *env);

/** Lives as long as the environment. For a NULL environment: empty strings and zeros. */
OC_API const oc_device_info *oc_env_device(const oc_env *env);

OC_API oc_cache_stats oc_env_cache_stats(oc_env *env);

OC_END_C

#ifdef __cplusplus
inline oc_env *oc_env_create(const oc_env_desc &desc) {
    return oc_env_create(&desc);
}
#endif

#endif
