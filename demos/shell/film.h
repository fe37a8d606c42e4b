/* The high-range image that a scene draws into, and its development: bloom and a tone curve. */
#ifndef OCIUS_DEMO_FILM_H
#define OCIUS_DEMO_FILM_H

#include <glad/gl.h>

#include <stdbool.h>

enum {
    FILM_LEVELS = 7
};

typedef struct target {
    GLuint framebuffer;
    GLuint texture;
    int width;
    int height;
} target;

typedef struct film {
    GLuint blur;
    GLuint develop;
    GLuint exposure; /* The framebuffer that scenes draw to. */
    GLuint renderbuffers[2];
    target levels[FILM_LEVELS]; /* The image, then its halves. */
    target print;               /* The developed picture. */
} film;

bool film_create(film *self);
/* Binds a cleared framebuffer of this size. */
void film_begin(film *self, int width, int height);
/* Leaves the print bound. */
void film_develop(const film *self);

#endif
