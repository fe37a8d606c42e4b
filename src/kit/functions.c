/* A renderer's private table of GL functions. */
#include "render.h"

#include <ocius/ocius.h>

#include <string.h>

static oc_gl_proc find(const oc_renderer_desc *desc, const char *name, const char **missing) {
    union {
        void *address;
        oc_gl_proc function;
    } found;
    if (desc->gl_loader)
        found.function = desc->gl_loader(name);
    else
        found.address = desc->gl_user_loader(name, desc->gl_user);
    if (!found.function) *missing = name;
    return found.function;
}

#define LOAD(type, name) gl->name = (type)find(desc, "gl" #name, missing);

static GLint integer(const oc__painter *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static bool has(const oc__painter *gl, const char *extension) {
    for (GLint i = integer(gl, GL_NUM_EXTENSIONS); i-- > 0;)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), extension) == 0) return true;
    return false;
}

/* Names repeat from context to context, so the vertex array carries a mark, in a setting that no draw reads. */
enum {
    MARKED_ATTRIBUTE = 15
};

static GLint mark_of(const oc__painter *gl) {
    return (GLint)((uintptr_t)gl / 8 % (1 << 30) + (1 << 30));
}

static void load_extras(oc__painter *gl, const oc_renderer_desc *desc, const char **missing) {
    int number = 10 * integer(gl, GL_MAJOR_VERSION) + integer(gl, GL_MINOR_VERSION);
    /* These describe the host's state, so they count for a baseline renderer too. */
    gl->has_clip_control = number >= 45 || has(gl, "GL_ARB_clip_control");
    gl->has_viewport_array = number >= 41 || has(gl, "GL_ARB_viewport_array");
    gl->has_alpha_test = !(integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) &&
                         !(integer(gl, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT);
    if (number >= 40) {
        LOAD(PFNGLBLENDFUNCSEPARATEIPROC, BlendFuncSeparatei)
        LOAD(PFNGLBLENDEQUATIONSEPARATEIPROC, BlendEquationSeparatei)
    }
    if (desc->baseline) return;
    if (number >= 40 || has(gl, "GL_ARB_draw_indirect")) LOAD(PFNGLDRAWARRAYSINDIRECTPROC, DrawArraysIndirect)
    /* A CPU device needs the depths in host memory, which is where glReadPixels is at its best. */
    if (oc_env_device(gl->env)->type != OC_DEVICE_CPU && has(gl, "GL_ARB_compute_shader") &&
        has(gl, "GL_ARB_shader_storage_buffer_object")) {
        OC__COMPUTE_FUNCTIONS(LOAD)
    }
}

oc_status oc__painter_start(oc__painter *gl, oc_env *env, const oc_renderer_desc *desc, const char *call) {
    *gl = (oc__painter){ .env = env };
    if (!desc || (!desc->gl_loader && !desc->gl_user_loader))
        return oc_fail(env, OC_ERROR_INVALID, "%s: give the .gl_loader that the environment was given", call);
    const char *missing[1] = { NULL };
    OC__DRAW_FUNCTIONS(LOAD)
    const char *version = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!version) return oc_fail(env, OC_ERROR_GL, "%s: no GL context is current on this thread", call);
    if (strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0)
        return oc_fail(env, OC_ERROR_UNSUPPORTED, "%s: the supplied renderer needs desktop GL", call);
    if (!*missing) load_extras(gl, desc, missing);
    if (*missing) return oc_fail(env, OC_ERROR_GL, "%s: the GL loader does not find %s", call, *missing);
    if (oc_gl_interop(env) == OC_INTEROP_AUTO)
        return oc_fail(env, OC_ERROR_GL, "%s: the environment does not share with GL. Give it a .gl_loader.", call);

    gl->most_texels = (size_t)integer(gl, GL_MAX_TEXTURE_BUFFER_SIZE);

    GLint hosts = integer(gl, GL_VERTEX_ARRAY_BINDING);
    gl->GenVertexArrays(1, &gl->vertex_array);
    gl->BindVertexArray(gl->vertex_array);
    gl->VertexAttribDivisor(MARKED_ATTRIBUTE, (GLuint)mark_of(gl));
    gl->BindVertexArray((GLuint)hosts);
    return OC_OK;
}

bool oc__painter_is_home(const oc__painter *gl) {
    if (!gl->GetString(GL_VERSION) || !gl->IsVertexArray(gl->vertex_array)) return false;
    GLint hosts = integer(gl, GL_VERTEX_ARRAY_BINDING);
    GLint mark = 0;
    gl->BindVertexArray(gl->vertex_array);
    gl->GetVertexAttribiv(MARKED_ATTRIBUTE, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &mark);
    gl->BindVertexArray((GLuint)hosts);
    return mark == mark_of(gl);
}

void oc__painter_stop(oc__painter *gl) {
    gl->DeleteVertexArrays(1, &gl->vertex_array);
}
