/*
 * A frame: a kernel writes n float4 into a vertex buffer, and GL draws from it. `ms` is the time of a frame that draws
 * one vertex, so the kernel and the handoff alone; `host_ms` is how long the calls hold the host while GL draws them
 * all. The floor is the kernel with no GL.
 */
#include "bench.h"
#include "drawing.h"
#include "raw.h"
#include "support/clock.h"

#include <CL/cl_gl.h>
#include <EGL/egl.h>

#include <stdio.h>
#include <stdlib.h>

enum {

    BURSTS = 7,
    HOST_FRAMES = 21
};

static const char source[] = "kernel void k(global float4 *out, float time) {\n"
                             "    uint i = get_global_id(0);\n"
                             "    out[i] = (float4)((i & 1023) / 512.0f - 1, (i >> 10 & 1023) / 512.0f - 1, 0, time);\n"
                             "}";

/* One way to get a frame's vertices into `vertices`. */
typedef struct side {
    void (*produce)(struct side *self, float time);
    size_t n;
    GLuint vertices;
    oc_env *env;
    oc_kernel *kernel;
    oc_buffer *buffer;
    raw peer;
    cl_mem memory;
    void *host_copy;
} side;

typedef struct timing {
    double ms;
    double host_ms;
} timing;

static void produce_ocius(side *self, float time) {
    oc_launch(self->kernel, oc_range1(self->n), self->buffer, time);
    require(oc_gl_handoff(self->env) == OC_OK, "the handoff failed");
}

static void launch_raw(side *self, float time) {
    clSetKernelArg(self->peer.kernel, 0, sizeof(cl_mem), &self->memory);
    clSetKernelArg(self->peer.kernel, 1, sizeof time, &time);
    clEnqueueNDRangeKernel(self->peer.queue, self->peer.kernel, 1, NULL, &self->n, NULL, 0, NULL, NULL);
}

static void produce_by_upload(side *self, float time) {
    launch_raw(self, time);
    clEnqueueReadBuffer(self->peer.queue, self->memory, CL_TRUE, 0, self->n * sizeof(cl_float4), self->host_copy, 0,
                        NULL, NULL);
    glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(self->n * sizeof(cl_float4)), self->host_copy);
}

static void produce_by_khr(side *self, float time) {
    glFinish();
    clEnqueueAcquireGLObjects(self->peer.queue, 1, &self->memory, 0, NULL, NULL);
    launch_raw(self, time);
    clEnqueueReleaseGLObjects(self->peer.queue, 1, &self->memory, 0, NULL, NULL);
    clFinish(self->peer.queue);
}

/* Returns the host's time in `produce`. */
static double frame(side *of, float time, size_t drawn) {
    double start = clock_ms();
    of->produce(of, time);
    double held = clock_ms() - start;
    glDrawArrays(GL_POINTS, 0, (GLsizei)drawn);
    glFlush();
    return held;
}

static double burst(side *of, int frames) {
    double start = clock_ms();
    for (int i = 0; i < frames; i++) frame(of, (float)i, 1);
    glFinish();
    return (clock_ms() - start) / frames;
}

static void verify_last_vertex(const side *of, float time) {
    float w = float_in_buffer(of->vertices, of->n * sizeof(cl_float4) - sizeof w);
    require(w == time && glGetError() == GL_NO_ERROR, "GL does not see the last frame's vertices");
}

static timing measure(side *of) {
    glBindBuffer(GL_ARRAY_BUFFER, of->vertices);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    burst(of, 3);
    int frames = 3 + (int)(100 / (burst(of, 3) + 0.2));
    double bursts[BURSTS];
    for (size_t i = 0; i < BURSTS; i++) bursts[i] = burst(of, frames);

    /* A software renderer needs seconds to draw millions of points. */
    double held[HOST_FRAMES];
    size_t count = 0;
    for (double start = clock_ms(); count < HOST_FRAMES && (count < 3 || clock_ms() - start < 1000); count++)
        held[count] = frame(of, (float)(1000 + count), of->n);
    verify_last_vertex(of, (float)(1000 + count - 1));
    return (timing){ median(bursts, BURSTS), median(held, count) };
}

static cl_context create_gl_context(const gl_host *host, cl_device_id device) {
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    cl_context_properties properties[] = { CL_CONTEXT_PLATFORM,
                                           (cl_context_properties)platform,
                                           CL_GL_CONTEXT_KHR,
                                           (cl_context_properties)eglGetCurrentContext(),
                                           CL_EGL_DISPLAY_KHR,
                                           (cl_context_properties)eglGetCurrentDisplay(),
                                           0 };
    if (!eglGetCurrentContext()) {
        typedef void *(*getter)(void);
        properties[3] = (cl_context_properties)((getter)host->loader("glXGetCurrentContext"))();
        properties[4] = CL_GLX_DISPLAY_KHR;
        properties[5] = (cl_context_properties)((getter)host->loader("glXGetCurrentDisplay"))();
    }
    return clCreateContext(properties, 1, &device, NULL, NULL, NULL);
}

