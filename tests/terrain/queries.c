#include "terrain/support.h"

enum {
    COLUMNS = 150,
    ROWS = 70,
    RAYS = 1500
};

#define CELL_X 2.0
#define CELL_Z 3.0

static const float *ground;

static double ground_at(double x, double z) {
    x = fmin(fmax(x / CELL_X, 0), COLUMNS - 1);
    z = fmin(fmax(z / CELL_Z, 0), ROWS - 1);
    const double column = fmin(floor(x), COLUMNS - 2);
    const double row = fmin(floor(z), ROWS - 2);
    const float *corner = ground + (size_t)(row * COLUMNS + column);
    x -= column, z -= row;
    return (corner[0] * (1 - x) + corner[1] * x) * (1 - z) + (corner[COLUMNS] * (1 - x) + corner[COLUMNS + 1] * x) * z;
}

static void open_rough_ground(void) {
    open_terrain(&(oc_terrain_desc){ COLUMNS, ROWS, CELL_X, CELL_Z,
                                     .noise = { .wavelength = 90, .amplitude = 40, .gain = 0.6F } });
    ground = heights_now();
}

static float between(float low, float high) {
    static unsigned seed;
    return low + (high - low) * (float)rand_r(&seed) / (float)RAND_MAX;
}

TerrainTest(terrain_queries, probes_give_the_bilinear_surface_and_its_normal) {
    float places[200][2] = { { NAN, 0 } };
    oc_terrain_hit hits[200];
    open_rough_ground();
    for (size_t i = 1; i < LENGTH(places); i++) {
        places[i][0] = (floorf(between(-10, 160)) + 0.3F) * (float)CELL_X;
        places[i][1] = (floorf(between(-10, 80)) + 0.6F) * (float)CELL_Z;
    }
    assert_ok(oc_terrain_probe(terrain, places[0], LENGTH(places), hits));
    cr_assert_eq(hits[0].distance, -1);
    for (size_t i = 1; i < LENGTH(places); i++) {
        const double x = places[i][0];
        const double z = places[i][1];
        assert_near(hits[i].position[1], ground_at(x, z), 1e-3);
        assert_near(hits[i].normal[0] / hits[i].normal[1], (ground_at(x, z) - ground_at(x + 0.1, z)) / 0.1, 1e-3);
        assert_near(hits[i].normal[2] / hits[i].normal[1], (ground_at(x, z) - ground_at(x, z + 0.1)) / 0.1, 1e-3);
        assert_near(length_of(hits[i].normal), 1, 1e-5);
    }
    cr_assert_eq(oc_terrain_height(terrain, places[9][0], places[9][1]), hits[9].position[1]);
}

/* How high the ray is over the ground there; or far over, outside the edges. */
static double clearance(const oc_ray *ray, double distance) {
    double at[3];
    for (int i = 0; i < 3; i++) at[i] = ray->origin[i] + ray->direction[i] / length_of(ray->direction) * distance;
    const bool is_inside = fabs(at[0] - 149) <= 149.001 && fabs(at[2] - 103.5) <= 103.501;
    return is_inside ? at[1] - ground_at(at[0], at[2]) : 1e9;
}

static void assert_first_hits(void) {
    static oc_ray rays[RAYS];
    static oc_terrain_hit hits[RAYS];
    size_t met = 0;
    for (size_t i = 0; i < RAYS; i++) {
        rays[i] = (oc_ray){ { between(-60, 360), between(0, 60), between(-60, 260) },
                            i % 5 ? 0 : 80,
                            .direction = { between(-9, 9), between(-3, 0.5F), between(-9, 9) } };
        if (i % 7 < 3) rays[i].direction[i % 7] = 0;
        if (i % 50 == 0) rays[i].direction[0] = rays[i].direction[2] = 0, rays[i].direction[1] = -1e-30F;
        if (i % 11 == 0) rays[i].origin[0] = 16 * (float)CELL_X;
    }
    assert_ok(oc_terrain_cast(terrain, rays, RAYS, hits));
    for (size_t i = 0; i < RAYS; i++) {
        const double clear = hits[i].distance >= 0 ? hits[i].distance : rays[i].reach > 0 ? rays[i].reach : 600;
        assert_each(step, (size_t)(fmax(clear - 0.05, 0) * 4), clearance(&rays[i], (double)step / 4) > -0.01);
        if (hits[i].distance < 0) continue;
        cr_assert_lt(clearance(&rays[i], hits[i].distance), 0.01, "ray %zu", i);
        cr_assert(rays[i].reach == 0 || hits[i].distance <= rays[i].reach);
        assert_near(hits[i].position[1], ground_at(hits[i].position[0], hits[i].position[2]), 1e-3);
        met++;
    }
    cr_assert(met > RAYS / 5 && met < RAYS * 4 / 5, "%zu hit", met);
}

TerrainTest(terrain_queries, rays_stop_at_the_first_ground_also_after_an_edit) {
    open_rough_ground();
    assert_first_hits();
    oc_terrain_brush(terrain, &(oc_brush){ .x = 96, .z = 96, .radius = 32.5F, .strength = 150 });
    ground = heights_now();
    assert_first_hits();
}

Test(terrain_queries, rays_that_make_no_sense_miss_and_buffers_are_checked, .init = open_default_env,
     .fini = close_terrain) {
    const oc_ray rays[] = {
        { { 1, 9, 1 }, .direction = { 0, -2, 0 } },      { .origin = { 1, 9, 1 } },
        { { NAN, 9, 1 }, .direction = { 0, -1, 0 } },    { { 1, 9, 1 }, .direction = { 0, -INFINITY, 0 } },
        { { 1, 9, 1 }, NAN, .direction = { 0, -1, 0 } }, { { 1, 9, 1 }, .direction = { 0, 1, 0 } }
    };
    open_terrain(&(oc_terrain_desc){ 2, .heights = (float[]){ 3, 3, 3, 3 } });
    oc_buffer *asked = buffer_of(OC_FLOAT8, LENGTH(rays), rays);
    oc_buffer *answers = buffer_of(OC_FLOAT8, LENGTH(rays), NULL);
    oc_terrain_cast_buffer(terrain, asked, answers);
    const oc_terrain_hit *hits = contents_of(answers);
    for (size_t i = 0; i < LENGTH(rays); i++) assert_near(hits[i].distance, i ? -1 : 6, 1e-5);
    assert_fails(oc_wait(oc_terrain_probe_buffer(terrain, asked, answers)), OC_ERROR_INVALID, "OC_FLOAT2");
    assert_fails(oc_wait(oc_terrain_cast_buffer(terrain, asked, oc_buffer_slice(answers, 0, 2))), OC_ERROR_INVALID,
                 "must have 6");
}
