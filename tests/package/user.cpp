// An outside C++17 program, which uses each C++ form in the headers.
#include "bridge.hpp"

#include <ocius/algo.h>
#include <ocius/particles.h>
#include <ocius/terrain.h>
#include <ocius/terrain_io.h>

#include <array>
#include <cstdio>

namespace {

enum class sign : int {
    minus = -1
};

struct pair {
    float first;
    int second;
};

const oc_field pair_fields[] = { OC_FIELD(pair, first, OC_FLOAT), OC_FIELD(pair, second, OC_INT) };
const oc_layout pair_layout = OC_LAYOUT(pair, pair_fields);

int failures = 0;

void check(bool holds, const char *what) {
    if (!holds) std::printf("failed: %s (%s)\n", what, oc_last_error());
    failures += holds ? 0 : 1;
}

void launch(oc_env *env) {
    oc_buffer_desc buffer_desc{};
    buffer_desc.type = OC_FLOAT;
    buffer_desc.count = 6;
    oc_buffer *const out = oc_buffer_create(env, buffer_desc);
    oc_kernel_desc kernel_desc{};
    kernel_desc.source = "typedef struct { float first; int second; } pair;\n"
                         "kernel void k(global float *out, float a, uint b, int c, uchar d, float2 e, pair f) {\n"
                         "    out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = e.y; out[5] = f.second;\n"
                         "}";
    oc_kernel *kernel = oc_kernel_create(env, kernel_desc);

    std::array<float, 6> result{};
    const pair last{ 0, 9 };
    oc_launch(kernel, oc_range1(1), out, 0.5, result.size(), sign::minus, true, oc_float2(0, 4),
              oc_struct(&pair_layout, &last));
    check(oc_read(out, result.data()) == OC_OK && result == std::array<float, 6>{ 0.5F, 6, -1, 1, 4, 9 },
          "conversions");
    check(oc_wait(oc_launch(kernel, oc_range1(1))) == OC_ERROR_SIGNATURE, "a launch with no arguments is refused");
}

void follow(oc_env *env) {
    oc_image_desc image_desc{};
    image_desc.format = OC_R32UI;
    image_desc.width = image_desc.height = 1;
    oc_image *image = oc_image_create(env, image_desc);
    oc_kernel_desc desc{};
    desc.source = "kernel void k(write_only image2d_t out) { write_imageui(out, (int2)(0, 0), (uint4)(6)); }";
    oc_kernel *kernel = oc_kernel_create(env, desc);

    check(to_std(oc_launch(kernel, oc_range1(1))).get() == OC_ERROR_SIGNATURE, "a std::future gets a failure");
    check(to_std(oc_launch(kernel, oc_range1(1), image)).get() == OC_OK, "and the next gets its own result");

    unsigned pixel = 0;
    check(oc_image_read(image, nullptr, &pixel) == OC_OK && pixel == 6, "an image is written");
    check(oc_gl_take_only(env, image) == OC_ERROR_GL && oc_gl_handoff_only(env, image) == OC_ERROR_GL,
          "there is no GL");
}

void save_and_load() {
    std::array<float, 2> heights{ 1.5F, -2 };
    oc_heightmap map{};
    map.heights = heights.data();
    map.columns = heights.size();
    map.rows = 1;
    oc_heightmap_save_desc desc{};
    desc.format = OC_HEIGHTMAP_TIFF;
    const char *path = "user-heights";
    oc_heightmap again{};
    check(oc_heightmap_check_save(path, desc) == OC_OK && oc_heightmap_save(path, &map, desc) == OC_OK &&
              oc_heightmap_load(path, oc_heightmap_load_desc{}, &again) == OC_OK && again.min == -2,
          "a heightmap comes back");
    oc_heightmap_free(&again);
    std::remove(path);
}

void compute(oc_env *env) {
    oc_buffer_desc desc{};
    desc.type = OC_FLOAT;
    desc.count = 100;
    oc_buffer *x = oc_buffer_create(env, desc);
    oc_buffer *y = oc_buffer_create(env, desc);
    const float scale = 0.5F;
    const size_t limit = 40;
    oc_order order{};
    order.descending = true;
    OC_PARALLEL(env, desc.count, (x, scale), { x[i] = scale * i; });
    oc_sort(x, &order);
    oc_copy_if(x, OC_EXPR("x < limit", limit), y, nullptr);
    double sum = 0;
    check(oc_wait(oc_transform_reduce(oc_first(oc_zip(y, 2), 2), "x.s0 * x.s1", OC_SUM, &sum)) == OC_OK && sum == 157,
          "the algorithms run");
}

void simulate(oc_env *env) {
    oc_terrain *terrain = oc_terrain_create(env, oc_terrain_desc{});
    oc_particles_desc desc{};
    desc.capacity = 1;
    desc.physics.colliders[0].shape = OC_COLLIDER_HEIGHTFIELD;
    desc.physics.colliders[0].heightfield = oc_terrain_heightfield(terrain);
    oc_particles *particles = oc_particles_create(env, desc);
    oc_emitter_desc emitter{};
    emitter.rate = 100;
    oc_emitter_create(particles, emitter);
    oc_particles_update(particles, 0.1);
    oc_particles_report report{};
    check(oc_particles_read(particles, &report) == OC_OK && report.live == 1, "a particle is born");
    oc_particles_destroy(particles);
    oc_terrain_destroy(terrain);
}

} // namespace

int main() {
    oc_env_destroy(oc_env_create(nullptr));
    oc_env *env = oc_env_create(oc_env_desc{});
    launch(env);
    follow(env);
    save_and_load();
    compute(env);
    simulate(env);
    oc_env_destroy(env);
    return failures == 0 ? 0 : 1;
}
