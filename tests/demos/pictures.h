/* Running ocius-demo as a user would, and reading what it writes. */
#ifndef OCIUS_TESTS_DEMOS_PICTURES_H
#define OCIUS_TESTS_DEMOS_PICTURES_H

#include "support/check.h"

#include <png.h>

#define run_demo(...)                                                                                                  \
    wait_for_child(start_program(                                                                                      \
        (const char *[]){ "ocius-demo", "--size", "320x180", "--frames", "2", "--no-hud", __VA_ARGS__, NULL }))

/* Three bytes a pixel. */
static inline void read_picture(const char *path, unsigned width, unsigned height, void *pixels) {
    png_image image = { .version = PNG_IMAGE_VERSION };
    cr_assert(png_image_begin_read_from_file(&image, path) && image.width == width && image.height == height);
    image.format = PNG_FORMAT_RGB;
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
}

#endif
