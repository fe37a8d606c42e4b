/* The GL functions and constants that Ocius uses, declared here so that it needs no GL header and exports no GL name.
 */
#ifndef OCIUS_GL_FUNCTIONS_H
#define OCIUS_GL_FUNCTIONS_H

#include <ocius/env.h>

enum {
    GL_VERSION = 0x1F02,
    GL_EXTENSIONS = 0x1F03,
    GL_NUM_EXTENSIONS = 0x821D,
    /* Each of these targets is also the query for its own binding. */
    GL_COPY_READ_BUFFER = 0x8F36,
    GL_COPY_WRITE_BUFFER = 0x8F37,
    GL_BUFFER_SIZE = 0x8764,
    GL_STREAM_READ = 0x88E1,
    GL_STREAM_DRAW = 0x88E0,
    GL_DYNAMIC_DRAW = 0x88E8,
    GL_MAP_READ_BIT = 0x1,
    GL_MAP_WRITE_BIT = 0x2,
    GL_MAP_INVALIDATE_BUFFER_BIT = 0x8,
    GL_MAP_PERSISTENT_BIT = 0x40,
    GL_MAP_COHERENT_BIT = 0x80,
    GL_DYNAMIC_STORAGE_BIT = 0x100,
    GL_CLIENT_STORAGE_BIT = 0x200,
    GL_BUFFER_UPDATE_BARRIER_BIT = 0x200,
    GL_SYNC_GPU_COMMANDS_COMPLETE = 0x9117,
    GL_SYNC_FLUSH_COMMANDS_BIT = 0x1,
    GL_TIMEOUT_EXPIRED = 0x911B,
    GL_WAIT_FAILED = 0x911D,
    GL_HANDLE_TYPE_OPAQUE_FD_EXT = 0x9586,
    GL_NUM_DEVICE_UUIDS_EXT = 0x9596,
    GL_DEVICE_UUID_EXT = 0x9597,
    GL_DRIVER_UUID_EXT = 0x9598
};

/* X(result, name without "gl", parameters). GL 3.3 has all of these. */
#define OC__GL_CORE(X)                                                                                                 \
    X(const char *, GetString, (unsigned name))                                                                        \
    X(const char *, GetStringi, (unsigned name, unsigned index))                                                       \
    X(void, GetIntegerv, (unsigned name, int *value))                                                                  \
    X(void, Flush, (void))                                                                                             \
    X(void, Finish, (void))                                                                                            \
    X(void, GenBuffers, (int count, unsigned *names))                                                                  \
    X(void, DeleteBuffers, (int count, const unsigned *names))                                                         \
    X(void, BindBuffer, (unsigned target, unsigned name))                                                              \
    X(void, BufferData, (unsigned target, ptrdiff_t size, const void *data, unsigned usage))                           \
    X(void, BufferSubData, (unsigned target, ptrdiff_t offset, ptrdiff_t size, const void *data))                      \
    X(void, CopyBufferSubData,                                                                                         \
      (unsigned from, unsigned to, ptrdiff_t from_offset, ptrdiff_t to_offset, ptrdiff_t size))                        \
    X(void, GetBufferParameteri64v, (unsigned target, unsigned name, int64_t *value))                                  \
    X(void *, MapBufferRange, (unsigned target, ptrdiff_t offset, ptrdiff_t size, unsigned access))                    \
    X(unsigned char, UnmapBuffer, (unsigned target))                                                                   \
    X(void *, FenceSync, (unsigned condition, unsigned flags))                                                         \
    X(unsigned, ClientWaitSync, (void *sync, unsigned flags, uint64_t nanoseconds))                                    \
    X(void, DeleteSync, (void *sync))

#define OC__GL_IDENTITY(X)                                                                                             \
    X(void, GetUnsignedBytevEXT, (unsigned name, unsigned char *value))                                                \
    X(void, GetUnsignedBytei_vEXT, (unsigned name, unsigned index, unsigned char *value))

#define OC__GL_EXTERNAL(X)                                                                                             \
    X(void, CreateMemoryObjectsEXT, (int count, unsigned *names))                                                      \
    X(void, DeleteMemoryObjectsEXT, (int count, const unsigned *names))                                                \
    X(void, ImportMemoryFdEXT, (unsigned memory, uint64_t size, unsigned handle_type, int descriptor))                 \
    X(void, BufferStorageMemEXT, (unsigned target, ptrdiff_t size, unsigned memory, uint64_t offset))                  \
    X(void, GenSemaphoresEXT, (int count, unsigned *names))                                                            \
    X(void, DeleteSemaphoresEXT, (int count, const unsigned *names))                                                   \
    X(void, ImportSemaphoreFdEXT, (unsigned semaphore, unsigned handle_type, int descriptor))                          \
    X(void, SignalSemaphoreEXT,                                                                                        \
      (unsigned semaphore, unsigned buffer_count, const unsigned *buffers, unsigned texture_count,                     \
       const unsigned *textures, const unsigned *layouts))                                                             \
    X(void, WaitSemaphoreEXT,                                                                                          \
      (unsigned semaphore, unsigned buffer_count, const unsigned *buffers, unsigned texture_count,                     \
       const unsigned *textures, const unsigned *layouts))

#define OC__GL_MEMBER(result, name, parameters) result(*name) parameters; /* NOLINT(bugprone-macro-parentheses) */

typedef struct oc__gl {
    OC__GL_CORE(OC__GL_MEMBER)
    OC__GL_IDENTITY(OC__GL_MEMBER)
    OC__GL_EXTERNAL(OC__GL_MEMBER)
    /* NULL where the context lacks them. */
    void (*BufferStorage)(unsigned target, ptrdiff_t size, const void *data, unsigned flags);
    void (*MemoryBarrier)(unsigned barriers);
    bool has_identity;
    bool has_external;
} oc__gl;

oc_status oc__gl_load(oc__gl *gl, const oc_env_desc *desc);

/* Binds a buffer to a copy target, and returns the host's binding for the caller to put back. */
unsigned oc__gl_bind(const oc__gl *gl, unsigned target, unsigned name);

/* Confirms by a query, as glGetError is the host's, that the buffer bound to `target` got its storage. */
oc_status oc__gl_confirm_size(const oc__gl *gl, unsigned target, size_t bytes);

#endif
