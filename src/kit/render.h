/* What a supplied renderer needs in order to be a guest in the host's GL context. On the public API only. */
#ifndef OCIUS_KIT_RENDER_H
#define OCIUS_KIT_RENDER_H

#include "checks.h"

#include <ocius/render.h>

#include <GL/glcorearb.h>

/* X(type, name). GL 3.3 has all of these. */
#define OC__DRAW_FUNCTIONS(X)                                                                                          \
    X(PFNGLACTIVETEXTUREPROC, ActiveTexture)                                                                           \
    X(PFNGLATTACHSHADERPROC, AttachShader)                                                                             \
    X(PFNGLBINDBUFFERPROC, BindBuffer)                                                                                 \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                                                                       \
    X(PFNGLBINDSAMPLERPROC, BindSampler)                                                                               \
    X(PFNGLBINDTEXTUREPROC, BindTexture)                                                                               \
    X(PFNGLBINDVERTEXARRAYPROC, BindVertexArray)                                                                       \
    X(PFNGLBLENDEQUATIONSEPARATEPROC, BlendEquationSeparate)                                                           \
    X(PFNGLBLENDFUNCSEPARATEPROC, BlendFuncSeparate)                                                                   \
    X(PFNGLBLITFRAMEBUFFERPROC, BlitFramebuffer)                                                                       \
    X(PFNGLBUFFERDATAPROC, BufferData)                                                                                 \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus)                                                         \
    X(PFNGLCOLORMASKIPROC, ColorMaski)                                                                                 \
    X(PFNGLCOMPILESHADERPROC, CompileShader)                                                                           \
    X(PFNGLCOPYTEXSUBIMAGE2DPROC, CopyTexSubImage2D)                                                                   \
    X(PFNGLCREATEPROGRAMPROC, CreateProgram)                                                                           \
    X(PFNGLCREATESHADERPROC, CreateShader)                                                                             \
    X(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                                                                           \
    X(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers)                                                                 \
    X(PFNGLDELETEPROGRAMPROC, DeleteProgram)                                                                           \
    X(PFNGLDELETESAMPLERSPROC, DeleteSamplers)                                                                         \
    X(PFNGLDELETESHADERPROC, DeleteShader)                                                                             \
    X(PFNGLDELETETEXTURESPROC, DeleteTextures)                                                                         \
    X(PFNGLDELETEVERTEXARRAYSPROC, DeleteVertexArrays)                                                                 \
    X(PFNGLDEPTHMASKPROC, DepthMask)                                                                                   \
    X(PFNGLDISABLEPROC, Disable)                                                                                       \
    X(PFNGLDISABLEIPROC, Disablei)                                                                                     \
    X(PFNGLDRAWARRAYSPROC, DrawArrays)                                                                                 \
    X(PFNGLDRAWBUFFERPROC, DrawBuffer)                                                                                 \
    X(PFNGLDRAWELEMENTSINSTANCEDPROC, DrawElementsInstanced)                                                           \
    X(PFNGLENABLEPROC, Enable)                                                                                         \
    X(PFNGLENABLEIPROC, Enablei)                                                                                       \
    X(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D)                                                             \
    X(PFNGLGENBUFFERSPROC, GenBuffers)                                                                                 \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                                                                       \
    X(PFNGLGENSAMPLERSPROC, GenSamplers)                                                                               \
    X(PFNGLGENTEXTURESPROC, GenTextures)                                                                               \
    X(PFNGLGENVERTEXARRAYSPROC, GenVertexArrays)                                                                       \
    X(PFNGLGETBOOLEANI_VPROC, GetBooleani_v)                                                                           \
    X(PFNGLGETFLOATVPROC, GetFloatv)                                                                                   \
    X(PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC, GetFramebufferAttachmentParameteriv)                               \
    X(PFNGLGETINTEGERVPROC, GetIntegerv)                                                                               \
    X(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog)                                                                   \
    X(PFNGLGETPROGRAMIVPROC, GetProgramiv)                                                                             \
    X(PFNGLGETSHADERINFOLOGPROC, GetShaderInfoLog)                                                                     \
    X(PFNGLGETSTRINGPROC, GetString)                                                                                   \
    X(PFNGLGETSTRINGIPROC, GetStringi)                                                                                 \
    X(PFNGLGETTEXLEVELPARAMETERIVPROC, GetTexLevelParameteriv)                                                         \
    X(PFNGLGETTEXPARAMETERIVPROC, GetTexParameteriv)                                                                   \
    X(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation)                                                                 \
    X(PFNGLGETVERTEXATTRIBIVPROC, GetVertexAttribiv)                                                                   \
    X(PFNGLISENABLEDPROC, IsEnabled)                                                                                   \
    X(PFNGLISENABLEDIPROC, IsEnabledi)                                                                                 \
    X(PFNGLISPROGRAMPROC, IsProgram)                                                                                   \
    X(PFNGLISTEXTUREPROC, IsTexture)                                                                                   \
    X(PFNGLISVERTEXARRAYPROC, IsVertexArray)                                                                           \
    X(PFNGLLINKPROGRAMPROC, LinkProgram)                                                                               \
    X(PFNGLPIXELSTOREIPROC, PixelStorei)                                                                               \
    X(PFNGLPOLYGONMODEPROC, PolygonMode)                                                                               \
    X(PFNGLREADBUFFERPROC, ReadBuffer)                                                                                 \
    X(PFNGLREADPIXELSPROC, ReadPixels)                                                                                 \
    X(PFNGLSAMPLERPARAMETERIPROC, SamplerParameteri)                                                                   \
    X(PFNGLSHADERSOURCEPROC, ShaderSource)                                                                             \
    X(PFNGLTEXBUFFERPROC, TexBuffer)                                                                                   \
    X(PFNGLTEXIMAGE2DPROC, TexImage2D)                                                                                 \
    X(PFNGLTEXPARAMETERIPROC, TexParameteri)                                                                           \
    X(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D)                                                                           \
    X(PFNGLUNIFORM1IPROC, Uniform1i)                                                                                   \
    X(PFNGLUNIFORM4FVPROC, Uniform4fv)                                                                                 \
    X(PFNGLUNIFORMMATRIX4FVPROC, UniformMatrix4fv)                                                                     \
    X(PFNGLUSEPROGRAMPROC, UseProgram)                                                                                 \
    X(PFNGLVERTEXATTRIBDIVISORPROC, VertexAttribDivisor)

/* For a compute shader that writes a buffer. */
#define OC__COMPUTE_FUNCTIONS(X)                                                                                       \
    X(PFNGLBINDBUFFERBASEPROC, BindBufferBase)                                                                         \
    X(PFNGLBINDBUFFERRANGEPROC, BindBufferRange)                                                                       \
    X(PFNGLDISPATCHCOMPUTEPROC, DispatchCompute)                                                                       \
    X(PFNGLGETINTEGER64I_VPROC, GetInteger64i_v)                                                                       \
    X(PFNGLMEMORYBARRIERPROC, MemoryBarrier)

#define OC__DRAW_MEMBER(type, name) type name; /* NOLINT(bugprone-macro-parentheses) */

typedef struct oc__painter {
    oc_env *env;
    OC__DRAW_FUNCTIONS(OC__DRAW_MEMBER)
    /* The rest are NULL where they are missing or of no use. */
    OC__COMPUTE_FUNCTIONS(OC__DRAW_MEMBER)
    PFNGLBLENDFUNCSEPARATEIPROC BlendFuncSeparatei;
    PFNGLBLENDEQUATIONSEPARATEIPROC BlendEquationSeparatei;
    PFNGLDRAWARRAYSINDIRECTPROC DrawArraysIndirect;
    bool has_clip_control;
    bool has_viewport_array;
    bool has_alpha_test;
    size_t most_texels; /* In a buffer texture. */
    GLuint vertex_array;
} oc__painter;

/* These report their failures in the name of `call`. A painter must not be moved. */
oc_status oc__painter_start(oc__painter *gl, oc_env *env, const oc_renderer_desc *desc, const char *call);
/* Whether its own context is current. */
bool oc__painter_is_home(const oc__painter *gl);
void oc__painter_stop(oc__painter *gl);

/*
 * Returns 0 on failure. The samplers, a list that ends in NULL, get the units from 0 on. Leaves it in use. With no
 * `fragment`, `vertex` is a compute shader.
 */
GLuint oc__shader_create(const oc__painter *gl, const char *defines, const char *vertex, const char *fragment,
                         const char *const *samplers, const char *call);

typedef struct oc__uniform {
    const char *name;
    float values[4];
} oc__uniform;

/* With the program in use. */
void oc__set_uniforms(const oc__painter *gl, GLuint program, const oc__uniform *uniforms, size_t count);

/* Checks it, and gives what it lacks the identity. */
bool oc__camera_complete(const oc__caller *caller, const oc_camera *given, oc_camera *full);
/* In doubles, for far views. */
void oc__camera_to_clip(const oc_camera *camera, double matrix[16]);

enum {
    OC__UNITS = 8,
    OC__SWITCHES = 17,
    OC__MOST_OUTPUTS = 16,
    OC__PACK_SETTINGS = 10
};

/* All that a renderer may change. */
typedef struct oc__host_state {
    GLint program;
    GLint vertex_array;
    GLint active_unit;
    GLint textures[OC__UNITS][2];
    GLint samplers[OC__UNITS];
    GLint framebuffers[2]; /* For drawing, and for reading. */
    GLint buffers[3];
    GLint pack[OC__PACK_SETTINGS];
    GLint blend[6];
    GLint polygon_mode[2];
    GLint depth_mask;
    GLboolean blends;
    GLboolean switches[OC__SWITCHES];
    GLint outputs;
    GLboolean colour_masks[OC__MOST_OUTPUTS][4];
} oc__host_state;

/* Then sets what every draw needs. The host's stencil test, scissor and depth function stay in force. */
void oc__state_save(const oc__painter *gl, oc__host_state *saved);
void oc__state_restore(const oc__painter *gl, const oc__host_state *saved);
/* Blends premultiplied colour into the first output, or else writes it and the depth. */
void oc__set_blending(const oc__painter *gl, bool blends);
void oc__bind_texture(const oc__painter *gl, unsigned unit, GLenum target, GLuint texture);

/* Whatever the host's scissor. Each of the two is a lower left and an upper right corner. */
void oc__blit(const oc__painter *gl, const GLint from[4], const GLint to[4], GLbitfield what);

/* The bound framebuffer and viewport. */
typedef struct oc__target {
    GLint framebuffer;
    GLint viewport[4];
    GLenum depth_format; /* 0 for no depth buffer. */
    GLenum depth_function;
    bool needs_resolve;
    bool is_reversed;     /* Greater depths are nearer. */
    bool is_upside_down;  /* By glClipControl, */
    bool clips_from_zero; /* as is this. */
    float depth_range[2];
} oc__target;

oc_status oc__target_of(const oc__painter *gl, oc__target *target, const char *call);

/* A copy of the viewport's depths. */
typedef struct oc__depth_copy {
    GLuint texture;
    GLuint framebuffer;
    GLenum format;
    GLint size[2];
    GLuint to_buffer; /* A program. */
} oc__depth_copy;

/* Both need the state saved, and a depth buffer. The first leaves the texture bound to `unit`. */
void oc__depth_to_texture(const oc__painter *gl, const oc__target *target, oc__depth_copy *copy, unsigned unit);
/* As floats. */
bool oc__depth_to_buffer(const oc__painter *gl, const oc__target *target, oc__depth_copy *copy, GLuint buffer,
                         const char *call);
void oc__depth_copy_free(const oc__painter *gl, oc__depth_copy *copy);

#endif
