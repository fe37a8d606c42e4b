/*
 * Each side must wait for the other. One side is made slow, and results pile up on the device with no wait on the host
 * until the last frame, so that a missing sync shows as a value from the wrong frame.
 */
#include "support/gl_case.h"

enum {
    COUNT = 1024,
    FRAMES = 60
};

/* The same text is GLSL and OpenCL C. x is small, but no compiler knows that, so none can unroll the loop away. */
#define SPIN                                                                                                           \
    "uint spin(uint x, uint spins) {\n"                                                                                \
    "    for (spins = min(spins + (x >> 30), 600000u); spins > 0u; spins--) x = x * 1664525u + 1013904223u;\n"         \
    "    return x;\n"                                                                                                  \
    "}\n"

static const char slow_fill[] = SPIN "kernel void k(global uint *out, uint first, uint spins) {\n"
                                     "    out[get_global_id(0)] = spin(first + get_global_id(0), spins);\n"
                                     "}";
static const char record[] = "kernel void k(global const uint *in, global uint *history, uint first) {\n"
                             "    history[first + get_global_id(0)] = in[get_global_id(0)];\n"
                             "}";
static const char glsl_common[] = SPIN "uniform uint first, spins;";
static const char cover_viewport[] =
    "void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }";

static unsigned kernel_spins(void) {
    return oc_env_device(env)->type == OC_DEVICE_CPU ? 20000 : 500000;
}

/* llvmpipe ends any loop after 65,535 turns. */
static unsigned shader_spins(void) {
    return gl_is_software() ? 20000 : 50000;
}

/* Value i of the history must be spin(i). */
static void assert_history(const unsigned *history, unsigned spins) {
    unsigned factor = 1;
    unsigned offset = 0;
    for (unsigned i = 0; i < spins; i++) {
        factor *= 1664525U;
        offset = offset * 1664525U + 1013904223U;
    }
    for (unsigned i = 0; i < FRAMES * COUNT; i++)
        if (history[i] != i * factor + offset)
            cr_assert_fail("frame %u, value %u is %u, not %u", i / COUNT, i % COUNT, history[i], i * factor + offset);
}

SharingTest(ordering, gl_copies_after_a_slow_kernel) {
    oc_buffer *values = shared_buffer_of(OC_UINT, COUNT, NULL);
    oc_kernel *fill = kernel_from(slow_fill);
    const size_t bytes = oc_buffer_bytes(values);
    GLuint history = gl_buffer_of(FRAMES * bytes, NULL);
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        oc_launch(fill, oc_range1(COUNT), values, (size_t)frame * COUNT, kernel_spins());
        assert_ok(oc_gl_handoff(env));
        gl_copy(oc_gl_name(values), history, frame * bytes, bytes);
        glFlush();
    }
    assert_history(gl_contents_of(history, FRAMES * bytes), kernel_spins());
}

SharingTest(ordering, pixels_after_a_slow_kernel) {
    oc_buffer *vertices =
        oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_UINT, .count = COUNT, .gl = true, .gl_only_reads = true });
    oc_kernel *fill = kernel_from(slow_fill);
    gl_bind_target(COUNT, FRAMES);
    gl_use(&(shader_desc){
        .vertex = "layout(location = 0) in uint value; flat out uint colour;\n"
                  "void main() { colour = value; gl_Position = vec4((gl_VertexID + 0.5) / 512.0 - 1.0, 0, 0, 1); }",
        .fragment = "flat in uint colour; out uint pixel; void main() { pixel = colour; }" });
    glBindBuffer(GL_ARRAY_BUFFER, oc_gl_name(vertices));
    glVertexAttribIPointer(0, 1, GL_UNSIGNED_INT, 0, NULL);
    glEnableVertexAttribArray(0);
    for (int frame = 0; frame < FRAMES; frame++) {
        oc_launch(fill, oc_range1(COUNT), vertices, (size_t)frame * COUNT, kernel_spins());
        assert_ok(oc_gl_handoff(env));
        glViewport(0, frame, COUNT, 1);
        glDrawArrays(GL_POINTS, 0, COUNT);
        glFlush();
    }
    assert_history(gl_read_target(COUNT, FRAMES), kernel_spins());
}

static void record_gl_writes(oc_buffer *values, void (*draw)(void)) {
    oc_buffer *history = buffer_of(OC_UINT, (size_t)FRAMES * COUNT, NULL);
    oc_kernel *kernel = kernel_from(record);
    gl_set("spins", shader_spins());
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        gl_set("first", frame * COUNT);
        draw();
        oc_launch(kernel, oc_range1(COUNT), values, history, (size_t)frame * COUNT);
        assert_ok(oc_gl_handoff(env));
    }
    assert_history(contents_of(history), shader_spins());
}

static void draw_with_feedback(void) {
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, COUNT);
    glEndTransformFeedback();
}

SharingTest(ordering, kernel_after_slow_transform_feedback) {
    oc_buffer *values = shared_buffer_of(OC_UINT, COUNT, NULL);
    gl_bind_target(1, 1);
    gl_use(&(shader_desc){
        .common = glsl_common,
        .feedback = "value",
        .vertex = "flat out uint value; void main() { value = spin(first + uint(gl_VertexID), spins); }" });
    glEnable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, oc_gl_name(values));
    record_gl_writes(values, draw_with_feedback);
}

