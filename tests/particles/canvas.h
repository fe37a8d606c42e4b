/* A float framebuffer to draw particles on, seen so that a unit is a pixel. The eye is at z = 0, and sees to -100. */
#ifndef OCIUS_TESTS_PARTICLES_CANVAS_H
#define OCIUS_TESTS_PARTICLES_CANVAS_H

#include "particles/support.h"
#include "support/gl_case.h"

enum {
    /* No multiples of a tile. */
    WIDTH = 150,
    HEIGHT = 70
};

/* How a host may have set GL up. */
typedef struct canvas_desc {
    GLenum depth_format; /* Default: 24 bits. */
    bool has_no_depth;
    int samples;
    int corner[2]; /* The viewport's. */
    bool is_reversed;
    bool is_upside_down;
    bool is_window;
    bool baseline;
} canvas_desc;

/* All of them that the context allows. */
size_t host_setups(const canvas_desc **list);

extern oc_particle_renderer *renderer;
extern float projection[16];
extern const oc_camera camera;
/* As of the last develop(), with y up whatever the set-up. */
extern float picture[HEIGHT][WIDTH][4];

#define CanvasSuite(name) TestSuite(name, .init = open_best_path, .fini = close_canvas, .timeout = SECONDS_ALLOWED)
void open_best_path(void);
/* Replaces `renderer`, and wipes. */
void open_canvas(canvas_desc desc);
/* Frees `particles` and `renderer`, which close_canvas() does too. */
void clear_away(void);
void close_canvas(void);

void wipe(void);
/* Solid geometry over these columns, which leaves the colour as it is. */
void put_wall(int from, int to, float z);
/* Also checks that GL has no error. */
void develop(void);
void draw(const oc_particle_style *style);
double total_of(int channel);

#endif
