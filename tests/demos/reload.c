/* Edits the kernels under a running ocius-demo, stops it with Ctrl-C, and looks at its last frame. */
#include "demos/pictures.h"

#include "embedded/hash_h.h"
#include "embedded/heightfield_h.h"
#include "embedded/volcano_cl.h"

#include <cJSON.h>

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WIDTH = 480,
    HEIGHT = 320,
    /* The status, whose timings vary, ends above the first row, and the longest error above the second. */
    BELOW_STATUS = 64,
    BELOW_ERROR = 172
};

typedef unsigned char picture[HEIGHT][WIDTH][3];

static pid_t demo;
static FILE *demo_errors;

#define DEMO "ocius-demo", "--headless", "--size", "480x320", "--particles", "3000", "--screenshot", "last.png"

/* Reads the demo's stderr up to a line that has `part`. */
static void await(const char *part) {
    char line[4096] = "";
    while (!strstr(line, part))
        cr_assert(fgets(line, sizeof line, demo_errors), "the demo never said \"%s\", but: %s", part, line);
}

static void start_demo(void) {
    enter_scratch_folder();
    cr_assert(mkdir("my kernels", 0700) == 0 && mkdir("my kernels/demos", 0700) == 0 &&
              mkdir("my kernels/common", 0700) == 0);
    write_text("my kernels/demos/volcano.cl", volcano_cl);
    write_text("my kernels/common/hash.h", hash_h);
    write_text("my kernels/common/heightfield.h", heightfield_h);

    int ends[2];
    const int own_errors = dup(STDERR_FILENO);
    cr_assert(pipe2(ends, O_CLOEXEC) == 0 && dup2(ends[1], STDERR_FILENO) >= 0);
    /* Far more frames than a test needs, but a demo that ignores the edit still ends. */
    demo = start_program(
        (const char *[]){ DEMO, "--kernels", "my kernels", "--frames", "10000", "--stats", "stats.json", NULL });
    cr_assert(dup2(own_errors, STDERR_FILENO) >= 0 && close(own_errors) == 0 && close(ends[1]) == 0);
    demo_errors = fdopen(ends[0], "r");
    await("watching");
}

static void end_demo(void) {
    if (demo && kill(demo, SIGKILL) == 0) wait_for_child(demo);
    if (demo_errors) fclose(demo_errors);
}

TestSuite(demo_reload, .init = start_demo, .fini = end_demo, .timeout = SECONDS_ALLOWED);

/* Saves `original` with one part replaced, by renaming, so that the demo never reads half a file. */
static void edit(const char *path, const char *original, const char *part, const char *replacement) {
    const char *at = strstr(original, part);
    cr_assert(at, "%s has no \"%s\"", path, part);
    char text[16384];
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - original), original, replacement, at + strlen(part));
    write_text("edited", text);
    cr_assert(rename("edited", path) == 0);
}

/* Gives the demo's last frame, and the same frame of a run with the embedded kernels. */
static void stop_demo(picture edited, picture unedited) {
    cr_assert(kill(demo, SIGINT) == 0);
    const int status = wait_for_child(demo);
    demo = 0;
    cr_assert_eq(status, 0);
    read_picture("last.png", WIDTH, HEIGHT, edited);

    char text[1024] = "";
    FILE *file = fopen("stats.json", "r");
    cr_assert(file && fread(text, 1, sizeof text - 1, file) && fclose(file) == 0);
    cJSON *stats = cJSON_Parse(text);
    snprintf(text, sizeof text, "%.0f", cJSON_GetNumberValue(cJSON_GetObjectItem(stats, "frames")));
    cJSON_Delete(stats);
    cr_assert_eq(wait_for_child(start_program((const char *[]){ DEMO, "--frames", text, NULL })), 0);
    read_picture("last.png", WIDTH, HEIGHT, unedited);
}

static int red_ink(picture pixels) {
    int count = 0;
    for (int y = BELOW_STATUS; y < BELOW_ERROR; y++)
        for (int x = 0; x < WIDTH; x++) count += memcmp(pixels[y][x], (unsigned char[]){ 255, 84, 72 }, 3) == 0;
    return count;
}

static int differences(picture one, picture other, int first_row) {
    int count = 0;
    for (int y = first_row; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) count += memcmp(one[y][x], other[y][x], 3) != 0;
    return count;
}

Test(demo_reload, a_broken_edit_shows_in_red_while_the_scene_goes_on) {
    static picture edited, unedited;
    edit("my kernels/demos/volcano.cl", volcano_cl, "heights[get_global_id(1)", "hieghts[get_global_id(1)");
    await("hieghts");
    stop_demo(edited, unedited);
    cr_assert(red_ink(edited) > 500 && red_ink(unedited) == 0, "%d and %d red pixels", red_ink(edited),
              red_ink(unedited));
    /* The camera circles, so a scene that had stood still for even one frame would differ. */
    cr_assert_eq(differences(edited, unedited, BELOW_ERROR), 0);
}

Test(demo_reload, mending_an_include_clears_the_error_and_reshapes_the_same_island) {
    static picture edited, unedited;
    edit("my kernels/common/hash.h", hash_h, "return x ^ x >> 16;", "return unknown;");
    await("unknown");
    edit("my kernels/common/hash.h", hash_h, "return x ^ x >> 16;", "return x >> 16 ^ x;");
    await("up to date");
    stop_demo(edited, unedited);
    cr_assert_eq(differences(edited, unedited, BELOW_STATUS), 0);
}

Test(demo_reload, a_good_edit_changes_the_island) {
    static picture edited, unedited;
    edit("my kernels/demos/volcano.cl", volcano_cl, "CRATER_RADIUS 190.0f", "CRATER_RADIUS 900.0f");
    await("up to date");
    stop_demo(edited, unedited);
    cr_assert_eq(red_ink(edited), 0);
    cr_assert_gt(differences(edited, unedited, BELOW_ERROR), WIDTH * (HEIGHT - BELOW_ERROR) / 2);
}
