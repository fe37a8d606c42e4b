#include "support/gl_case.h"

/* An odd width, so that rows of one byte a pixel are not aligned. */
enum {
    WIDTH = 37,
    HEIGHT = 5,
    PIXELS = WIDTH * HEIGHT
};

static const char halve[] = "kernel void k(read_only image2d_t in, write_only image2d_t out) {\n"
                            "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
                            "    write_imagef(out, at, 0.5f * read_imagef(in, at));\n"
                            "}";

static GLuint texture_of(GLenum internal, bool complete) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)internal, WIDTH, HEIGHT, 0, GL_RGBA, GL_FLOAT, NULL);
    if (complete) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return texture;
}

static float shade(int frame, size_t pixel, size_t channel) {
    return (float)((pixel * 7 + channel * 31 + (size_t)frame * 13) % 128 * 2) / 255;
}

static void check_frames(oc_kernel *kernel, oc_image *in, oc_image *out, size_t channels) {
    cr_assert(in && out, "%s", oc_last_error());
    float pixels[PIXELS][4];
    for (int frame = 0; frame < 4; frame++) {
        for (size_t i = 0; i < (size_t)4 * PIXELS; i++) pixels[i / 4][i % 4] = shade(frame, i / 4, i % 4);
        glBindTexture(GL_TEXTURE_2D, oc_gl_texture(in));
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, pixels);
        oc_launch(kernel, oc_range2(WIDTH, HEIGHT), in, out);
        assert_ok(oc_gl_handoff(env));
        glBindTexture(GL_TEXTURE_2D, oc_gl_texture(out));
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, pixels);
        for (size_t i = 0; i < channels * PIXELS; i++) {
            float error = pixels[i / channels][i % channels] - shade(frame, i / channels, i % channels) / 2;
            if (error > 0.001F || error < -0.001F)
                cr_assert_fail("format %d, frame %d, value %zu is off by %f", oc_image_describe(in).format, frame, i,
                               error);
        }
    }
    cr_assert_eq(oc_gl_texture_traffic(in).to_gl, 0, "a read_only image went back");
    oc_image_destroy(in);
    oc_image_destroy(out);
}

SharingTest(textures, wrapped_and_made_ones_carry_pixels_both_ways) {
    static const struct {
        oc_format format;
        GLenum internal;
        size_t channels;
    } cases[] = { { OC_RGBA8, GL_RGBA8, 4 },  { OC_RGBA8, GL_RGBA, 4 },      { OC_R8, GL_R8, 1 },
                  { OC_R32F, GL_R32F, 1 },    { OC_RGBA16F, GL_RGBA16F, 4 }, { OC_RGBA32F, GL_RGBA32F, 4 },
                  { OC_RGBA16, GL_RGBA16, 4 } };
    oc_kernel *kernel = kernel_from(halve);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        for (int kind = 0; kind < 3; kind++) {
            const oc_image_desc promise = { .gl_keeps_storage = kind > 0 };
            GLuint own = texture_of(cases[i].internal, kind != 2);
            oc_image *in = oc_gl_wrap_texture(env, own, &promise);
            cr_assert_eq(oc_image_describe(in).format, cases[i].format, "%s", oc_last_error());
            check_frames(kernel, in, oc_gl_wrap_texture(env, texture_of(cases[i].internal, kind != 2), &promise),
                         cases[i].channels);
            cr_assert(glIsTexture(own));
        }
        const oc_image_desc desc = { cases[i].format, WIDTH, HEIGHT, .gl = true };
        oc_image *made = oc_image_create(env, &desc);
        GLuint name = oc_gl_texture(made);
        check_frames(kernel, made, oc_image_create(env, &desc), cases[i].channels);
        cr_assert_not(glIsTexture(name));
    }
    cr_assert_eq(oc_env_memory(env).used, 0);
}

