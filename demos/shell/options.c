#include "shell/options.h"

#include "support/numbers.h"

#include <ocius/base.h>

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: ocius-demo [volcano|fireworks|galaxy|sand|terrain|multi] [options]\n"
    "\n"
    "  --particles N       how many (default: what suits the device)\n"
    "  --seed N            other random numbers: another island, another show\n"
    "  --set NAME=VALUE    start with one of the scene's controls changed; may be repeated\n"
    "  --point XxY         hold the right mouse button down at this pixel\n"
    "  --heightmap FILE    volcano, terrain: a heightmap in place of the generated island\n"
    "  --save FILE         terrain: write the heights at the end, as .tif, .png, .r16 or .glb\n"
    "  --kernels DIR       volcano: load DIR/demos/volcano.cl, with includes from DIR/common, and reload on each edit\n"
    "  --size WxH          pixels (default: 1280x720)\n"
    "  --headless          render through EGL with no window, as when there is no display\n"
    "  --frames N          stop after N frames (headless default: 30)\n"
    "  --screenshot F.png  write the last frame (headless, with no --stats: ocius-SCENE.png)\n"
    "  --stats F.json      write the device, the sharing path and the time a frame\n"
    "  --no-hud            leave out the text\n"
    "\n"
    "Drag to orbit and scroll to zoom. The right button acts on the scene, and the arrow keys change its controls.\n"
    "Space pauses, R restarts, H hides the text, Escape or Ctrl-C quits.\n"
    "OCIUS_DEVICE picks the device, and OCIUS_INTEROP the sharing path.\n";

static size_t count_or_exit(const char *flag, const char *text, size_t min, size_t max) {
    size_t value = 0;
    if (!parse_count(flag, text, min, max, &value)) exit(2);
    return value;
}

static void parse_pixels(const char *flag, char *text, size_t least, int *x, int *y) {
    char *cross = strpbrk(text, "xX");
    if (!cross) {
        fprintf(stderr, "ocius-demo: %s needs two numbers, as in 1280x720, not \"%s\"\n", flag, text);
        exit(2);
    }
    *cross = '\0';
    *x = (int)count_or_exit(flag, text, least, 8192);
    *y = (int)count_or_exit(flag, cross + 1, least, 8192);
}

static void add_setting(const char *text, options *parsed) {
    if (parsed->setting_count == MOST_SETTINGS) {
        fprintf(stderr, "ocius-demo: --set is given more than %d times\n", MOST_SETTINGS);
        exit(2);
    }
    parsed->settings[parsed->setting_count++] = text;
}

options options_parse(int argc, char *argv[]) {
    static const struct option flags[] = {
        { "headless", no_argument, NULL, 'l' },        { "no-hud", no_argument, NULL, 'u' },
        { "frames", required_argument, NULL, 'f' },    { "screenshot", required_argument, NULL, 'o' },
        { "stats", required_argument, NULL, 't' },     { "size", required_argument, NULL, 'z' },
        { "seed", required_argument, NULL, 's' },      { "particles", required_argument, NULL, 'p' },
        { "heightmap", required_argument, NULL, 'm' }, { "help", no_argument, NULL, 'h' },
        { "version", no_argument, NULL, 'v' },         { "kernels", required_argument, NULL, 'k' },
        { "set", required_argument, NULL, 'e' },       { "point", required_argument, NULL, 'i' },
        { "save", required_argument, NULL, 'a' },      { 0 },
    };
    options parsed = { .scene = "volcano", .width = 1280, .height = 720, .point = { -1, -1 } };
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        switch (flag) {
        case 'l': parsed.headless = true; break;
        case 'u': parsed.no_hud = true; break;
        case 'f': parsed.frames = count_or_exit("--frames", optarg, 1, INT32_MAX); break;
        case 'o': parsed.screenshot = optarg; break;
        case 't': parsed.stats = optarg; break;
        case 'z': parse_pixels("--size", optarg, 1, &parsed.width, &parsed.height); break;
        case 'i': parse_pixels("--point", optarg, 0, &parsed.point[0], &parsed.point[1]); break;
        case 'e': add_setting(optarg, &parsed); break;
        case 's': parsed.seed = (uint32_t)count_or_exit("--seed", optarg, 0, UINT32_MAX); break;
        case 'p': parsed.particles = count_or_exit("--particles", optarg, 1, 1 << 26); break;
        case 'a': parsed.save = optarg; break;
        case 'm': parsed.heightmap = optarg; break;
        case 'k': parsed.kernels = optarg; break;
        case 'h': fputs(usage, stdout); exit(0);
        case 'v': puts("ocius-demo " OC_VERSION); exit(0);
        default: fputs(usage, stderr); exit(2);
        }
    }
    if (optind < argc) parsed.scene = argv[optind++];
    if (optind < argc) {
        fprintf(stderr, "ocius-demo: \"%s\" is one argument too many; see --help\n", argv[optind]);
        exit(2);
    }
    return parsed;
}
