#include "shell/output.h"

#include <cJSON.h>
#include <png.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Closes `file`, which may be NULL. */
static bool finish(FILE *file, const char *path, bool written) {
    if (file && fclose(file) != 0) written = false;
    if (!written) fprintf(stderr, "ocius-demo: cannot write %s: %s\n", path, strerror(errno));
    return written;
}

bool write_screenshot(const char *path, const target *picture) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = picture->width, .height = picture->height, .format = PNG_FORMAT_RGB
    };
    unsigned char *pixels = malloc((size_t)picture->width * picture->height * 3);
    if (!pixels) return finish(NULL, path, false);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, picture->width, picture->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);

    /* Opened here, since libpng deletes a path that it fails to write. GL's first row is the bottom one. */
    FILE *file = fopen(path, "wb");
    bool written =
        finish(file, path, file && png_image_write_to_stdio(&image, file, 0, pixels, -3 * picture->width, NULL));
    free(pixels);
    char *full_path = written ? realpath(path, NULL) : NULL;
    if (written) printf("wrote %s\n", full_path ? full_path : path);
    free(full_path);
    return written;
}

bool write_stats(const char *path, oc_env *env, size_t frames, double ms_per_frame) {
    cJSON *stats = cJSON_CreateObject();
    cJSON_AddStringToObject(stats, "device", oc_env_device(env)->name);
    cJSON_AddStringToObject(stats, "renderer", (const char *)glGetString(GL_RENDERER));
    cJSON_AddStringToObject(stats, "interop", oc_interop_name(oc_gl_interop(env)));
    cJSON_AddBoolToObject(stats, "copies", oc_gl_copies(env));
    cJSON_AddNumberToObject(stats, "frames", (double)frames);
    cJSON_AddNumberToObject(stats, "ms_per_frame", ms_per_frame);
    char *text = cJSON_Print(stats);
    FILE *file = text ? fopen(path, "w") : NULL;
    bool written = finish(file, path, file && fprintf(file, "%s\n", text) > 0);
    free(text);
    cJSON_Delete(stats);
    return written;
}
