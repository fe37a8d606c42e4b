#include "doctor/trials.h"

#include "doctor/child.h"
#include "embedded/doctor_cl.h"
#include "support/command.h"
#include "support/text.h"

#include <ocius/ocius.h>

#include <inttypes.h>
#include <string.h>

enum {
    VALUES = 1 << 16,
    /* After the first, the buffer has been to GL and back. */
    ROUNDS = 3
};

typedef struct trial {
    const survey *devices;
    int device; /* NO_DEVICE leaves the choice to the library. */
    bool shares;
    window_system system;
    oc_interop path;
} trial;

static bool library_failed(finding *found) {
    return conclude(found, FAILED, "%s", without_call_name(oc_last_error()));
}

/* Of "DEVICE cannot share ...:\n  PATH: REASON", the report has all but the reason already. */
static void path_refused(oc_interop path, finding *found) {
    char label[32];
    SET_TEXT(label, "\n  %s: ", oc_interop_name(path));
    const char *reason = strstr(oc_last_error(), label);
    conclude(found, ABSENT, "%s", reason ? reason + strlen(label) : without_call_name(oc_last_error()));
}

/* Takes `expected` through one round of the kernel. */
static bool check_round(uint32_t *expected, const uint32_t *seen, uint32_t round, finding *found) {
    for (uint32_t i = 0; i < VALUES; i++) {
        expected[i] = expected[i] * 1664525u + i + round;
        if (seen[i] != expected[i])
            return conclude(found, WRONG_VALUES,
                            "after launch %" PRIu32 ", value %" PRIu32 " is %" PRIu32 ", not %" PRIu32, round, i,
                            seen[i], expected[i]);
    }
    return true;
}

/* `gl` is NULL if nothing is shared. */
static bool exercise(oc_env *env, oc_gl_loader gl, finding *found) {
    static uint32_t expected[VALUES];
    static uint32_t seen[VALUES];
    for (uint32_t i = 0; i < VALUES; i++) expected[i] = ~i;
    child_stage("creating a buffer");
    oc_buffer *values = oc_buffer_create(
        env, &(oc_buffer_desc){ .type = OC_UINT, .count = VALUES, .data = expected, .gl = gl != NULL });
    if (!values) return library_failed(found);
    child_stage("building a kernel");
    oc_kernel *kernel = oc_kernel_create(env, &(oc_kernel_desc){ .path = "doctor.cl", .source = doctor_cl });
    if (!kernel) return library_failed(found);

    for (uint32_t round = 1; round <= ROUNDS; round++) {
        child_stage("running a kernel");
        oc_launch(kernel, oc_range1(VALUES), values, round);
        if ((gl ? oc_gl_handoff(env) : oc_read(values, seen)) != OC_OK) return library_failed(found);
        if (gl) {
            child_stage("reading the buffer with GL");
            gl_read_buffer(gl, oc_gl_name(values), seen, sizeof seen);
        }
        if (!check_round(expected, seen, round, found)) return false;
    }
    return true;
}

static void describe_success(oc_env *env, const trial *asked, const survey *here, finding *found) {
    const char *copies = asked->shares && oc_gl_copies(env) ? "copies through the host" : "no copies";
    const oc_device_info *device = oc_env_device(env);
    if (!asked->shares)
        conclude(found, WORKS, "a kernel builds, runs and gives the right values");
    else if (asked->path)
        conclude(found, WORKS, "%s", copies);
    else
        conclude(found, WORKS, "device %d, %s, path %s (%s)", survey_match(here, (int)device->index, asked->devices),
                 device->name, oc_interop_name(oc_gl_interop(env)), copies);
}

static void run_trial(void *data, finding *found) {
    const trial *asked = data;
    oc_gl_loader gl = NULL;
    if (asked->shares) {
        child_stage("creating a GL context");
        gl = gl_context_open(asked->system, found);
        if (!gl) return;
    }
    static survey here;
    char device[16] = "";
    if (!survey_here(&here, found)) return;
    if (asked->device != NO_DEVICE) {
        int index = survey_match(asked->devices, asked->device, &here);
        if (index == NO_DEVICE) {
            conclude(found, WARNING, "the device is no longer listed%s", gl ? " once GL is loaded" : "");
            return;
        }
        SET_TEXT(device, "%d", index);
    }
    child_stage("creating the environment");
    /* A cached program would leave the compiler untried. */
    oc_env *env = oc_env_create(&(oc_env_desc){
        .device = device, .gl_loader = gl, .interop = asked->path, .no_disk_cache = true, .log = log_nothing });
    if (!env && asked->path && oc_last_status() == OC_ERROR_INTEROP)
        path_refused(asked->path, found);
    else if (!env)
        library_failed(found);
    else if (exercise(env, gl, found))
        describe_success(env, asked, &here, found);
    child_stage("destroying the environment");
    oc_env_destroy(env);
}

static void describe_gl(void *system, finding *found) {
    child_stage("creating a GL context");
    oc_gl_loader gl = gl_context_open(*(window_system *)system, found);
    if (gl) gl_describe(gl, found->text, sizeof found->text);
}

finding try_gl(window_system system) {
    return child_run(describe_gl, &system, sizeof system);
}

finding try_compute(const survey *devices, int device) {
    trial asked = { .devices = devices, .device = device };
    return child_run(run_trial, &asked, sizeof asked);
}

finding try_path(const survey *devices, int device, window_system system, oc_interop path) {
    trial asked = { .devices = devices, .device = device, .shares = true, .system = system, .path = path };
    return child_run(run_trial, &asked, sizeof asked);
}

finding try_defaults(const survey *devices, window_system system) {
    trial asked = { .devices = devices, .device = NO_DEVICE, .shares = true, .system = system };
    return child_run(run_trial, &asked, sizeof asked);
}