SharingTest(textures, a_shader_samples_each_frame_and_unwritten_pixels_stay) {
    enum {
        FRAMES = 40
    };
    oc_image *image = oc_image_create(
        env, &(oc_image_desc){ OC_R32UI, 2, 1, .data = (unsigned[]){ 5, 6 }, true, .gl_only_reads = true });
    oc_kernel *kernel = kernel_from("kernel void k(write_only image2d_t out, uint x, uint spins) {\n"
                                    "    for (uint i = 0; i < spins; i++) x = x * 3 % 1000003 / 3;\n"
                                    "    write_imageui(out, (int2)(1, 0), (uint4)(x));\n"
                                    "}");
    gl_bind_target(2, FRAMES);
    gl_use(&(shader_desc){
        .vertex = "void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }",
        .fragment = "uniform usampler2D image; out uint pixel;\n"
                    "void main() { pixel = texture(image, vec2(gl_FragCoord.x / 2.0, 0.5)).x; }" });
    glBindTexture(GL_TEXTURE_2D, oc_gl_texture(image));
    for (int frame = 0; frame < FRAMES; frame++) {
        oc_launch(kernel, oc_range1(1), image, 100 + frame, 100000);
        assert_ok(oc_gl_handoff(env));
        glViewport(0, frame, 2, 1);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    const GLuint *pixels = gl_read_target(2, FRAMES);
    for (size_t frame = 0; frame < FRAMES; frame++)
        cr_assert(pixels[2 * frame] == 5 && pixels[2 * frame + 1] == 100 + frame, "frame %zu", frame);
    oc_gl_traffic traffic = oc_gl_texture_traffic(image);
    cr_assert_eq(traffic.from_gl, oc_gl_interop(env) <= OC_INTEROP_KHR ? 0 : 8);
}

static void check_rendered(oc_kernel *kernel, int width, int height) {
    size_t count = (size_t)width * height;
    oc_image *image = oc_image_create(env, &(oc_image_desc){ OC_R32UI, width, height, .gl = true });
    oc_buffer *wrong = buffer_of(OC_UINT, 1, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, oc_gl_texture(image), 0);
    glViewport(0, 0, width, height);
    /* A driver may only note a clear, and leave the memory as it was. */
    glClearBufferuiv(GL_COLOR, 0, (GLuint[4]){ 7 });
    oc_launch(kernel, oc_range2(width, height), image, 0, 7, wrong);
    assert_ok(oc_gl_handoff(env));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    oc_launch(kernel, oc_range2(width, height), image, 1, 0, wrong);
    cr_assert_eq(*(unsigned *)contents_of(wrong), 0, "in %d x %d", width, height);

    oc_image_from_buffer(image, NULL, counting_buffer(count, 0));
    assert_ok(oc_gl_handoff(env));
    const GLuint *pixels = gl_read_target(width, height);
    for (size_t i = 0; i < count; i++)
        if (pixels[i] != i) cr_assert_fail("pixel %zu of %d x %d is %u", i, width, height, pixels[i]);
    oc_image_destroy(image);
}

SharingTest(textures, gl_renders_into_one_of_any_size) {
    oc_kernel *kernel =
        kernel_from("kernel void k(read_only image2d_t in, uint slope, uint base, global uint *wrong) {\n"
                    "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
                    "    if (read_imageui(in, at).x != base + slope * (at.y * 4096 + at.x)) atomic_inc(wrong);\n"
                    "}");
    gl_bind_target(1, 1);
    gl_use(&(shader_desc){
        .vertex = "void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }",
        .fragment = "out uint pixel; void main() { pixel = uint(gl_FragCoord.y) * 4096u + uint(gl_FragCoord.x); }" });
    const int sizes[][2] = { { 1, 1 }, { 3, 700 }, { 700, 9 }, { 129, 65 }, { 1920, 1080 } };
    for (size_t i = 0; i < LENGTH(sizes); i++) check_rendered(kernel, sizes[i][0], sizes[i][1]);
}

SharingTest(textures, the_hosts_pixel_settings_neither_matter_nor_change) {
    static const GLenum settings[] = { GL_PACK_ALIGNMENT,   GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,
                                       GL_PACK_SKIP_PIXELS, GL_UNPACK_ALIGNMENT,  GL_UNPACK_ROW_LENGTH,
                                       GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS };
    static const GLenum bindings[] = { GL_TEXTURE_BINDING_2D, GL_PIXEL_PACK_BUFFER_BINDING,
                                       GL_PIXEL_UNPACK_BUFFER_BINDING };
    glActiveTexture(GL_TEXTURE3);
    const GLuint bound[] = { texture_of(GL_RGBA8, true), gl_buffer_of(4, NULL), gl_buffer_of(4, NULL) };
    glBindBuffer(GL_PIXEL_PACK_BUFFER, bound[1]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, bound[2]);
    for (size_t i = 0; i < LENGTH(settings); i++) glPixelStorei(settings[i], 8);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);

    unsigned pixels[6] = { 1, 2, 3, 4, 5, 6 };
    oc_image *image = oc_image_create(env, &(oc_image_desc){ OC_R32UI, 3, 2, .data = pixels, .gl = true });
    assert_ok(oc_image_write(image, &(oc_region){ 1, 1, 0, 1, 1, 1 }, &(unsigned){ 50 }));
    assert_ok(oc_gl_handoff(env));
    assert_ok(oc_image_read(image, NULL, pixels));
    cr_assert_arr_eq(pixels, ((unsigned[]){ 1, 2, 3, 4, 50, 6 }), sizeof pixels);
    oc_image_destroy(image);
    for (size_t i = 0; i < LENGTH(settings) + LENGTH(bindings); i++) {
        GLint value = 0;
        glGetIntegerv(i < LENGTH(settings) ? settings[i] : bindings[i - LENGTH(settings)], &value);
        cr_assert_eq((GLuint)value, i < LENGTH(settings) ? 8 : bound[i - LENGTH(settings)]);
    }
}

SharingTest(textures, misuse_is_named) {
    assert_not_created(oc_gl_wrap_texture(env, 999, NULL), OC_ERROR_GL, "no GL texture");
    assert_not_created(oc_gl_wrap_texture(env, texture_of(GL_RGB8, true), NULL), OC_ERROR_UNSUPPORTED, "0x8051");
    assert_not_created(oc_image_create(env, &(oc_image_desc){ OC_RGBA8, 2, 2, 2, .gl = true }), OC_ERROR_UNSUPPORTED,
                       "2D");
    GLuint cube = 0;
    glGenTextures(1, &cube);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
    assert_not_created(oc_gl_wrap_texture(env, cube, NULL), OC_ERROR_UNSUPPORTED, "no GL_TEXTURE_2D");
    oc_image *image = oc_gl_wrap_texture(env, texture_of(GL_RGBA8, true), NULL);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_FLOAT, NULL);
    assert_fails(oc_gl_take_only(env, image), OC_ERROR_GL, "resized from 37 x 5 to 8 x 8");
}
