/* ocius doctor: tries every device and sharing path, and says what an application would get. */
#include "doctor/child.h"
#include "doctor/drivers.h"
#include "doctor/machine.h"
#include "doctor/remedies.h"
#include "doctor/trials.h"
#include "support/command.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct examination {
    survey found;
    bool has_gl[WINDOW_SYSTEMS];
    bool computes[MAX_DEVICES];
} examination;

static bool is_software(const char *renderer) {
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "SwiftShader");
}

static void check_gl(examination *exam) {
    for (window_system system = 0; system < WINDOW_SYSTEMS; system++) {
        finding gl = try_gl(system);
        exam->has_gl[system] = gl.outcome == WORKS;
        report(gl.outcome, "%s: %s", window_system_name(system), gl.text);
        if (!exam->has_gl[system] || !is_software(gl.text) || !survey_has_gpu(&exam->found)) continue;
        report(WARNING, "%s renders in software, though there is a GPU", window_system_name(system));
        report_remedy(variable("LIBGL_ALWAYS_SOFTWARE")
                          ? "Unset LIBGL_ALWAYS_SOFTWARE."
                          : "Install the GPU's GL driver; in NVIDIA's containers, add graphics to "
                            "NVIDIA_DRIVER_CAPABILITIES. A remote or virtual display may have no GPU.");
    }
}

/* Window systems that agree share a line. Returns how many lines it took; `names` says whose each one is. */
static size_t merge_alike(const examination *exam, finding *results, short_text *names) {
    size_t lines = 0;
    for (window_system system = 0; system < WINDOW_SYSTEMS; system++) {
        if (!exam->has_gl[system]) continue;
        const finding *last = lines ? &results[lines - 1] : NULL;
        if (last && last->outcome == results[system].outcome && strcmp(last->text, results[system].text) == 0) {
            short_text before = names[lines - 1];
            SET_TEXT(names[lines - 1].text, "%s and %s", before.text, window_system_name(system));
        } else {
            SET_TEXT(names[lines].text, "%s", window_system_name(system));
            results[lines++] = results[system];
        }
    }
    return lines;
}

/* Returns whether the other paths are worth trying. */
static bool check_path(const examination *exam, int device, oc_interop path) {
    finding results[WINDOW_SYSTEMS] = { 0 };
    short_text names[WINDOW_SYSTEMS];
    for (window_system system = 0; system < WINDOW_SYSTEMS; system++)
        if (exam->has_gl[system]) results[system] = try_path(&exam->found, device, system, path);
    size_t lines = merge_alike(exam, results, names);
    if (lines == 1 && results[0].outcome == WARNING) {
        report(WARNING, "sharing under %s: %s", names[0].text, results[0].text);
        report_remedy(CLASH_REMEDY);
        return false;
    }
    for (size_t i = 0; i < lines; i++) {
        report(results[i].outcome, "%s under %s: %s", oc_interop_name(path), names[i].text, results[i].text);
        if (results[i].outcome == ABSENT)
            report_remedy(path_remedy(results[i].text, exam->found.devices[device].type));
        else if (results[i].outcome >= FAILED)
            report_remedy("Update the driver. Until then, set OCIUS_INTEROP to a path that is ok.");
    }
    return true;
}

static void check_device(examination *exam, int index) {
    const surveyed_device *device = &exam->found.devices[index];
    printf("Device %d: %s (%s)\n", index, device->name, device->details);
    if (device->passed_over[0]) {
        report(ABSENT, "unusable: %s", device->passed_over);
        return;
    }
    finding compute = try_compute(&exam->found, index);
    report(compute.outcome, "compute: %s", compute.text);
    exam->computes[index] = compute.outcome == WORKS;
    if (!exam->computes[index]) {
        report_remedy("Update the driver. Until then, set OCIUS_DEVICE to a device that is ok.");
        return;
    }
    for (oc_interop path = OC_INTEROP_EXTERNAL; path <= OC_INTEROP_COPY; path++)
        if (!check_path(exam, index, path)) break;
}

/* Having no GL is no failure; having it and not being able to share with it is. */
static bool check_defaults_with_gl(const examination *exam) {
    finding results[WINDOW_SYSTEMS] = { 0 };
    short_text names[WINDOW_SYSTEMS];
    for (window_system system = 0; system < WINDOW_SYSTEMS; system++)
        if (exam->has_gl[system]) results[system] = try_defaults(&exam->found, system);
    size_t lines = merge_alike(exam, results, names);
    bool works = true;
    for (size_t i = 0; i < lines; i++) {
        report(results[i].outcome, "under %s: %s", names[i].text, results[i].text);
        works &= results[i].outcome == WORKS;
    }
    if (!lines) report(ABSENT, "with GL: nothing, since there is no GL context to be had");
    if (!works && variable("OCIUS_INTEROP")) report_remedy("Unset OCIUS_INTEROP, or set it to a path that is ok.");
    return works;
}

static bool give_verdict(const examination *exam) {
    puts(exam->found.listing_fails
             ? "Verdict: an application fails as it lists the devices. Without the drivers at fault, it would get"
             : "Verdict: an application would get");
    int best = exam->found.best;
    bool works = best != NO_DEVICE && exam->computes[best];
    if (best == NO_DEVICE)
        report(FAILED, "no device");
    else
        report(works ? WORKS : FAILED, "without GL: device %d, %s%s", best, exam->found.devices[best].name,
               works ? "" : ", which does not work");
    if (works) works = check_defaults_with_gl(exam);
    if (fault_reported()) puts("A driver crashed, hung or gave wrong values: see above.");
    return works && !exam->found.listing_fails && !fault_reported();
}

static double read_time_limit(int argc, char **argv) {
    static const struct option options[] = { { "timeout", required_argument, NULL, 't' }, HELP_OPTION, { 0 } };
    double seconds = 30;
    while (next_option(&doctor_command, argc, argv, ":h", options) != -1) {
        char *end = NULL;
        seconds = strtod(optarg, &end);
        if (*end || !(seconds > 0 && seconds <= 86400))
            exit_with_usage_error(&doctor_command, "--timeout needs seconds, above 0 and up to 86400, not \"%s\"",
                                  optarg);
    }
    if (optind < argc) exit_with_usage_error(&doctor_command, "unexpected argument %s", argv[optind]);
    return seconds;
}

static int run(int argc, char **argv) {
    static examination exam;
    child_set_time_limit(read_time_limit(argc, argv));
    print_machine();
    puts("Drivers");
    survey_drivers(&exam.found);
    puts("Settings");
    check_settings(&exam.found);
    puts("GL");
    check_gl(&exam);
    for (int i = 0; i < exam.found.count; i++) check_device(&exam, i);
    return give_verdict(&exam) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command doctor_command = {
    .name = "doctor",
    .summary = "try every device and sharing path, and say what to mend",
    .help = "usage: ocius doctor [--timeout SECONDS]\n\n"
            "Runs a kernel on each device, and through each sharing path under EGL and, with a display, GLX.\n"
            "Each trial has a process of its own, so a driver that crashes or hangs does not hide the others.\n"
            "Exit status 0 means that the default device works, and nothing crashed, hung or gave wrong values.\n\n"
            "  --timeout SECONDS  the limit for each trial (default: 30)\n",
    .run = run,
};
