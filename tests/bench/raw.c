#include "raw.h"

#include "bench.h"

raw raw_open(cl_context context, cl_device_id device, const char *source) {
    raw peer = { .context = context, .queue = clCreateCommandQueue(context, device, 0, NULL) };
    peer.program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(peer.program, 1, &device, "", NULL, NULL);
    peer.kernel = clCreateKernel(peer.program, "k", NULL);
    require(peer.queue && peer.kernel, "the peer's kernel does not build");
    return peer;
}

void raw_close(raw *peer) {
    clFinish(peer->queue);
    clReleaseKernel(peer->kernel);
    clReleaseProgram(peer->program);
    clReleaseCommandQueue(peer->queue);
    clReleaseContext(peer->context);
}
