#include "solver.hpp"

#include "renderer.hpp"

#include <utility>

static const oc_range grid = oc_range2(columns, rows);

static oc_kernel *create_kernel(oc_env *env, const char *name) {
    oc_kernel_desc desc{};
    desc.path = KERNEL_FILE;
    desc.name = name;
    return oc_kernel_create(env, desc);
}

static oc_buffer *create_masses(oc_env *env) {
    oc_buffer_desc desc{};
    desc.type = OC_FLOAT8;
    desc.count = size_t{ columns } * rows;
    return oc_buffer_create(env, desc);
}

Solver::Solver(oc_env *env)
    : advance(create_kernel(env, "advance")), shape(create_kernel(env, "shape")), dye(create_kernel(env, "dye")),
      masses(create_masses(env)), next_masses(create_masses(env)) {
    oc_launch(create_kernel(env, "hang"), grid, masses);
}

Solver::~Solver() {
    if (worker.joinable()) worker.join();
}

void Solver::start(oc_buffer *vertices, oc_image *fabric) {
    if (worker.joinable()) worker.join();
    working = true;
    worker = std::thread([this, vertices, fabric] {
        status = oc_wait(step(vertices, fabric));
        working = false;
    });
}

oc_future Solver::step(oc_buffer *vertices, oc_image *fabric) {
    constexpr int substeps = 16; // Stiff springs need short steps.
    constexpr double substep = 1.0 / 60 / substeps;
    for (int i = 0; i < substeps; i++, seconds += substep) {
        oc_launch(advance, grid, masses, next_masses, seconds, substep);
        std::swap(masses, next_masses);
    }
    oc_launch(shape, grid, masses, vertices);
    const oc_image_shape texels = oc_image_describe(fabric);
    return oc_launch(dye, oc_range2(texels.width, texels.height), masses, columns, rows, fabric);
}
