#include "renderer.h"

#include <stdio.h>
#include <stdlib.h>

#define STARS 100000

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 star;\n"
    "uniform float aspect;\n"
    "out vec3 light;\n"
    "void main() {\n"
    "    vec3 colour = mix(vec3(1, 0.62, 0.3), vec3(0.3, 0.5, 1), smoothstep(0.05, 0.55, star.z));\n"
    "    bool giant = gl_VertexID % 97 == 0;\n"
    "    light = giant ? 0.25 + 0.3 * colour : (0.06 + 0.24 * star.z) * colour;\n"
    "    gl_Position = vec4(1.6 * star.x / aspect, 1.6 * star.y, 0, 1);\n"
    "}\n";

static const char fragment_shader[] = "#version 330 core\n"
                                      "in vec3 light;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = vec4(light, 1); }\n";

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stderr);
    glAttachShader(program, shader);
}

static float random_fraction(void) {
    return (float)rand() / (float)RAND_MAX;
}

renderer renderer_create(void) {
    static float stars[STARS][4];
    for (int i = 0; i < STARS; i++) {
        stars[i][2] = 1.1F * random_fraction();
        stars[i][2] *= 0.4F + 0.6F * random_fraction();
        stars[i][3] = 6.2832F * random_fraction();
    }
    renderer self = { .program = glCreateProgram() };
    glGenVertexArrays(1, &self.vertex_array);
    glBindVertexArray(self.vertex_array);
    glGenBuffers(1, &self.star_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, self.star_buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof stars, stars, GL_DYNAMIC_DRAW);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    attach_shader(self.program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(self.program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(self.program);
    return self;
}

void renderer_draw(const renderer *self, int width, int height) {
    glViewport(0, 0, width, height);
    glClearColor(0.01F, 0.01F, 0.04F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    glPointSize(2);
    glUseProgram(self->program);
    glUniform1f(glGetUniformLocation(self->program, "aspect"), (float)width / (float)height);
    glBindVertexArray(self->vertex_array);
    glDrawArrays(GL_POINTS, 0, STARS);
}

bool save_ppm(const char *path, int width, int height) {
    unsigned char *row = malloc(3 * (size_t)width);
    FILE *file = row ? fopen(path, "wb") : NULL;
    bool saved = file && fprintf(file, "P6\n%d %d\n255\n", width, height) > 0;
    for (int y = height - 1; saved && y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
        saved = fwrite(row, 3 * (size_t)width, 1, file) == 1;
    }
    if (file && fclose(file) != 0) saved = false;
    if (!saved) perror(path);
    free(row);
    return saved;
}
