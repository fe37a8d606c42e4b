#include "shell/film.h"

#include "embedded/blur_frag.h"
#include "embedded/develop_frag.h"
#include "embedded/screen_vert.h"
#include "render/textures.h"
#include "support/gl_host.h"
#include "support/shader.h"

bool film_create(film *self) {
    *self = (film){ .blur = shader_create(&(shader_desc){ .vertex = screen_vert, .fragment = blur_frag }),
                    .develop = shader_create(&(shader_desc){ .vertex = screen_vert, .fragment = develop_frag }) };
    glGenFramebuffers(1, &self->exposure);
    glGenRenderbuffers(2, self->renderbuffers);
    return self->blur && self->develop;
}

static void resize_target(target *self, GLenum format, int width, int height) {
    glDeleteTextures(1, &self->texture);
    self->width = width > 1 ? width : 1;
    self->height = height > 1 ? height : 1;
    self->texture = texture_create(&(texture_desc){ format, GL_RGBA, GL_FLOAT, self->width, .height = self->height });
    if (!self->framebuffer) glGenFramebuffers(1, &self->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->texture, 0);
}

static void resize(film *self, int width, int height) {
    resize_target(&self->print, GL_RGBA8, width, height);
    for (int i = 0; i < FILM_LEVELS; i++) resize_target(&self->levels[i], GL_RGBA16F, width >> i, height >> i);

    const GLenum formats[] = { GL_RGBA16F, GL_DEPTH_COMPONENT24 };
    const GLenum attachments[] = { GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT };
    glBindFramebuffer(GL_FRAMEBUFFER, self->exposure);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, self->renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, gl_is_software() ? 0 : 4, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, self->renderbuffers[i]);
    }
}

void film_begin(film *self, int width, int height) {
    if (width != self->print.width || height != self->print.height) resize(self, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, self->exposure);
    glViewport(0, 0, width, height);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_onto(const target *to, const target *from) {
    glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    glViewport(0, 0, to->width, to->height);
    texture_bind(0, from->texture);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void film_develop(const film *self) {
    const target *levels = self->levels;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, levels[0].framebuffer);
    glBlitFramebuffer(0, 0, levels[0].width, levels[0].height, 0, 0, levels[0].width, levels[0].height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);

    /* Bloom: blur down through the halves, then mix each back into the one above. */
    glUseProgram(self->blur);
    for (int i = 1; i < FILM_LEVELS; i++) draw_onto(&levels[i], &levels[i - 1]);
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, 0.7F);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    for (int i = FILM_LEVELS - 1; i > 1; i--) draw_onto(&levels[i - 1], &levels[i]);
    glDisable(GL_BLEND);

    glUseProgram(self->develop);
    glUniform1i(glGetUniformLocation(self->develop, "bloom"), 1);
    texture_bind(1, levels[1].texture);
    draw_onto(&self->print, &levels[0]);
}
