/* Generating, eroding, sculpting and asking a terrain, with no handoff. */
#include "bench.h"
#include "drawing.h"

#include <ocius/algo.h>
#include <ocius/terrain.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    OCTAVES = 8,
    MOST_THREADS = 256
};

typedef struct plot {
    oc_env *env;
    gl_host host;
    oc_terrain *terrain;
    size_t side;
    oc_noise noise;
    bool skips_vertices;
    oc_buffer *floor; /* Read and written once. */
    float *heights;   /* The peer's. */
    size_t threads;
    oc_brush brush;
    oc_terrain_renderer *renderer;
    oc_buffer *rays, *hits;
} plot;

/* `n` is the samples in all. */
static void open_plot(plot *self, size_t n, size_t gpu_side, size_t cpu_side) {
    *self = (plot){ .threads = (size_t)fmin((double)sysconf(_SC_NPROCESSORS_ONLN), MOST_THREADS) };
    self->env = open_sharing_env(&self->host);
    self->side = n                                                 ? (size_t)fmax(sqrt((double)n), 2)
                 : oc_env_device(self->env)->type == OC_DEVICE_CPU ? cpu_side
                                                                   : gpu_side;
    self->terrain = oc_terrain_create(self->env, &(oc_terrain_desc){ self->side, .gl = true });
    require(self->terrain, oc_last_error());
}

static void close_plot(plot *self) {
    free(self->heights);
    oc_terrain_renderer_destroy(self->renderer);
    oc_terrain_destroy(self->terrain);
    oc_env_destroy(self->env);
    gl_host_close(&self->host);
}

static row row_of(const plot *self, const char *name, const char *variant, double ms) {
    return (row){ name, variant, oc_env_device(self->env)->name, self->side * self->side, .ms = ms };
}

static void finish(void *state) {
    require(!oc_finish(((plot *)state)->env), oc_last_error());
}

static void touch(void *state) {
    const plot *self = state;
    oc_buffer *words = self->floor;
    OC_PARALLEL(self->env, oc_buffer_count(words), (words), { words[i] += 1; });
}

static void set_floor(plot *self, size_t bytes_each) {
    self->floor = oc_buffer_create(
        self->env, &(oc_buffer_desc){ OC_UINT4, .count = self->side * self->side * bytes_each / 32 + 1 });
}

static void generate(void *state) {
    const plot *self = state;
    oc_terrain_generate(self->terrain, &self->noise, (oc_terrain_origin){ 0 });
    if (!self->skips_vertices) oc_terrain_update(self->terrain);
}

typedef struct share {
    const plot *of;
    size_t first;
    pthread_t thread;
} share;

static void *peer_rows(void *state) {
    const share *mine = state;
    const size_t side = mine->of->side;
    for (size_t z = mine->first; z < side; z += mine->of->threads)
        for (size_t x = 0; x < side; x++)
            mine->of->heights[z * side + x] =
                stb_perlin_fbm_noise3((float)x / 256, (float)z / 256, 0, 2, 0.5F, OCTAVES);
    return NULL;
}

static void peer_generate(void *state) {
    const plot *self = state;
    share shares[MOST_THREADS];
    for (size_t i = 0; i < self->threads; i++) {
        shares[i] = (share){ self, .first = i };
        require(!pthread_create(&shares[i].thread, NULL, peer_rows, &shares[i]), "cannot start a thread");
    }
    for (size_t i = 0; i < self->threads; i++) pthread_join(shares[i].thread, NULL);
}

void bench_terrain_noise(size_t n) {
    static const struct {
        const char *name;
        oc_noise noise;
    } kinds[] = { { "gradient", { 0 } },
                  { "heights only", { 0 } },
                  { "simplex", { .basis = OC_NOISE_SIMPLEX } },
                  { "cellular", { .basis = OC_NOISE_CELLULAR } },
                  { "ridged, warped", { .fractal = OC_FRACTAL_RIDGED, .warp = 50 } },
                  { "code", { .code = "height += 0.01f * x;" } } };
    plot self;
    open_plot(&self, n, 4096, 1024);
    set_floor(&self, 24);
    self.heights = malloc(self.side * self.side * sizeof(float));
    require(self.heights, "out of memory");
    contestant sides[] = { { generate, finish, .state = &self },
                           { touch, finish, .state = &self },
                           { peer_generate, .state = &self } };
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        self.noise = kinds[i].noise;
        self.skips_vertices = i == 1;
        time_in_turns(sides, i ? 1 : LENGTH(sides));
        row measured = row_of(&self, "terrain_noise", kinds[i].name, sides[0].ms);
        measured.peer = "stb_perlin", measured.peer_ms = sides[2].ms,
        measured.floor_ms = sides[1].ms / (i == 1 ? 6 : 1);
        measured.extras[0].name = "million_a_second_a_unit";
        measured.extras[0].value =
            OCTAVES * (double)measured.n / measured.ms / 1000 / oc_env_device(self.env)->compute_units;
        report_add(&measured);
    }
    close_plot(&self);
}

static void erode(void *state) {
    oc_terrain_erode(((plot *)state)->terrain, NULL, 1);
}