static void draw_triangle(void) {
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static bool has_storage_buffers(void) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), "GL_ARB_shader_storage_buffer_object") == 0)
            return true;
    return false;
}

/* Only fragment shaders run behind the host's back on llvmpipe, so these two are what catch a missing fence there. */
SharingTest(ordering, kernel_after_a_slow_fragment_shader) {
    if (!has_storage_buffers()) cr_skip_test("GL has no storage buffers");
    oc_buffer *values = shared_buffer_of(OC_UINT, COUNT, NULL);
    gl_bind_target(COUNT, 1);
    gl_use(&(shader_desc){
        .version = "330 core\n#extension GL_ARB_shader_storage_buffer_object : require",
        .common = glsl_common,
        .vertex = cover_viewport,
        .fragment = "layout(std430) buffer block { uint values[]; }; out uint pixel;\n"
                    "void main() { uint i = uint(gl_FragCoord.x); values[i] = spin(first + i, spins); pixel = i; }" });
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, oc_gl_name(values));
    record_gl_writes(values, draw_triangle);
}

SharingTest(ordering, kernel_overwrites_after_a_slow_reader) {
    oc_buffer *values =
        oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_UINT, .count = COUNT, .gl = true, .gl_only_reads = true });
    oc_kernel *fill = kernel_from(slow_fill);
    gl_bind_target(COUNT, FRAMES);
    gl_use(&(shader_desc){ .common = glsl_common,
                           .vertex = cover_viewport,
                           .fragment = "uniform usamplerBuffer values; uniform uint zero; out uint pixel;\n"
                                       "void main() { pixel = texelFetch(values, int(gl_FragCoord.x) + "
                                       "int(spin(uint(gl_FragCoord.x), spins) & zero)).x; }" });
    gl_set("spins", shader_spins());
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, oc_gl_name(values));
    for (int frame = 0; frame < FRAMES; frame++) {
        oc_launch(fill, oc_range1(COUNT), values, (size_t)frame * COUNT, 1);
        assert_ok(oc_gl_handoff(env));
        glViewport(0, frame, COUNT, 1);
        draw_triangle();
        glFlush();
    }
    assert_history(gl_read_target(COUNT, FRAMES), 1);
}

/* Each launch takes one more buffer, which GL has written since the launch before. */
SharingTest(ordering, several_takes_and_one_handoff) {
    oc_kernel *advance = kernel_from(SPIN "kernel void k(global const uint *in, global uint *out, uint spins) {\n"
                                          "    out[get_global_id(0)] = spin(in[get_global_id(0)], spins);\n"
                                          "}");
    static unsigned seeds[FRAMES][COUNT];
    for (unsigned i = 0; i < FRAMES * COUNT; i++) seeds[i / COUNT][i % COUNT] = i;
    const size_t bytes = sizeof seeds[0];
    GLuint history = gl_buffer_of(sizeof seeds, NULL);
    oc_buffer *buffers[4];
    for (size_t i = 0; i < LENGTH(buffers); i++) buffers[i] = shared_buffer_of(OC_UINT, COUNT, NULL);

    for (size_t frame = 0; frame < FRAMES; frame += LENGTH(buffers)) {
        for (size_t i = 0; i < LENGTH(buffers); i++) {
            gl_copy(gl_buffer_of(bytes, seeds[frame + i]), oc_gl_name(buffers[i]), 0, bytes);
            oc_launch(advance, oc_range1(COUNT), buffers[i], buffers[i], kernel_spins());
        }
        assert_ok(oc_gl_handoff(env));
        for (size_t i = 0; i < LENGTH(buffers); i++)
            gl_copy(oc_gl_name(buffers[i]), history, (frame + i) * bytes, bytes);
    }
    assert_history(gl_contents_of(history, sizeof seeds), kernel_spins());
}

static oc_future pause_briefly(oc_env *owner, void *user) {
    (void)owner, (void)user;
    sleep_ms(2);
    return (oc_future){ 0 };
}

/* The driver holds such commands back, and submits them later from a thread of its own. */
SharingTest(ordering, frames_whose_commands_wait_for_the_host) {
    oc_buffer *values = shared_buffer_of(OC_UINT, COUNT, NULL);
    oc_kernel *advance =
        kernel_from("kernel void k(global uint *values) {\n"
                    "    values[get_global_id(0)] = values[get_global_id(0)] * 1664525u + 1013904223u;\n"
                    "}");
    static unsigned seeds[COUNT];
    GLuint history = gl_buffer_of(FRAMES * sizeof seeds, NULL);
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        for (unsigned i = 0; i < COUNT; i++) seeds[i] = frame * COUNT + i;
        gl_copy(gl_buffer_of(sizeof seeds, seeds), oc_gl_name(values), 0, sizeof seeds);
        oc_after(env, oc_then((oc_future){ env, 0 }, pause_briefly, NULL));
        oc_launch(advance, oc_range1(COUNT), values);
        assert_ok(oc_gl_handoff(env));
        gl_copy(oc_gl_name(values), history, frame * sizeof seeds, sizeof seeds);
    }
    assert_history(gl_contents_of(history, FRAMES * sizeof seeds), 1);
}
