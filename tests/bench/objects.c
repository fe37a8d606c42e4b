/*
 * A frame in which kernels write n float4 and GL draws one vertex, with the data in different kinds of shared object,
 * beside the same frame with one buffer that Ocius made. It uses the default path, or OCIUS_INTEROP's. For a wrapped
 * buffer, `gl_copy_ms` is one copy of it within GL.
 */
#include "bench.h"
#include "drawing.h"

enum {
    MANY = 16,
    TEXTURE_WIDTH = 4096
};

static const char source[] = "kernel void fill(global float4 *out, float time) { out[get_global_id(0)] = time; }\n"
                             "kernel void paint(write_only image2d_t out, float time) {\n"
                             "    write_imagef(out, (int2)(get_global_id(0), get_global_id(1)), (float4)(time));\n"
                             "}";

typedef struct frame {
    oc_env *env;
    oc_kernel *kernel;
    oc_buffer *buffers[MANY];
    size_t count;
    bool takes_first;
    oc_image *image;
    float time;
    GLuint copied[2]; /* For a wrapped buffer: it, and another of its size. */
} frame;

static void run_frame(void *state) {
    frame *of = state;
    of->time++;
    if (of->takes_first) oc_gl_take(of->env);
    for (size_t i = 0; i < of->count; i++)
        oc_launch(of->kernel, oc_range1(oc_buffer_count(of->buffers[i])), of->buffers[i], of->time);
    oc_image_shape shape = oc_image_describe(of->image);
    if (of->image) oc_launch(of->kernel, oc_range2(shape.width, shape.height), of->image, of->time);
    require(oc_gl_handoff(of->env) == OC_OK, "the handoff failed");
    glDrawArrays(GL_POINTS, 0, 1);
    glFlush();
}

static void copy_within_gl(void *state) {
    const frame *of = state;
    if (!of->copied[0]) return;
    glBindBuffer(GL_COPY_READ_BUFFER, of->copied[0]);
    glBindBuffer(GL_COPY_WRITE_BUFFER, of->copied[1]);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)oc_buffer_bytes(of->buffers[0]));
    glFlush();
}

static void finish(void *state) {
    (void)state;
    glFinish();
}

static frame open_frame(const gl_host *host, const char *kernel) {
    frame made = { .env = oc_env_create(&(oc_env_desc){ .gl_loader = host->loader, .log = ignore_log }) };
    made.kernel = oc_kernel_create(made.env, &(oc_kernel_desc){ .source = source, .name = kernel });
    require(made.kernel, oc_last_error());
    return made;
}

static frame with_buffers(const gl_host *host, size_t n, size_t count, bool takes_first) {
    frame made = open_frame(host, "fill");
    made.takes_first = takes_first;
    const oc_buffer_desc desc = { .type = OC_FLOAT4, .count = n / count, .gl = true, .gl_only_reads = true };
    for (; made.count < count; made.count++) made.buffers[made.count] = oc_buffer_create(made.env, &desc);
    return made;
}

static frame with_wrapped(const gl_host *host, const GLuint own[2], bool gl_only_reads) {
    frame made = open_frame(host, "fill");
    made.copied[0] = own[0];
    made.copied[1] = own[1];
    made.buffers[made.count++] = oc_gl_wrap_buffer(
        made.env, own[0],
        &(oc_buffer_desc){ .type = OC_FLOAT4, .gl_only_reads = gl_only_reads, .gl_keeps_storage = true });
    return made;
}

static frame with_texture(const gl_host *host, size_t n, bool gl_only_reads) {
    frame made = open_frame(host, "paint");
    size_t width = n < TEXTURE_WIDTH ? n : TEXTURE_WIDTH;
    made.image = oc_image_create(
        made.env, &(oc_image_desc){ OC_RGBA32F, width, n / width, .gl = true, .gl_only_reads = gl_only_reads });
    return made;
}

static float first_value(const frame *of) {
    float pixel[4] = { -1 };
    if (of->image) {
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, oc_gl_texture(of->image), 0);
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, pixel);
        glDeleteFramebuffers(1, &framebuffer);
    }
    return of->image ? pixel[0] : float_in_buffer(oc_gl_name(of->buffers[of->count - 1]), 0);
}

static void compare(const char *variant, size_t n, frame ours, frame *one) {
    contestant sides[] = { { run_frame, finish, &ours, 0, NULL },
                           { run_frame, finish, one, 0, NULL },
                           { copy_within_gl, finish, &ours, 0, NULL } };
    time_in_turns(sides, ours.copied[0] ? 3 : 2);
    require(first_value(&ours) == ours.time && glGetError() == GL_NO_ERROR, "GL does not see the last frame");
    report_add(&(row){ "objects", variant, oc_env_device(ours.env)->name, n, sides[0].ms,
                       oc_interop_name(oc_gl_interop(one->env)), .peer_ms = sides[1].ms,
                       .extras = { { ours.copied[0] ? "gl_copy_ms" : NULL, sides[2].ms } } });
    oc_env_destroy(ours.env);
}

void bench_objects(size_t n) {
    n = n ? (n + MANY - 1) / MANY * MANY : 1 << 23;
    gl_host host;
    open_drawing(&host);
    frame one = with_buffers(&host, n, 1, false);
    GLuint own[2];
    glGenBuffers(2, own);
    for (size_t i = 0; i < LENGTH(own); i++) {
        glBindBuffer(GL_ARRAY_BUFFER, own[i]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(n * oc_type_size(OC_FLOAT4)), NULL, GL_DYNAMIC_DRAW);
    }
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);

    compare("16-buffers", n, with_buffers(&host, n, MANY, false), &one);
    compare("16-taken", n, with_buffers(&host, n, MANY, true), &one);
    compare("wrapped", n, with_wrapped(&host, own, true), &one);
    compare("wrapped-2way", n, with_wrapped(&host, own, false), &one);
    compare("texture", n, with_texture(&host, n, true), &one);
    compare("texture-2way", n, with_texture(&host, n, false), &one);
    oc_env_destroy(one.env);
    gl_host_close(&host);
}
