#include "peer.h"

#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/sort_by_key.hpp>
#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/lambda.hpp>

namespace compute = boost::compute;

namespace {

struct job {
    timed algorithm;
    compute::command_queue queue;
    compute::vector<cl_uint> input, indices, output, values;
    size_t count;

    job(const peer_task &task, size_t pairs)
        : algorithm(task.algorithm), queue(static_cast<cl_command_queue>(task.queue)),
          input(task.input, task.input + task.n, queue), indices(task.indices, task.indices + pairs, queue),
          output(task.n, queue.get_context()), values(pairs, queue.get_context()),
          count(algorithm == REDUCE ? 1 : task.n) {}
};

void *open_job(const peer_task *task) {
    return new job(*task, task->algorithm == SORT_BY_KEY ? task->n : 1);
}

void prepare(void *state) {
    job &own = *static_cast<job *>(state);
    if (own.algorithm >= SORT) compute::copy(own.input.begin(), own.input.end(), own.output.begin(), own.queue);
    if (own.algorithm == SORT_BY_KEY)
        compute::copy(own.indices.begin(), own.indices.end(), own.values.begin(), own.queue);
    own.queue.finish();
}

void run(void *state) {
    using compute::lambda::_1;
    job &own = *static_cast<job *>(state);
    auto first = own.input.begin(), last = own.input.end(), out = own.output.begin();
    switch (own.algorithm) {
    case MAP: compute::transform(first, last, out, _1 * 3U + 1U, own.queue); break;
    case REDUCE: compute::reduce(first, last, out, own.queue); break;
    case SCAN: compute::exclusive_scan(first, last, out, own.queue); break;
    case COPY_IF:
        own.count = static_cast<size_t>(compute::copy_if(first, last, out, _1 % 2U == 1U, own.queue) - out);
        break;
    case SORT: compute::sort(out, own.output.end(), own.queue); break;
    default: compute::sort_by_key(out, own.output.end(), own.values.begin(), own.queue);
    }
    own.queue.finish();
}

size_t read_job(void *state, uint32_t *output, uint32_t *values) {
    job &own = *static_cast<job *>(state);
    compute::copy(own.output.begin(), own.output.end(), output, own.queue);
    compute::copy(own.values.begin(), own.values.end(), values, own.queue);
    return own.count;
}

void close_job(void *state) {
    delete static_cast<job *>(state);
}

} // namespace

extern "C" const peer ocius_peer = { open_job, prepare, run, read_job, close_job };
