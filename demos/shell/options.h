#ifndef OCIUS_DEMO_OPTIONS_H
#define OCIUS_DEMO_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MOST_SETTINGS = 16
};

typedef struct options {
    const char *scene;
    bool headless;
    bool no_hud;
    size_t frames; /* 0: until the window is closed. */
    const char *screenshot;
    const char *stats;
    int width;
    int height;
    uint32_t seed;
    size_t particles; /* 0: the scene's choice. */
    const char *settings[MOST_SETTINGS];
    size_t setting_count;
    int point[2]; /* Negative for none. */
    const char *heightmap;
    const char *save;
    const char *kernels; /* A folder laid out as kernels/ is. NULL: the embedded copies. */
} options;

/* Exits after --help or a mistake. */
options options_parse(int argc, char *argv[]);

#endif
