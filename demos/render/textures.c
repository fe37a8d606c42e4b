#include "render/textures.h"

#include <stb_perlin.h>

#include <math.h>
#include <stddef.h>

GLuint texture_create(const texture_desc *desc) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, desc->buffer);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)desc->format, desc->width, desc->height, 0, desc->channels, desc->type,
                 desc->pixels);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    bool mipmaps = desc->pixels || desc->buffer;
    if (mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void texture_bind(GLuint unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

enum {
    NOISE_SIZE = 256
};

static unsigned char fractal(int x, int y, int channel) {
    float sum = 0.5F;
    float weight = 0.45F;
    for (int waves = 4; waves < NOISE_SIZE; waves *= 2) {
        float scale = (float)waves / NOISE_SIZE;
        sum +=
            weight * stb_perlin_noise3_seed((float)x * scale, (float)y * scale, 0.4F, waves, waves, 0, waves + channel);
        weight *= 0.56F;
    }
    return (unsigned char)(fminf(fmaxf(sum, 0), 1) * 255);
}

GLuint texture_create_noise(void) {
    static unsigned char pixels[NOISE_SIZE][NOISE_SIZE][2];
    for (int y = 0; y < NOISE_SIZE; y++)
        for (int x = 0; x < 2 * NOISE_SIZE; x++) pixels[y][x / 2][x % 2] = fractal(x / 2, y, x % 2);
    GLuint texture =
        texture_create(&(texture_desc){ GL_RG8, GL_RG, GL_UNSIGNED_BYTE, NOISE_SIZE, NOISE_SIZE, .pixels = pixels });
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    return texture;
}
