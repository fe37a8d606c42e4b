#include "terrain/support.h"

enum {
    COLUMNS = 83,
    ROWS = 64,
    SAMPLES = COLUMNS * ROWS
};

static void open_hills(float level) {
    open_terrain(&(oc_terrain_desc){ COLUMNS, ROWS, 10, 13,
                                     .noise = { .wavelength = 600, .amplitude = 400, .level = level, .octaves = 5 } });
}

static double sum_of(const float *values) {
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) sum += values[i];
    return sum;
}

static double material(void) {
    oc_buffer *sediment = oc_terrain_water_of(terrain).sediment;
    return sum_of(heights_now()) + (sediment ? sum_of(copy_of(sediment)) : 0);
}

/* By how much any sample is over, or under, all eight of its neighbours. */
static float worst_spike(const float *heights) {
    float worst = 0;
    for (int i = COLUMNS; i < SAMPLES - COLUMNS; i++) {
        float low = INFINITY;
        float high = -INFINITY;
        if ((i + 1) % COLUMNS < 2) continue;
        for (int j = 0; j < 9; j++) {
            const float other = heights[i + (j / 3 - 1) * COLUMNS + j % 3 - 1];
            if (j != 4) low = fmin(low, other), high = fmax(high, other);
        }
        worst = fmax(worst, fmax(heights[i] - high, low - heights[i]));
    }
    return worst;
}

TerrainTest(terrain_erosion, ten_thousand_steps_conserve_material_and_stay_calm) {
    const oc_erosion weathers[] = { { 1, .talus = 0.6F },
                                    { 100, 100, 0.01F, .evaporation = 0.01F },
                                    { 1, .has_sea = true, .sea_level = 2950 } };
    for (size_t weather = 0; weather < LENGTH(weathers); weather++) {
        open_hills(3000);
        const float *before = heights_now();
        const double total = material();
        for (int round = 0; round < 10; round++) {
            oc_terrain_erode(terrain, &weathers[weather], 1000);
            const float *heights = heights_now();
            const float *depths = copy_of(oc_terrain_water_of(terrain).depths);
            assert_each(i, SAMPLES, fabs(heights[i] - 3000) < 400 && depths[i] >= 0 && depths[i] < 300);
            cr_assert_lt(worst_spike(heights), 8, "weather %zu, round %d: %g", weather, round, worst_spike(heights));
            /* One unit in the last place of these heights is 0.00024. */
            assert_near(material() / SAMPLES, total / SAMPLES, 1e-4);
        }
        oc_terrain_dry(terrain);
        cr_assert_null(oc_terrain_water_of(terrain).depths);
        assert_near(material() / SAMPLES, total / SAMPLES, 1e-4);
        const float *after = heights_now();
        double moved = 0;
        for (size_t i = 0; i < SAMPLES; i++) moved += fabs(after[i] - before[i]);
        cr_assert_gt(moved / SAMPLES, 10);
    }
}

TerrainTest(terrain_erosion, repeats_exactly_however_the_steps_are_split) {
    open_hills(0);
    oc_terrain_erode(terrain, NULL, 300);
    const float *at_once = heights_now();
    open_hills(0);
    for (size_t steps = 0; steps <= 24; steps++) oc_terrain_erode(terrain, NULL, steps);
    cr_assert_arr_eq(heights_now(), at_once, SAMPLES * sizeof(float));
}

TerrainTest(terrain_erosion, rain_is_all_there_until_it_evaporates_or_runs_off) {
    for (int is_open = 0; is_open < 2; is_open++) {
        open_hills(0);
        const double total = material();
        oc_terrain_erode(terrain, &(oc_erosion){ 1, .evaporation = 1e-9F, .open_edges = is_open }, 1);
        const double one_step = sum_of(copy_of(oc_terrain_water_of(terrain).depths));
        oc_terrain_erode(terrain, &(oc_erosion){ 1, .evaporation = 1e-9F, .open_edges = is_open }, 399);
        const double share = sum_of(copy_of(oc_terrain_water_of(terrain).depths)) / (400 * one_step);
        cr_assert(is_open ? share < 0.7 && material() < total - 1000 : fabs(share - 1) < 1e-4,
                  "%g of the rain is there", share);
    }
}

TerrainTest(terrain_erosion, a_tower_crumbles_to_its_talus_angle) {
    static float heights[ROWS][COLUMNS];
    heights[30][40] = heights[31][40] = 2000;
    open_terrain(&(oc_terrain_desc){ COLUMNS, ROWS, .heights = heights[0] });
    oc_terrain_erode(terrain, &(oc_erosion){ .talus = 0.6F }, 4000);
    const float(*heap)[COLUMNS] = (void *)heights_now();
    for (int x = 41; x < 70; x++) cr_assert_lt(heap[30][x - 1] - heap[30][x], tan(0.6) + 0.01);
    /* A cone of that volume and slope. */
    assert_near(heap[30][40], cbrt(3 * 4000 * tan(0.6) * tan(0.6) / M_PI), 0.8);
    cr_assert_eq(heap[30][70], 0);
}

/* On an even slope, the water of a third of the width would be in a third of it. */
TerrainTest(terrain_erosion, rain_gathers_into_valleys_that_it_deepens) {
    open_terrain(&(oc_terrain_desc){ COLUMNS, ROWS,
                                     .noise = { .wavelength = 20, .amplitude = 1, .code = "height += 0.5f * z;" } });
    oc_terrain_erode(terrain, &(oc_erosion){ 1, .open_edges = true }, 1500);
    const float *heights = heights_now() + (size_t)25 * COLUMNS;
    const float *depths = (float *)copy_of(oc_terrain_water_of(terrain).depths) + (size_t)25 * COLUMNS;
    double all = 0;
    double in_valleys = 0;
    int valleys = 0;
    for (size_t x = 3; x < COLUMNS - 3; x++) {
        const bool is_valley = heights[x] <= fmin(heights[x - 1], heights[x + 1]) &&
                               heights[x] < (heights[x - 2] + heights[x + 2]) / 2 - 0.3;
        all += depths[x];
        in_valleys += is_valley ? depths[x] : 0;
        valleys += is_valley;
    }
    cr_assert(valleys > 5 && valleys < COLUMNS / 3 && in_valleys > 0.6 * all, "%d valleys have %g of the water",
              valleys, in_valleys / all);
}

TerrainTest(terrain_erosion, drying_in_a_flood_leaves_no_needles) {
    open_hills(0);
    oc_terrain_erode(terrain, &(oc_erosion){ 10, 100, .deposition = 0.01F }, 50);
    const float wet = worst_spike(heights_now());
    oc_terrain_dry(terrain);
    cr_assert_lt(worst_spike(heights_now()), wet + 3);
}

TerrainTest(terrain_erosion, a_surveyed_sea_stays_sea) {
    open_terrain(&(oc_terrain_desc){
        COLUMNS, ROWS, .noise = { .wavelength = 40, .amplitude = 30, .code = "height = max(height, 0.0f);" } });
    const float *before = heights_now();
    oc_terrain_erode(terrain, &(oc_erosion){ 1, .talus = 0.6F, .has_sea = true }, 300);
    oc_terrain_dry(terrain);
    const float *after = heights_now();
    assert_each(i, SAMPLES, before[i] > 0 || after[i] == 0);
    cr_assert_lt(sum_of(after), 0.95 * sum_of(before));
}
