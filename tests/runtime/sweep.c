/* A typical program, with each of its driver calls failed in turn. */
#include "support/gl_case.h"
#include "support/layer.h"

enum {
    COUNT = 4099,
    LARGE = 4 << 20
};

typedef struct step {
    float scale;
    int bias;
} step;

static const oc_field fields[] = { OC_FIELD(step, scale, OC_FLOAT), OC_FIELD(step, bias, OC_INT) };
static const oc_layout layout = OC_LAYOUT(step, fields);

static const char source[] = "typedef struct { float scale; int bias; } step_t;\n"
                             "kernel void k(global const uint *in, global uint *out, step_t by) {\n"
                             "    out[get_global_id(0)] = in[get_global_id(0)] * (uint)by.scale + by.bias;\n"
                             "}";

/* The first failure that the program hears of. */
static struct {
    oc_status status;
    char message[4096];
} outcome;

static bool holds(bool succeeded) {
    if (succeeded || outcome.status) return succeeded;
    outcome.status = oc_last_status();
    snprintf(outcome.message, sizeof outcome.message, "%s", oc_last_error());
    return false;
}

static oc_future fill_first(oc_env *owner, void *buffer) {
    (void)owner;
    return oc_fill(buffer, 0, 1, &(unsigned){ 9 });
}

/* It checks as little as the manual allows. */
static void compute(void) {
    holds(try_env((oc_env_desc){ .cache_dir = "cache", .profile = true }));
    oc_kernel *kernel = oc_kernel_create(env, &(oc_kernel_desc){ .source = source });
    oc_buffer *in = oc_buffer_create(env, &(oc_buffer_desc){ OC_UINT, .count = COUNT + 1, .scratch = true });
    oc_buffer *out = oc_buffer_create(env, &(oc_buffer_desc){ OC_UINT, .count = COUNT });
    oc_fill(in, 0, COUNT + 1, &(unsigned){ 2 });
    oc_launch(kernel, oc_range1(COUNT), oc_buffer_slice(in, 1, COUNT), out, oc_struct(&layout, &(step){ 3, 1 }));
    oc_launch(kernel, oc_range1(1), out, oc_buffer_slice(in, 1024, 1), oc_struct(&layout, &(step){ 1, 1 }));
    oc_copy(out, 1, in, 1024, 1);
    bool ready = holds(oc_wait(oc_then(oc_copy(out, 1, out, 0, 2), fill_first, out)) == OC_OK);
    ready &= holds(oc_buffer_resize(out, LARGE / sizeof(unsigned)) == OC_OK);
    static unsigned values[LARGE / sizeof(unsigned)];
    memset(values, 0xff, sizeof values);
    if (ready && holds(oc_read(out, values) == OC_OK))
        cr_assert(values[0] == 9 && values[2] == 8 && values[COUNT - 1] == 7 && values[COUNT] == 0, "wrong after %s",
                  layer->failed_call());

    oc_image *image = oc_image_create(env, &(oc_image_desc){ OC_RGBA8, 2, .height = 1 });
    oc_after(env, oc_all(&(oc_future){ env, 0 }, 1));
    oc_image_from_buffer(image, NULL, oc_buffer_slice(out, 0, 2));
    unsigned *pinned = oc_pinned_alloc(env, 8);
    if (holds(pinned) && holds(oc_image_read(image, NULL, pinned) == OC_OK) && ready) cr_assert_eq(pinned[0], 9);
    const unsigned *mapped = oc_map(out, 2, 1, OC_MAP_READ);
    if (holds(mapped) && ready) cr_assert_eq(*mapped, 8);
    if (mapped) oc_unmap(out);
    holds(oc_finish(env) == OC_OK);
}

static oc_interop drawn_path;

