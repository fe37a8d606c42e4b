// CUB's scratch is allocated beforehand, and its sorts may end in either of their two buffers.
#include "peer.h"

#include <cub/cub.cuh>

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

struct affine {
    __device__ uint32_t operator()(uint32_t x) const {
        return 3 * x + 1;
    }
};

struct is_odd {
    __device__ bool operator()(uint32_t x) const {
        return x & 1;
    }
};

struct job {
    timed algorithm;
    int n;
    uint32_t *input, *indices, *count;
    cub::DoubleBuffer<uint32_t> output, values;
    void *scratch;
    size_t scratch_bytes;
};

void check(cudaError_t code) {
    if (code == cudaSuccess) return;
    std::fprintf(stderr, "ocius-bench: CUDA: %s\n", cudaGetErrorString(code));
    std::exit(1);
}

void copy(void *to, const void *from, size_t count) {
    check(cudaMemcpy(to, from, count * sizeof(uint32_t), cudaMemcpyDefault));
}

uint32_t *allocate(size_t count, const uint32_t *contents = nullptr) {
    uint32_t *memory = nullptr;
    check(cudaMalloc(&memory, count * sizeof *memory));
    if (contents) copy(memory, contents, count);
    return memory;
}

// Without scratch, this only says how much it needs.
cudaError_t enqueue(job &own) {
    uint32_t *out = own.output.Current();
    switch (own.algorithm) {
    case MAP: return cub::DeviceTransform::Transform(own.input, out, own.n, affine());
    case REDUCE: return cub::DeviceReduce::Sum(own.scratch, own.scratch_bytes, own.input, out, own.n);
    case SCAN: return cub::DeviceScan::ExclusiveSum(own.scratch, own.scratch_bytes, own.input, out, own.n);
    case COPY_IF:
        return cub::DeviceSelect::If(own.scratch, own.scratch_bytes, own.input, out, own.count, own.n, is_odd());
    case SORT: return cub::DeviceRadixSort::SortKeys(own.scratch, own.scratch_bytes, own.output, own.n);
    default: return cub::DeviceRadixSort::SortPairs(own.scratch, own.scratch_bytes, own.output, own.values, own.n);
    }
}

void *open_job(const peer_task *task) {
    cudaDeviceProp device;
    if (cudaGetDeviceProperties(&device, 0) != cudaSuccess || std::strcmp(device.name, task->device) != 0)
        return nullptr;
    size_t n = task->n, pairs = task->algorithm == SORT_BY_KEY ? n : 1;
    uint32_t count = task->algorithm == REDUCE ? 1 : n;
    job *own = new job{ task->algorithm,
                        static_cast<int>(n),
                        allocate(n, task->input),
                        allocate(pairs, task->indices),
                        allocate(1, &count),
                        { allocate(n), allocate(n) },
                        { allocate(pairs), allocate(pairs) },
                        nullptr,
                        0 };
    check(enqueue(*own));
    own->scratch = allocate(own->scratch_bytes / sizeof(uint32_t) + 1);
    return own;
}

void prepare(void *state) {
    job &own = *static_cast<job *>(state);
    if (own.algorithm >= SORT) copy(own.output.Current(), own.input, own.n);
    if (own.algorithm == SORT_BY_KEY) copy(own.values.Current(), own.indices, own.n);
    check(cudaDeviceSynchronize());
}

void run(void *state) {
    check(enqueue(*static_cast<job *>(state)));
    check(cudaDeviceSynchronize());
}

size_t read_job(void *state, uint32_t *output, uint32_t *values) {
    job &own = *static_cast<job *>(state);
    uint32_t count = 0;
    copy(&count, own.count, 1);
    copy(output, own.output.Current(), count);
    if (own.algorithm == SORT_BY_KEY) copy(values, own.values.Current(), count);
    return count;
}

void close_job(void *state) {
    job *own = static_cast<job *>(state);
    void *all[] = { own->input,
                    own->indices,
                    own->count,
                    own->output.Current(),
                    own->output.Alternate(),
                    own->values.Current(),
                    own->values.Alternate(),
                    own->scratch };
    for (void *memory : all) check(cudaFree(memory));
    delete own;
}

} // namespace

extern "C" const peer ocius_peer = { open_job, prepare, run, read_job, close_job };
