#include "demos/pictures.h"

#include <cJSON.h>

#include <sys/wait.h>

TestSuite(volcano, .init = enter_scratch_folder, .timeout = SECONDS_ALLOWED);

enum {
    WIDTH = 320,
    HEIGHT = 180
};

typedef unsigned char picture[HEIGHT][WIDTH][3];

static void assert_eruption_over_forest(const char *path, picture pixels) {
    read_picture(path, WIDTH, HEIGHT, pixels);
    int fiery = 0;
    int green = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const unsigned char *rgb = pixels[i / WIDTH][i % WIDTH];
        fiery += i / WIDTH < HEIGHT / 2 && abs(i % WIDTH - WIDTH / 2) < 30 && rgb[0] > 230 && rgb[2] < 170;
        green += i / WIDTH > HEIGHT / 3 && rgb[1] > rgb[0] && rgb[1] > rgb[2];
    }
    cr_assert(fiery > 100 && green > 1000, "%d fiery pixels and %d green ones", fiery, green);
}

Test(volcano, with_no_display_it_writes_a_picture_that_the_path_does_not_change) {
    static picture best;
    static picture copied;
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    cr_assert_eq(run_demo("volcano"), 0);
    assert_eruption_over_forest("ocius-volcano.png", best);

    setenv("OCIUS_INTEROP", "copy", 1);
    cr_assert_eq(run_demo("--headless", "--screenshot", "copy.png", "--stats", "stats.json"), 0);
    assert_eruption_over_forest("copy.png", copied);
    cr_assert_arr_eq(best, copied, sizeof best);

    char text[1024] = "";
    FILE *file = fopen("stats.json", "r");
    cr_assert(file && fread(text, 1, sizeof text - 1, file) && fclose(file) == 0);
    cJSON *stats = cJSON_Parse(text);
    cr_assert_str_not_empty(cJSON_GetStringValue(cJSON_GetObjectItem(stats, "device")));
    cr_assert_str_eq(cJSON_GetStringValue(cJSON_GetObjectItem(stats, "interop")), "copy");
    cr_assert_eq(cJSON_GetNumberValue(cJSON_GetObjectItem(stats, "frames")), 2);
    cr_assert_gt(cJSON_GetNumberValue(cJSON_GetObjectItem(stats, "ms_per_frame")), 0);
    cJSON_Delete(stats);
}

Test(volcano, erupts_on_a_real_heightmap) {
    static picture pixels;
    cr_assert_eq(run_demo("--heightmap", shared_data("N44W072.hgt"), "--screenshot", "peaks.png"), 0);
    assert_eruption_over_forest("peaks.png", pixels);
}

Test(volcano, mistakes_give_exit_codes) {
    const int statuses[] = { run_demo("--particles", "many"), run_demo("glacier"),
                             run_demo("--headless", "--heightmap", "absent.hgt"),
                             run_demo("--headless", "--kernels", "absent") };
    cr_assert(WEXITSTATUS(statuses[0]) == 2 && WEXITSTATUS(statuses[1]) == 2 && WEXITSTATUS(statuses[2]) == 1 &&
              WEXITSTATUS(statuses[3]) == 1);
}
