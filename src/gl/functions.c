#include "gl/functions.h"

#include "runtime/error.h"
#include "runtime/os.h"

#include <string.h>

typedef struct loader {
    const oc_env_desc *desc;
    const char *missing;
} loader;

static oc__function find(loader *from, const char *name) {
    const oc_env_desc *desc = from->desc;
    oc__function function =
        desc->gl_loader ? desc->gl_loader(name) : oc__as_function(desc->gl_user_loader(name, desc->gl_user));
    if (!function) from->missing = name;
    return function;
}

#define LOAD(result, name, parameters)                                                                                 \
    gl->name = (result(*) parameters)find(&from, "gl" #name); /* NOLINT(bugprone-macro-parentheses) */

static bool has(const oc__gl *gl, const char *extension) {
    int count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (unsigned i = 0; i < (unsigned)count; i++) {
        const char *listed = gl->GetStringi(GL_EXTENSIONS, i);
        if (listed && strcmp(listed, extension) == 0) return true;
    }
    return false;
}

/* Loaders return stubs for names that the context lacks, so only its version and extensions say what may be called. */
static void load_optional(oc__gl *gl, const oc_env_desc *desc, unsigned version, bool es) {
    loader from = { desc, NULL };
    if (version >= (es ? 310 : 420) || has(gl, "GL_ARB_shader_image_load_store"))
        gl->MemoryBarrier = (void (*)(unsigned))find(&from, "glMemoryBarrier");
    if (es ? has(gl, "GL_EXT_buffer_storage") : version >= 440 || has(gl, "GL_ARB_buffer_storage"))
        gl->BufferStorage = (void (*)(unsigned, ptrdiff_t, const void *, unsigned))find(&from, es ? "glBufferStorageEXT"
                                                                                                  : "glBufferStorage");

    if (!es && (version >= 450 || has(gl, "GL_ARB_direct_state_access")))
        gl->GetTextureParameteriv = (void (*)(unsigned, unsigned, int *))find(&from, "glGetTextureParameteriv");
    gl->has_texture_storage = version >= 420 || has(gl, "GL_ARB_texture_storage");

    from.missing = NULL;
    OC__GL_TEXTURES(LOAD)
    gl->has_textures = !es && !from.missing;

    from.missing = NULL;
    if (!has(gl, "GL_EXT_memory_object")) return;
    OC__GL_IDENTITY(LOAD)
    gl->has_identity = !from.missing;
    if (!has(gl, "GL_EXT_memory_object_fd") || !has(gl, "GL_EXT_semaphore") || !has(gl, "GL_EXT_semaphore_fd")) return;
    OC__GL_EXTERNAL(LOAD)
    gl->has_external = !from.missing;
}

oc_status oc__gl_load(oc__gl *gl, const oc_env_desc *desc) {
    loader from = { desc, NULL };
    *gl = (oc__gl){ 0 };
    OC__GL_CORE(LOAD)
    const char *version = gl->GetString ? gl->GetString(GL_VERSION) : NULL;
    if (!version) return oc__error(OC_ERROR_GL, "no GL context is current on this thread. Make one current first.");
    bool es = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0;
    if (oc__version_number(version) < (es ? 300 : 330))
        return oc__error(OC_ERROR_GL, "the GL context is version %s. Ask for 3.3 or later.", version);
    if (from.missing) return oc__error(OC_ERROR_GL, "the GL loader does not find %s", from.missing);
    load_optional(gl, desc, oc__version_number(version), es);
    return OC_OK;
}

unsigned oc__gl_bind(const oc__gl *gl, unsigned target, unsigned name) {
    int previous = 0;
    gl->GetIntegerv(target, &previous);
    gl->BindBuffer(target, name);
    return (unsigned)previous;
}

oc_status oc__gl_confirm_size(const oc__gl *gl, unsigned target, size_t bytes) {
    int64_t size = 0;
    gl->GetBufferParameteri64v(target, GL_BUFFER_SIZE, &size);
    if ((uint64_t)size == bytes) return OC_OK;
    return oc__error(OC_ERROR_MEMORY, "GL cannot allocate a buffer of %zu bytes", bytes);
}

oc_status oc__gl_allocate(const oc__gl *gl, size_t bytes) {
    gl->BufferData(GL_COPY_WRITE_BUFFER, (ptrdiff_t)bytes, NULL, GL_DYNAMIC_DRAW);
    return oc__gl_confirm_size(gl, GL_COPY_WRITE_BUFFER, bytes);
}
