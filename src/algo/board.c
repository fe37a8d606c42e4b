/* The host's side of kernels/algo/board.h and prefix.h. */
#include "algo/job.h"

#include <ocius/transfer.h>

enum {
    TICKET_BYTES = 128,
    SECTOR = 32,
    SMALLEST_BOARD = 64 << 10,
    LAST_STAMP = 0xFFFF
};

unsigned oc__patience(const oc__call *call) {
    static const unsigned polls[] = {
        [OC_STYLE_CPU] = 500, [OC_STYLE_PORTABLE] = 1000, [OC_STYLE_SUB_GROUPS] = 1000, [OC_STYLE_PTX] = 16000
    };
    return call->algo && call->algo->tuning.hostile ? 1 : polls[oc__style(call)];
}

bool oc__can_wait(const oc__call *call) {
    /* NVIDIA's GPUs keep a work-group running once it has started, and on a CPU it has a thread. */
    return (oc__style(call) == OC_STYLE_PTX || oc__style(call) == OC_STYLE_CPU) &&
           !(call->algo && call->algo->tuning.hostile);
}

void oc__bind_board(oc__job *job, oc__element sum, size_t places) {
    oc__call *call = job->call;
    if (!oc__ready(call)) return;
    oc__algo *algo = call->algo;
    /* Half of each word is the stamp. */
    size_t words = (TICKET_BYTES + places * oc__parts(2 * sum.size, SECTOR) * SECTOR) / sizeof(uint32_t);
    if (oc_buffer_count(algo->board) < words) {
        oc_buffer_destroy(algo->board);
        words = oc__most(words + words / 2, SMALLEST_BOARD / sizeof(uint32_t));
        algo->board = oc_buffer_create(call->env, &(oc_buffer_desc){ .type = OC_UINT, .count = words });
        algo->stamp = 0;
        if (!oc__created(call, algo->board)) return;
    }
    if (algo->stamp == LAST_STAMP) {
        oc__enqueued(call, oc_fill(algo->board, 0, oc_buffer_count(algo->board), NULL));
        if (call->status) return;
        algo->stamp = 0;
    }
    oc__bind(job, "oc_board", oc__pointer(call, algo->board, 0, true), OC__READS);
    oc__bind_number(job, "oc_stamp", ++algo->stamp);
}

void oc__bind_tile_tree(oc__job *job, oc__element sum, size_t tiles, unsigned patience) {
    /* Each lane reads one child. */
    unsigned fan_bits = oc__bits_in(oc__most(oc__least(job->tiling.warp, 32), 2)) - 1;
    size_t levels = oc__parts(oc__bits_in(OC_MAX_ELEMENTS / oc__tile(job->tiling)), fan_bits);
    oc__define(job, "OC_FAN_BITS", fan_bits);
    oc__define(job, "OC_LEVELS", levels);
    oc__define(job, "OC_PATIENCE", patience);
    oc__bind_board(job, sum, tiles + oc__parts(tiles, (1U << fan_bits) - 1) + levels + 1);
}
