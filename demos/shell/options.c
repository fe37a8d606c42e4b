#include "shell/options.h"

#include "support/numbers.h"

#include <ocius/base.h>

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: ocius-demo [volcano] [options]\n"
    "\n"
    "  --heightmap FILE    an SRTM .hgt tile or a PNG, in place of the generated island\n"
    "  --particles N       how many lava particles (default: what suits the renderer)\n"
    "  --seed N            another island and another eruption\n"
    "  --kernels DIR       load DIR/demos/volcano.cl, with includes from DIR/common, and reload on each edit\n"
    "  --size WxH          pixels (default: 1280x720)\n"
    "  --headless          render through EGL with no window, as when there is no display\n"
    "  --frames N          stop after N frames (headless default: 30)\n"
    "  --screenshot F.png  write the last frame (headless, with no --stats: ocius-volcano.png)\n"
    "  --stats F.json      write the device, the sharing path and the time a frame\n"
    "  --no-hud            leave out the text\n"
    "\n"
    "Drag to orbit and scroll to zoom. Space pauses, H hides the text, Escape or Ctrl-C quits.\n"
    "OCIUS_DEVICE picks the device, and OCIUS_INTEROP the sharing path.\n";

static size_t count_or_exit(const char *flag, const char *text, size_t min, size_t max) {
    size_t value = 0;
    if (!parse_count(flag, text, min, max, &value)) exit(2);
    return value;
}

static void parse_size(char *text, options *parsed) {
    char *cross = strpbrk(text, "xX");
    if (!cross) {
        fprintf(stderr, "ocius-demo: --size needs a width and a height, as in 1280x720, not \"%s\"\n", text);
        exit(2);
    }
    *cross = '\0';
    parsed->width = (int)count_or_exit("the width in --size", text, 1, 8192);
    parsed->height = (int)count_or_exit("the height in --size", cross + 1, 1, 8192);
}

options options_parse(int argc, char *argv[]) {
    static const struct option flags[] = {
        { "headless", no_argument, NULL, 'l' },
        { "no-hud", no_argument, NULL, 'u' },
        { "frames", required_argument, NULL, 'f' },
        { "screenshot", required_argument, NULL, 'o' },
        { "stats", required_argument, NULL, 't' },
        { "size", required_argument, NULL, 'z' },
        { "seed", required_argument, NULL, 's' },
        { "particles", required_argument, NULL, 'p' },
        { "heightmap", required_argument, NULL, 'm' },
        { "help", no_argument, NULL, 'h' },
        { "version", no_argument, NULL, 'v' },
        { "kernels", required_argument, NULL, 'k' },
        { 0 },
    };
    options parsed = { .scene = "volcano", .width = 1280, .height = 720 };
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        switch (flag) {
        case 'l': parsed.headless = true; break;
        case 'u': parsed.no_hud = true; break;
        case 'f': parsed.frames = count_or_exit("--frames", optarg, 1, INT32_MAX); break;
        case 'o': parsed.screenshot = optarg; break;
        case 't': parsed.stats = optarg; break;
        case 'z': parse_size(optarg, &parsed); break;
        case 's': parsed.seed = (uint32_t)count_or_exit("--seed", optarg, 0, UINT32_MAX); break;
        case 'p': parsed.particles = count_or_exit("--particles", optarg, 1, 1 << 26); break;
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
