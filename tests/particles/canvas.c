#include "particles/canvas.h"

oc_particle_renderer *renderer;
float projection[16];
const oc_camera camera = { .projection = projection };
float picture[HEIGHT][WIDTH][4];

static canvas_desc canvas;
static GLuint framebuffer;

size_t host_setups(const canvas_desc **list) {
    static const canvas_desc setups[] = { { 0 },
                                          { .baseline = true },
                                          { GL_DEPTH_COMPONENT16, .corner = { 7, 13 } },
                                          { GL_DEPTH24_STENCIL8, .samples = 4, .corner = { 5, 3 } },
                                          { GL_DEPTH_COMPONENT24, .samples = 4, .baseline = true },
                                          { GL_DEPTH32F_STENCIL8, .corner = { 1, 0 } },
                                          { GL_DEPTH_COMPONENT32F, .is_reversed = true },
                                          { .is_upside_down = true, .corner = { 0, 9 } } };
    *list = setups;
    return LENGTH(setups) - (GLAD_GL_VERSION_4_5 ? 0 : 2);
}

void open_best_path(void) {
    gl_host_ask_for(4, 5);
    if (!gl_host_open_headless(&host)) gl_host_ask_for(3, 3), open_headless_gl();
    open_env((oc_env_desc){ .gl_loader = host.loader });
}

static GLuint framebuffer_of(GLenum depth_format, int samples) {
    const GLenum formats[] = { GL_RGBA32F, depth_format };
    const GLenum attachments[] = { GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT };
    GLuint made = 0;
    glGenFramebuffers(1, &made);
    glBindFramebuffer(GL_FRAMEBUFFER, made);
    for (size_t i = 0; i < 2 && formats[i]; i++) {
        GLuint storage = 0;
        glGenRenderbuffers(1, &storage);
        glBindRenderbuffer(GL_RENDERBUFFER, storage);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats[i], WIDTH + 16, HEIGHT + 16);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, storage);
    }
    cr_assert_eq(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return made;
}

void open_canvas(canvas_desc desc) {
    canvas = desc;
    if (!desc.depth_format && !desc.has_no_depth) desc.depth_format = GL_DEPTH_COMPONENT24;
    framebuffer = desc.is_window ? 0 : framebuffer_of(desc.depth_format, desc.samples);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(desc.corner[0], desc.corner[1], WIDTH, HEIGHT);
    if (GLAD_GL_VERSION_4_5)
        glClipControl(desc.is_upside_down ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                      desc.is_reversed ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glDepthFunc(desc.is_reversed ? GL_GREATER : GL_LESS);
    const float matrix[16] = { [0] = 2.0F / WIDTH,
                               [5] = 2.0F / HEIGHT,
                               [10] = desc.is_reversed ? 0.01F : -0.02F,
                               [12] = -1,
                               -1,
                               desc.is_reversed ? 1 : -1,
                               1 };
    memcpy(projection, matrix, sizeof matrix);
    oc_particle_renderer_destroy(renderer);
    renderer =
        oc_particle_renderer_create(env, &(oc_renderer_desc){ .gl_loader = host.loader, .baseline = desc.baseline });
    cr_assert(renderer, "%s", oc_last_error());
    wipe();
}

void clear_away(void) {
    oc_particles_destroy(particles);
    oc_particle_renderer_destroy(renderer);
    particles = NULL;
    renderer = NULL;
}

void close_canvas(void) {
    clear_away();
    close_gl();
}

void wipe(void) {
    glClearBufferfv(GL_COLOR, 0, (float[4]){ 0 });
    glClearBufferfv(GL_DEPTH, 0, &(float){ canvas.is_reversed ? 0 : 1 });
}

void put_wall(int from, int to, float z) {
    const float w = projection[11] * z + projection[15];
    const float depth = (projection[10] * z + projection[14]) / w;
    glEnable(GL_SCISSOR_TEST);
    glScissor(canvas.corner[0] + from, canvas.corner[1], to - from, HEIGHT);
    glClearBufferfv(GL_DEPTH, 0, &(float){ canvas.is_reversed ? depth : depth / 2 + 0.5F });
    glDisable(GL_SCISSOR_TEST);
}

void develop(void) {
    if (canvas.samples) {
        GLuint resolved = framebuffer_of(0, 0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        glBlitFramebuffer(0, 0, WIDTH + 16, HEIGHT + 16, 0, 0, WIDTH + 16, HEIGHT + 16, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    }
    for (int y = 0; y < HEIGHT; y++)
        glReadPixels(canvas.corner[0], canvas.corner[1] + y, WIDTH, 1, GL_RGBA, GL_FLOAT,
                     picture[canvas.is_upside_down ? HEIGHT - 1 - y : y]);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    cr_assert_eq(glGetError(), GL_NO_ERROR);
}

void draw(const oc_particle_style *style) {
    oc_particles_update(particles, 0);
    assert_ok(oc_particles_draw(renderer, particles, &camera, style));
    develop();
}

double total_of(int channel) {
    double total = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) total += picture[i / WIDTH][i % WIDTH][channel];
    return total;
}
