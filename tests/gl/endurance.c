#include "support/gl_case.h"

enum {
    COUNT = 64
};

static const char increment[] = "kernel void k(global uint *values) { values[get_global_id(0)]++; }";

static void run_frames(oc_kernel *kernel, oc_buffer *buffer, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        oc_launch(kernel, oc_range1(COUNT), buffer);
        if (oc_gl_handoff(env) != OC_OK) cr_assert_fail("%s", oc_last_error());
        glDrawArrays(GL_POINTS, 0, COUNT);
        glFlush();
    }
    assert_ok(oc_finish(env));
    glFinish();
}

SharingTest(endurance, ten_thousand_frames_do_not_grow) {
    oc_kernel *kernel = kernel_from(increment);
    oc_buffer *buffer = shared_buffer_of(OC_UINT, COUNT, NULL);
    gl_bind_target(8, 8);
    gl_use(&(shader_desc){
        .vertex = "layout(location = 0) in uint value; void main() { gl_Position = vec4(value % 2u, 0, 0, 2); }",
        .fragment = "out uint pixel; void main() { pixel = 1u; }" });
    glBindBuffer(GL_ARRAY_BUFFER, oc_gl_name(buffer));
    glVertexAttribIPointer(0, 1, GL_UNSIGNED_INT, 0, NULL);
    glEnableVertexAttribArray(0);

    run_frames(kernel, buffer, 2000);
    usage before = measure_usage();
    run_frames(kernel, buffer, 10000);
    /*
     * NVIDIA 580's OpenCL driver never frees the list of handles that it copies in each of this path's four calls a
     * frame. That much is allowed, with a warning; one more allocation a frame still fails.
     */
    const long driver_leak_kib = 10000 * 135 / 1024;
    if (oc_gl_interop(env) == OC_INTEROP_EXTERNAL && strstr(oc_env_device(env)->platform, "NVIDIA")) {
        fprintf(stderr, "[WARN] the heap grew by %ld KiB, of which up to %ld are the driver's known leak\n",
                measure_usage().heap_kib - before.heap_kib, driver_leak_kib);
        before.heap_kib += driver_leak_kib;
    }
    assert_usage_flat(before);
    cr_assert_eq(((const unsigned *)contents_of(buffer))[COUNT - 1], 12000);
}

static void churn(oc_kernel *kernel, int rounds) {
    for (int round = 0; round < rounds; round++) {
        oc_buffer *buffer = shared_buffer_of(OC_UINT, 1 << 16, NULL);
        oc_launch(kernel, oc_range1(COUNT), buffer);
        if (round % 2) assert_ok(oc_gl_handoff(env));
        oc_buffer_destroy(buffer);
    }
    assert_ok(oc_finish(env));
    glFinish();
}

SharingTest(endurance, destroyed_buffers_leave_nothing) {
    oc_kernel *kernel = kernel_from(increment);
    churn(kernel, 100);
    usage before = measure_usage();
    churn(kernel, 200);
    assert_usage_flat(before);
}
