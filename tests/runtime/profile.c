#include "support/gl_case.h"
#include "support/layer.h"

#include <cJSON.h>

TestSuite(profile, .fini = close_gl, .timeout = SECONDS_ALLOWED);

static void run_frames(int frames) {
    oc_kernel *spin =
        oc_kernel_create(env, &(oc_kernel_desc){ .source = "kernel void spin(global uint *v, uint n) {\n"
                                                           "    for (uint i = 0; i < n; i++) *v = *v * 3 + i;\n"
                                                           "}" });
    oc_buffer *buffer = shared_buffer_of(OC_UINT, 250, NULL);
    for (int frame = 0; frame < frames; frame++) {
        oc_launch(spin, oc_range1(1), buffer, frame ? 10 : 5000000);
        if (frame == 0) contents_of(buffer);
        assert_ok(oc_gl_handoff(env));
    }
    oc_kernel_destroy(spin);
    assert_ok(oc_finish(env));
}

static oc_profile_row row_named(const char *name) {
    oc_profile_row rows[16];
    size_t count = oc_profile_rows(env, rows, LENGTH(rows));
    for (size_t i = 0; i < count; i++) {
        cr_assert(i == 0 || rows[i].total_ms <= rows[i - 1].total_ms);
        if (strcmp(rows[i].name, name) == 0) return rows[i];
    }
    return (oc_profile_row){ 0 };
}

Test(profile, rows_count_kernels_transfers_and_handoffs) {
    open_headless_gl();
    open_env((oc_env_desc){ .gl_loader = host.loader, .interop = OC_INTEROP_COPY, .profile = true });
    run_frames(1500);
    oc_profile_row spin = row_named("spin");
    cr_assert(spin.kind == OC_PROFILE_KERNEL && spin.count == 1500 && spin.most_ms > 10 * spin.least_ms);
    cr_assert(row_named("read").kind == OC_PROFILE_TRANSFER && row_named("read").bytes == 1000);
    cr_assert(row_named("handoff").count == 1500 && row_named("take").bytes == 1500000);
    oc_profile_row top;
    cr_assert_eq(oc_profile_rows(env, &top, 1), 4);
    cr_assert_geq(top.total_ms, spin.total_ms);

    char table[2048] = "";
    FILE *out = fmemopen(table, sizeof table, "w");
    oc_profile_print(env, out);
    fclose(out);
    assert_contains(table, "kernel    spin                         1500");
    oc_profile_reset(env);
    cr_assert_eq(oc_profile_rows(env, NULL, 0), 0);
}

Test(profile, off_it_asks_the_driver_nothing) {
    use_layer();
    open_headless_gl();
    open_env((oc_env_desc){ .gl_loader = host.loader });
    run_frames(3);
    cl_command_queue_properties properties = 1;
    clGetCommandQueueInfo(oc_native_queue(env), CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    cr_assert(properties == 0 && layer->calls("clGetEventProfilingInfo") == 0 && oc_profile_rows(env, NULL, 0) == 0);
}

/* Also checks that they follow one another, within a minute of the handoffs, which are timed on the host's clock. */
static int spins_in_trace(void) {
    static char text[1 << 20];
    FILE *file = fopen("a trace.json", "r");
    cr_assert(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    cJSON *events = cJSON_ParseWithOpts(text, NULL, true);
    cr_assert(cJSON_IsArray(events), "%s", text);
    int spins = 0;
    double end = 0;
    double handoff = 0;
    double last_owner = -1;
    const cJSON *event = NULL;
    cJSON_ArrayForEach(event, events) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(event, "name"));
        double start = cJSON_GetNumberValue(cJSON_GetObjectItem(event, "ts"));
        if (strcmp(name, "handoff") == 0) handoff = start;
        if (strcmp(name, "spin") != 0) continue;
        /* Each environment lines its device's clock up with the host's by itself, and only roughly. */
        const double owner = cJSON_GetNumberValue(cJSON_GetObjectItem(event, "pid"));
        cr_assert(owner != last_owner || start >= end - 0.01);
        last_owner = owner;
        end = start + cJSON_GetNumberValue(cJSON_GetObjectItem(event, "dur"));
        spins++;
    }
    cr_assert(end - handoff < 60e6 && handoff - end < 60e6);
    cJSON_Delete(events);
    return spins;
}

Test(profile, the_trace_is_whole_json_at_all_times) {
    use_layer();
    misreport_text(LAYER_EVERY_DEVICE, CL_DEVICE_NAME, "A \"quoted\" \\ name\n");
    enter_scratch_folder();
    use_decimal_comma();
    setenv("OCIUS_TRACE", "a trace.json", 1);
    open_headless_gl();
    for (int run = 1; run <= 2; run++) {
        open_env((oc_env_desc){ .gl_loader = host.loader });
        run_frames(5);
        cr_assert_eq(spins_in_trace(), 5 * run);
    }
}

Test(profile, a_trace_that_cannot_be_written_only_warns) {
    setenv("OCIUS_TRACE", "/no such folder/trace.json", 1);
    open_default_env();
    assert_contains(logged.last, "OCIUS_TRACE file cannot be written: No such file");
    cr_assert_eq(result_of(&(oc_kernel_desc){ .source = "kernel void k(global int *out) { *out = 5; }" }), 5);
}
