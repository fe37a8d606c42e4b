/* Each scene shows its subject, and answers the mouse and its controls. */
#include "demos/pictures.h"

#include <ocius/terrain_io.h>

#include <math.h>
#include <sys/wait.h>

TestSuite(scenes, .init = enter_scratch_folder, .timeout = SECONDS_ALLOWED);

enum {
    WIDTH = 320,
    HEIGHT = 180
};

typedef bool (*colour_test)(const unsigned char *rgb);

/* In the last picture, within `reach` of a pixel each way. */
static int count_near(int x, int y, int reach, colour_test passes) {
    static unsigned char pixels[HEIGHT][WIDTH][3];
    read_picture("last.png", WIDTH, HEIGHT, pixels);
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += abs(i % WIDTH - x) <= reach && abs(i / WIDTH - y) <= reach && passes(pixels[i / WIDTH][i % WIDTH]);
    return count;
}

#define show(...) cr_assert_eq(run_demo("--headless", "--screenshot", "last.png", __VA_ARGS__), 0)

static bool is_bright(const unsigned char *rgb) {
    return rgb[0] > 140 || rgb[1] > 140 || rgb[2] > 140;
}

static bool is_warm(const unsigned char *rgb) {
    return rgb[0] > rgb[2] + 40;
}

static bool is_blue(const unsigned char *rgb) {
    return rgb[2] > rgb[0] + 40;
}

Test(scenes, fireworks_burst_by_themselves_and_where_the_mouse_points) {
    show("fireworks", "--particles", "12000");
    cr_assert_gt(count_near(160, 60, 160, is_bright), 200);
    show("fireworks", "--particles", "12000", "--set", "rate=0", "--point", "80x50", "--frames", "70");
    cr_assert_gt(count_near(80, 50, 30, is_bright), 60);
    cr_assert_eq(count_near(240, 50, 70, is_bright), 0);
}

Test(scenes, a_galaxy_has_a_bright_core_and_a_black_hole_gathers_stars) {
    show("galaxy", "--particles", "100000");
    cr_assert_gt(count_near(160, 86, 5, is_bright), 115);
    cr_assert_lt(count_near(20, 20, 20, is_bright), 20);
    const int undisturbed = count_near(230, 90, 4, is_bright);
    show("galaxy", "--particles", "100000", "--set", "hole=0.1", "--point", "230x90", "--frames", "60");
    cr_assert_gt(count_near(230, 90, 4, is_bright), undisturbed + 30);
}

Test(scenes, sand_heaps_up_unless_it_is_slippery_and_the_ball_follows_the_mouse) {
    show("sand", "--particles", "4000");
    const int heaped = count_near(135, 122, 14, is_warm);
    cr_assert(heaped > 500 && count_near(260, 110, 20, is_blue) == 0, "%d sandy pixels", heaped);
    show("sand", "--particles", "4000", "--set", "friction=0", "--point", "260x110", "--frames", "45");
    cr_assert_lt(count_near(135, 122, 14, is_warm), heaped * 3 / 4);
    cr_assert_gt(count_near(260, 110, 20, is_blue), 600);
}

Test(scenes, mistaken_controls_give_an_exit_code) {
    const int statuses[] = { run_demo("sand", "--set", "flow=2"), run_demo("sand", "--set", "flow=nan"),
                             run_demo("galaxy", "--set", "flow=1"), run_demo("galaxy", "--heightmap", "a.hgt") };
    for (size_t i = 0; i < LENGTH(statuses); i++) cr_assert_eq(WEXITSTATUS(statuses[i]), 2);
}

static bool is_green(const unsigned char *rgb) {
    return rgb[1] > rgb[0] && rgb[1] > rgb[2];
}

static double mean_change(const char *before, const char *after, double *highest) {
    oc_heightmap maps[2];
    assert_ok(oc_heightmap_load(before, NULL, &maps[0]));
    assert_ok(oc_heightmap_load(after, NULL, &maps[1]));
    cr_assert(maps[0].columns == maps[1].columns && maps[0].cell_x == maps[1].cell_x);
    const size_t count = maps[0].columns * maps[0].rows;
    double sum = 0;
    *highest = 0;
    for (size_t i = 0; i < count; i++) {
        const double rise = maps[1].heights[i] - maps[0].heights[i];
        sum += fabs(rise);
        *highest = fmax(*highest, rise);
    }
    for (size_t i = 0; i < 2; i++) oc_heightmap_free(&maps[i]);
    return sum / (double)count;
}

Test(scenes, a_terrain_is_saved_opened_sculpted_and_rained_on) {
    double highest = 0;
    show("terrain", "--save", "island.tif");
    cr_assert(count_near(160, 100, 80, is_green) > 1500 && count_near(20, 160, 15, is_blue) > 800);
    show("terrain", "--heightmap", "island.tif", "--point", "160x110", "--frames", "10", "--save", "raised.tif");
    cr_assert(mean_change("island.tif", "raised.tif", &highest) < 1 && highest > 20, "raised by %g", highest);
    show("terrain", "--heightmap", "island.tif", "--set", "rain=2", "--frames", "20", "--save", "eroded.tif");
    cr_assert_gt(mean_change("island.tif", "eroded.tif", &highest), 1);
}

Test(scenes, an_endless_terrain_has_ground_long_after_its_first_edge) {
    show("terrain", "--set", "world=endless", "--set", "cruise=2", "--frames", "200");
    cr_assert_lt(count_near(160, 165, 14, is_blue), 400);
    cr_assert_gt(count_near(160, 120, 160, is_green), 1000);
}

Test(scenes, each_device_has_particles_of_its_own_colour) {
    setenv("POCL_DEVICES", "pthread pthread", 1);
    setenv("OCIUS_DEVICE", "cpu", 1);
    /* The first frames are dealt out by compute units, not by the clock. */
    show("multi", "--frames", "1", "--particles", "2000");
    cr_assert_gt(count_near(160, 90, 90, is_bright), 500);
    oc_device_list *gpus = oc_device_list_create(&(oc_device_filter){ .type = OC_DEVICE_GPU });
    const bool has_gpu = gpus && gpus->best;
    oc_device_list_destroy(gpus);
    if (has_gpu) cr_skip_test("a GPU takes nearly all of the particles");
    cr_assert(count_near(160, 90, 90, is_blue) > 200 && count_near(160, 90, 90, is_warm) > 200);
}