void bench_terrain_erode(size_t n) {
    plot self;
    open_plot(&self, n, 4096, 1024);
    oc_terrain_set_sun(self.terrain, 1, 1, 0);
    oc_terrain_update(self.terrain);
    require(!oc_wait(oc_terrain_erode(self.terrain, NULL, 200)), oc_last_error());
    const double bytes_each = (double)oc_env_memory(self.env).peak / (double)(self.side * self.side);
    set_floor(&self, 56);
    contestant sides[] = { { erode, finish, .state = &self }, { touch, finish, .state = &self } };
    time_in_turns(sides, LENGTH(sides));
    row measured = row_of(&self, "terrain_erode", "a step", sides[0].ms);
    measured.peer = "copy", measured.peer_ms = measured.floor_ms = sides[1].ms;
    measured.extras[0].name = "bytes_each", measured.extras[0].value = bytes_each;
    report_add(&measured);
    close_plot(&self);
}

/* It wanders, and is lifted every 60 dabs. */
static void dab(plot *self) {
    static unsigned dabs;
    self->brush.x = (float)self->side * (0.5F + 0.3F * sinf(0.003F * (float)dabs));
    self->brush.z = (float)self->side * (0.5F + 0.3F * cosf(0.004F * (float)dabs));
    self->brush.continues = dabs++ % 60;
    oc_terrain_brush(self->terrain, &self->brush);
}

/* Each waits, so the time is how long one dab takes to show. */
static void dab_and_update(void *state) {
    dab(state);
    require(!oc_wait(oc_terrain_update(((plot *)state)->terrain)), oc_last_error());
}

static void update_all(void *state) {
    const plot *self = state;
    oc_terrain_changed(self->terrain, 0, 0, SIZE_MAX, SIZE_MAX);
    require(!oc_wait(oc_terrain_update(self->terrain)), oc_last_error());
}

static void draw(void *state) {
    const plot *self = state;
    const float middle = (float)self->side / 2;
    const float view[16] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -middle, -60, -2 * middle, 1 };
    const float lens[16] = { [0] = 1.2F, [5] = 2.1F, [10] = -1, [11] = -1, [14] = -2 };
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    require(!oc_terrain_draw(self->renderer, &(oc_camera){ view, lens }, NULL), oc_last_error());
    glFinish();
}

static void dab_and_draw(void *state) {
    dab(state);
    draw(state);
}

void bench_terrain_brush(size_t n) {
    const struct {
        const char *name;
        oc_brush brush;
    } kinds[] = { { "raise, 64", { .radius = 64, .strength = 0.1F } },
                  { "smooth, 64", { OC_BRUSH_SMOOTH, .radius = 64, .strength = 0.1F } },
                  { "raise, 512", { .radius = 512, .strength = 0.1F } } };
    plot self;
    open_plot(&self, n, 8192, 2048);
    oc_terrain_set_sun(self.terrain, 1, 0.6F, 0.7F);
    contestant sides[] = { { dab_and_update, .state = &self }, { update_all, .state = &self } };
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        self.brush = kinds[i].brush;
        time_in_turns(sides, i ? 1 : 2);
        row measured = row_of(&self, "terrain_brush", kinds[i].name, sides[0].ms);
        measured.peer = "whole-map", measured.peer_ms = sides[1].ms;
        report_add(&measured);
    }
    self.brush = kinds[0].brush;
    self.renderer = oc_terrain_renderer_create(self.terrain, &(oc_renderer_desc){ .gl_loader = self.host.loader });
    bind_frame(n ? 320 : 1920, n ? 180 : 1080);
    contestant frames[] = { { dab_and_draw, .state = &self }, { draw, .state = &self } };
    time_in_turns(frames, LENGTH(frames));
    row measured = row_of(&self, "terrain_brush", "dab and frame", frames[0].ms);
    measured.peer = "still-frame", measured.peer_ms = frames[1].ms;
    measured.extras[0].name = "triangles",
    measured.extras[0].value = (double)oc_terrain_renderer_statistics(self.renderer).triangles;
    report_add(&measured);
    close_plot(&self);
}

static void cast_all(void *state) {
    const plot *self = state;
    oc_terrain_cast_buffer(self->terrain, self->rays, self->hits);
}

static void cast_one(void *state) {
    const plot *self = state;
    const oc_ray ray = { { 0, 100, 0 }, .direction = { (float)self->side, -110, 0.8F * (float)self->side } };
    require(!oc_terrain_cast(self->terrain, &ray, 1, &(oc_terrain_hit){ .distance = 0 }), oc_last_error());
}

static void probe_one(void *state) {
    require(!isnan(oc_terrain_height(((plot *)state)->terrain, 1, 1)), oc_last_error());
}

void bench_terrain_queries(size_t n) {
    static const char *const names[] = { "65536 rays", "one ray", "one height" };
    plot self;
    open_plot(&self, n, 4096, 4096);
    oc_buffer *rays = self.rays = oc_buffer_create(self.env, &(oc_buffer_desc){ OC_FLOAT8, .count = 65536 });
    self.hits = oc_buffer_create(self.env, &(oc_buffer_desc){ OC_FLOAT8, .count = 65536 });
    const float side = (float)self.side;
    OC_PARALLEL(self.env, 65536, (rays, side),
                { rays[i] = (float8)(0, 100, 0, 0, (i % 256 + 1) * side / 256, -100, (i / 256 + 1) * side / 256, 0); });
    contestant sides[] = { { cast_all, finish, .state = &self },
                           { cast_one, .state = &self },
                           { probe_one, .state = &self } };
    time_in_turns(sides, LENGTH(sides));
    for (size_t i = 0; i < LENGTH(sides); i++) {
        row measured = row_of(&self, "terrain_queries", names[i], sides[i].ms);
        report_add(&measured);
    }
    close_plot(&self);
}
