// The cloth's physics, which runs on a worker thread.
#pragma once

#include <ocius/ocius.h>

#include <atomic>
#include <thread>

// The environment owns the kernels and buffers, and must outlive the solver.
class Solver {
  public:
    explicit Solver(oc_env *env);
    ~Solver();

    // Starts on the next 1/60 s, if not busy(). The GL thread must have taken the two from GL.
    void start(oc_buffer *vertices, oc_image *fabric);
    bool busy() const {
        return working;
    }
    // Once it is not busy(). The reason is on stderr.
    bool failed() const {
        return status != OC_OK;
    }

  private:
    oc_future step(oc_buffer *vertices, oc_image *fabric);

    oc_kernel *advance, *shape, *dye;
    oc_buffer *masses, *next_masses;
    double seconds = 0;
    oc_status status = OC_OK;
    std::atomic<bool> working = false;
    std::thread worker;
};