static double measure_floor(side *of) {
    double bursts[BURSTS];
    for (size_t i = 0; i < BURSTS; i++) {
        const int launches = 10;
        double start = clock_ms();
        for (int j = 0; j < launches; j++) launch_raw(of, 0);
        clFinish(of->peer.queue);
        bursts[i] = (clock_ms() - start) / launches;
    }
    return median(bursts, BURSTS);
}

/* With `floor_ms`, the peer is read+upload, and the floor is measured too; without, it is khr+finish. */
static timing measure_peer(const gl_host *host, cl_device_id device, size_t n, double *floor_ms) {
    size_t bytes = n * sizeof(cl_float4);
    side peer = { floor_ms ? produce_by_upload : produce_by_khr, .n = n, .host_copy = malloc(bytes) };
    peer.peer =
        raw_open(floor_ms ? clCreateContext(NULL, 1, &device, NULL, NULL, NULL) : create_gl_context(host, device),
                 device, source);
    glGenBuffers(1, &peer.vertices);
    glBindBuffer(GL_ARRAY_BUFFER, peer.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_DRAW);
    glFinish();
    peer.memory = floor_ms ? clCreateBuffer(peer.peer.context, CL_MEM_WRITE_ONLY, bytes, NULL, NULL)
                           : clCreateFromGLBuffer(peer.peer.context, CL_MEM_WRITE_ONLY, peer.vertices, NULL);
    require(peer.memory && peer.host_copy, "the peer cannot allocate its buffers");
    timing measured = measure(&peer);
    if (floor_ms) *floor_ms = measure_floor(&peer);
    clReleaseMemObject(peer.memory);
    raw_close(&peer.peer);
    glDeleteBuffers(1, &peer.vertices);
    free(peer.host_copy);
    return measured;
}

/* Zero if the path does not work here. */
static timing measure_path(const gl_host *host, oc_interop path, size_t n) {
    side ours = { produce_ocius, .n = n,
                  .env =
                      oc_env_create(&(oc_env_desc){ .gl_loader = host->loader, .interop = path, .log = ignore_log }) };
    if (!ours.env) {
        fprintf(stderr, "ocius-bench: skipped: %s\n", oc_last_error());
        return (timing){ 0 };
    }
    ours.kernel = oc_kernel_create(ours.env, &(oc_kernel_desc){ .source = source });
    ours.buffer = oc_buffer_create(
        ours.env, &(oc_buffer_desc){ .type = OC_FLOAT4, .count = n, .gl = true, .gl_only_reads = true });
    require(ours.kernel && ours.buffer, oc_last_error());
    ours.vertices = oc_gl_name(ours.buffer);
    timing measured = measure(&ours);
    oc_env_destroy(ours.env);
    return measured;
}

static void compare(const gl_host *host, size_t n) {
    timing ours[OC_INTEROP_COPY + 1];
    for (oc_interop path = OC_INTEROP_EXTERNAL; path <= OC_INTEROP_COPY; path++)
        ours[path] = measure_path(host, path, n);

    oc_env *env = oc_env_create(&(oc_env_desc){ .gl_loader = host->loader, .log = ignore_log });
    require(env != NULL, oc_last_error());
    double floor_ms = 0;
    const char *names[] = { "read+upload", "khr+finish" };
    timing peers[2] = { measure_peer(host, oc_native_device(env), n, &floor_ms) };
    if (ours[OC_INTEROP_KHR].ms) peers[1] = measure_peer(host, oc_native_device(env), n, NULL);

    for (oc_interop path = OC_INTEROP_EXTERNAL; path <= OC_INTEROP_COPY; path++)
        for (size_t i = 0; i < LENGTH(peers); i++)
            if (ours[path].ms && peers[i].ms)
                report_add(&(row){ "handoff",
                                   oc_interop_name(path),
                                   oc_env_device(env)->name,
                                   n,
                                   ours[path].ms,
                                   names[i],
                                   peers[i].ms,
                                   floor_ms,
                                   { { "host_ms", ours[path].host_ms }, { "peer_host_ms", peers[i].host_ms } } });
    oc_env_destroy(env);
}

void bench_handoff(size_t n) {
    gl_host host;
    open_drawing(&host);
    compare(&host, n ? n : 1 << 23);
    gl_host_close(&host);
}
