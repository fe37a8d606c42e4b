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
    GL_DRIVER_UUID_EXT = 0x9598,
    GL_LAYOUT_GENERAL_EXT = 0x958D,
    GL_BUFFER_MAPPED = 0x88BC,
    GL_BUFFER_ACCESS_FLAGS = 0x911F,
    GL_BUFFER_IMMUTABLE_STORAGE = 0x821F,
    GL_MAP_INVALIDATE_RANGE_BIT = 0x4,
    GL_VERTEX_SHADER = 0x8B31
};

enum {
    GL_TEXTURE_2D = 0x0DE1,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_TEXTURE_TARGET = 0x1006,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_TEXTURE_WIDTH = 0x1000,
    GL_TEXTURE_HEIGHT = 0x1001,
    GL_TEXTURE_INTERNAL_FORMAT = 0x1003,
    GL_TEXTURE_RED_SIZE = 0x805C,
    GL_TEXTURE_IMMUTABLE_FORMAT = 0x912F,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_TEXTURE_MAX_LEVEL = 0x813D,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_TEXTURE_UPDATE_BARRIER_BIT = 0x100,
    GL_PIXEL_PACK_BUFFER = 0x88EB,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    GL_PIXEL_PACK_BUFFER_BINDING = 0x88ED,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_UNPACK_SWAP_BYTES = 0x0CF0,
    GL_UNPACK_ROW_LENGTH = 0x0CF2,
    GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    GL_UNPACK_ALIGNMENT = 0x0CF5,
    GL_PACK_SWAP_BYTES = 0x0D00,
    GL_PACK_ROW_LENGTH = 0x0D02,
    GL_PACK_SKIP_ROWS = 0x0D03,
    GL_PACK_SKIP_PIXELS = 0x0D04,
    GL_PACK_ALIGNMENT = 0x0D05,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_INT = 0x1404,
    GL_UNSIGNED_INT = 0x1405,
    GL_FLOAT = 0x1406,
    GL_HALF_FLOAT = 0x140B,
    GL_RED = 0x1903,
    GL_RG = 0x8227,
    GL_RGBA = 0x1908,
    GL_RED_INTEGER = 0x8D94,
    GL_RGBA_INTEGER = 0x8D99,
    GL_R8 = 0x8229,
    GL_RG8 = 0x822B,
    GL_RGBA8 = 0x8058,
    GL_SRGB8_ALPHA8 = 0x8C43,
    GL_R16 = 0x822A,
    GL_RGBA16 = 0x805B,
    GL_R16F = 0x822D,
    GL_RG16F = 0x822F,
    GL_RGBA16F = 0x881A,
    GL_R32F = 0x822E,
    GL_RG32F = 0x8230,
    GL_RGBA32F = 0x8814,
    GL_RGBA8UI = 0x8D7C,
    GL_R32UI = 0x8236,
    GL_RGBA32UI = 0x8D70,
    GL_R32I = 0x8235,
    GL_RGBA32I = 0x8D82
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
    X(void, WaitSync, (void *sync, unsigned flags, uint64_t timeout))                                                  \
    X(void, DeleteSync, (void *sync))                                                                                  \
    X(unsigned char, IsBuffer, (unsigned name))                                                                        \
    X(unsigned, CreateShader, (unsigned type))                                                                         \
    X(void, DeleteShader, (unsigned name))                                                                             \
    X(unsigned char, IsShader, (unsigned name))                                                                        \
    X(void, ShaderSource, (unsigned name, int count, const char *const *strings, const int *lengths))                  \
    X(void, GetShaderSource, (unsigned name, int size, int *length, char *source))

/* OpenGL ES lacks some of these. */
#define OC__GL_TEXTURES(X)                                                                                             \
    X(void, GenTextures, (int count, unsigned *names))                                                                 \
    X(void, DeleteTextures, (int count, const unsigned *names))                                                        \
    X(unsigned char, IsTexture, (unsigned name))                                                                       \
    X(void, BindTexture, (unsigned target, unsigned name))                                                             \
    X(void, PixelStorei, (unsigned name, int value))                                                                   \
    X(void, TexParameteri, (unsigned target, unsigned name, int value))                                                \
    X(void, GetTexParameteriv, (unsigned target, unsigned name, int *value))                                           \
    X(void, GetTexLevelParameteriv, (unsigned target, int level, unsigned name, int *value))                           \
    X(void, TexImage2D,                                                                                                \
      (unsigned target, int level, int internal, int width, int height, int border, unsigned layout, unsigned type,    \
       const void *pixels))                                                                                            \
    X(void, TexSubImage2D,                                                                                             \
      (unsigned target, int level, int x, int y, int width, int height, unsigned layout, unsigned type,                \
       const void *pixels))                                                                                            \
    X(void, GetTexImage, (unsigned target, int level, unsigned layout, unsigned type, void *pixels))

#define OC__GL_IDENTITY(X)                                                                                             \
    X(void, GetUnsignedBytevEXT, (unsigned name, unsigned char *value))                                                \
    X(void, GetUnsignedBytei_vEXT, (unsigned name, unsigned index, unsigned char *value))

#define OC__GL_EXTERNAL(X)                                                                                             \
    X(void, CreateMemoryObjectsEXT, (int count, unsigned *names))                                                      \
    X(void, DeleteMemoryObjectsEXT, (int count, const unsigned *names))                                                \
    X(void, ImportMemoryFdEXT, (unsigned memory, uint64_t size, unsigned handle_type, int descriptor))                 \
    X(void, BufferStorageMemEXT, (unsigned target, ptrdiff_t size, unsigned memory, uint64_t offset))                  \
    X(void, TexStorageMem2DEXT,                                                                                        \
      (unsigned target, int levels, unsigned internal, int width, int height, unsigned memory, uint64_t offset))       \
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
    OC__GL_TEXTURES(OC__GL_MEMBER)
    OC__GL_IDENTITY(OC__GL_MEMBER)
    OC__GL_EXTERNAL(OC__GL_MEMBER)
    /* NULL where the context lacks them. */
    void (*BufferStorage)(unsigned target, ptrdiff_t size, const void *data, unsigned flags);
    void (*MemoryBarrier)(unsigned barriers);
    void (*GetTextureParameteriv)(unsigned texture, unsigned name, int *value);
    bool has_textures;
    bool has_texture_storage;
    bool has_identity;
    bool has_external;
} oc__gl;

oc_status oc__gl_load(oc__gl *gl, const oc_env_desc *desc);

/* Binds a buffer to a copy target, and returns the host's binding for the caller to put back. */
unsigned oc__gl_bind(const oc__gl *gl, unsigned target, unsigned name);

/* Confirms by a query, as glGetError is the host's, that the buffer bound to `target` got its storage. */
oc_status oc__gl_confirm_size(const oc__gl *gl, unsigned target, size_t bytes);

/* Gives ordinary storage to the buffer that is bound to GL_COPY_WRITE_BUFFER. */
oc_status oc__gl_allocate(const oc__gl *gl, size_t bytes);

#endif