static void draw(void) {
    GLuint own = gl_buffer_of(8, (unsigned[]){ 4, 5 });
    holds(try_env((oc_env_desc){ .gl_loader = host.loader, .interop = drawn_path, .cache_dir = "cache" }));
    oc_kernel *kernel = oc_kernel_create(env, &(oc_kernel_desc){ .source = source });
    oc_buffer *wrapped = oc_gl_wrap_buffer(env, own, &(oc_buffer_desc){ .type = OC_UINT });
    oc_buffer *made = oc_buffer_create(env, &(oc_buffer_desc){ OC_UINT, .count = 2, .gl = true });
    oc_image *texture = oc_image_create(env, &(oc_image_desc){ OC_RGBA8, 2, 1, .gl = true });
    bool right = true;
    for (int frame = 0; frame < 2; frame++) {
        oc_launch(kernel, oc_range1(2), wrapped, made, oc_struct(&layout, &(step){ 2, 0 }));
        oc_image_from_buffer(texture, NULL, made);
        oc_image_to_buffer(texture, NULL, wrapped);
        right &= holds(oc_gl_handoff(env) == OC_OK);
    }
    if (right) cr_assert_arr_eq(gl_contents_of(own, 8), ((unsigned[]){ 16, 20 }), 8, "after %s", layer->failed_call());
    close_env();
    cr_assert(glIsBuffer(own) && glGetError() == GL_NO_ERROR);
    glDeleteBuffers(1, &own);
}

static void run(void (*program)(void)) {
    outcome.status = OC_OK;
    /* A failure that the last run left owed to this thread. */
    oc_wait((oc_future){ 0 });
    program();
    close_env();
}

static void sweep(void (*program)(void)) {
    run(program);
    layer->reset_calls();
    run(program);
    cr_assert_eq(outcome.status, OC_OK, "%s", outcome.message);
    long calls = layer->calls(NULL);
    long heard = 0;
    for (long nth = 1; nth <= calls; nth++) {
        layer->fail((layer_failure){ .nth = nth });
        run(program);
        const char *call = layer->failed_call();
        for (layer_kind kind = 0; kind < LAYER_KINDS; kind++)
            cr_assert(!layer->references(kind), "a %s leaks after call %ld, %s", layer_kind_name(kind), nth, call);
        cr_assert(!outcome.status || strstr(outcome.message, "CL_OUT_OF_HOST_MEMORY"), "call %ld, %s, gave: %s", nth,
                  call, outcome.message);
        heard += outcome.status != OC_OK;
        layer->stop_failing();
    }
    assert_all_released();
    cr_assert_gt(heard, calls / 3, "only %ld of %ld failures were heard of", heard, calls);
}

static void set_up(void) {
    use_layer();
    enter_scratch_folder();
    /* Large transfers then go through the copiers. */
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool, CL_FALSE);
    /* So that the failure is not simply a reason to take another device. */
    oc_device_list *list = oc_device_list_create(NULL);
    char index[16];
    snprintf(index, sizeof index, "%u", list->best->index);
    setenv("OCIUS_DEVICE", index, 1);
    oc_device_list_destroy(list);
}

TestSuite(sweep, .init = set_up, .fini = close_gl, .timeout = SECONDS_ALLOWED);

Test(sweep, computing) {
    sweep(compute);
}

static void sweep_drawing(oc_interop path) {
    open_headless_gl();
    drawn_path = path;
    sweep(draw);
}

Test(sweep, drawing_through_mapped) {
    sweep_drawing(OC_INTEROP_MAPPED);
}

Test(sweep, drawing_through_copy) {
    sweep_drawing(OC_INTEROP_COPY);
}

static void build(void) {
    holds(try_env((oc_env_desc){ .no_disk_cache = true }));
    oc_kernel *kernel = oc_kernel_create(env, &(oc_kernel_desc){ .source = source });
    oc_buffer *buffer = oc_buffer_create(env, &(oc_buffer_desc){ OC_UINT, .count = 1 });
    oc_launch(kernel, oc_range1(1), buffer, buffer, oc_struct(&layout, &(step){ 1, 6 }));
    unsigned value = 0;
    if (holds(oc_read(buffer, &value) == OC_OK)) cr_assert_eq(value, 6);
}

Test(sweep, building_from_source) {
    sweep(build);
}
