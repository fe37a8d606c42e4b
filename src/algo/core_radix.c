/* The radix sort: a pass for each byte of the rank, back and forth between the rows and as much scratch. */
#include "algo/cores.h"

enum {
    DIGITS = 256,
    TABLE = 8 * DIGITS,
    TABLE_BYTES = TABLE * sizeof(uint32_t),
    STATUS_BYTES = DIGITS * sizeof(uint32_t),
    /* What the count in a status word can hold. */
    MOST_IN_A_LAUNCH = (1 << 30) - 1
};

typedef struct sorter {
    oc__call *call;
    oc__order order;
    unsigned passes;
    oc__rows sides[2]; /* The passes end on the first. */
    oc__node *count;
    oc__node *pass;
    oc__job jobs[2]; /* From each side to the other. */
} sorter;

static void begin_job(sorter *sort, oc__job *job, const char *file, oc__tiling tiling) {
    oc__job_begin(job, sort->call, file, tiling);
    job->is_exact = true;
    oc__bind(job, "oc_count", sort->count, OC__READS);
    oc__bind(job, "oc_rank", sort->order.rank, OC__READS);
    oc__bind(job, "oc_pass", sort->pass, OC__READS);
}

/* Returns the side that the pass reads. Nothing has been overwritten until all the kernels have been built. */
static unsigned start_pass(sorter *sort, unsigned pass) {
    if (pass == 0 && sort->passes % 2)
        oc__map(sort->call, oc__whole_rows(sort->call, sort->sides[0]), oc__whole_rows(sort->call, sort->sides[1]));
    sort->pass->value.as.unsigned_value = pass;
    return (sort->passes - pass) % 2;
}

static void sort_in_chunks(sorter *sort) {
    const size_t worth_a_thread = 16384;
    oc__call *call = sort->call;
    oc__rows rows = sort->sides[0];
    size_t chunks =
        oc__least(rows.keys->length / worth_a_thread + 1, oc__most(oc_env_device(call->env)->compute_units, 1));
    oc__node *counts = oc__pointer(call, oc__scratch_buffer(call, OC_UINT, NULL, chunks * DIGITS), 0, true);
    size_t line =
        call->algo->tuning.shapes[rows.values ? OC_CORE_SORT_PAIRS : OC_CORE_SORT].bytes / oc__widest_part(rows);
    oc__tiling tiling = { 1, 1, oc__power_below(oc__least(line, 64)), 1, 1 };
    oc__job counters[2];
    for (size_t side = 0; side < 2; side++) {
        oc__job *scatter = &sort->jobs[side];
        begin_job(sort, &counters[side], "radix_chunks.cl", (oc__tiling){ 1, 1, 1, 1, 1 });
        oc__bind(&counters[side], "oc_keys", sort->sides[side].keys, OC__READS);
        oc__bind(&counters[side], "oc_counts", counts, OC__READS);
        oc__job_build(&counters[side]);
        begin_job(sort, scatter, "radix_chunks.cl", tiling);
        scatter->streams = oc__should_stream(call, rows.keys->length * oc__row_size(rows));
        oc__bind_rows(scatter, sort->sides[side], sort->sides[!side]);
        oc__bind(scatter, "oc_counts", counts, OC__READS);
        oc__job_build(scatter);
    }
    for (unsigned pass = 0; pass < sort->passes; pass++) {
        unsigned side = start_pass(sort, pass);
        oc__job_launch(&counters[side], chunks);
        oc__job_launch(&sort->jobs[side], chunks);
    }
}

/* What kernels/algo/radix_sweep.cl is given besides the rows. */
typedef struct sweeps {
    oc__node *counts;
    oc__node *carries;
    oc__node *status;
    oc__node *first_tile;
    oc__node *whole_flag;
} sweeps;

static bool build_sweeps(sorter *sort, const sweeps *shared) {
    oc__call *call = sort->call;
    oc__rows rows = sort->sides[0];
    bool is_ptx = oc__style(call) == OC_STYLE_PTX;
    /* Each item's share of its team's tables. */
    size_t team_tables = is_ptx ? 32U : oc__style(call) == OC_STYLE_PORTABLE ? 72U : 128U;
    size_t size = oc__widest_part(rows);
    oc__tiling tiling =
        oc__tiling_for(call, (oc__needs){ rows.values ? OC_CORE_SORT_PAIRS : OC_CORE_SORT,
                                          oc__most(size, sizeof(uint32_t)), size, team_tables, size, false, true });
    for (size_t side = 0; side < 2; side++) {
        oc__job *job = &sort->jobs[side];
        begin_job(sort, job, "radix_sweep.cl", tiling);
        oc__bind_rows(job, sort->sides[side], sort->sides[!side]);
        oc__bind(job, "oc_counts", shared->counts, OC__READS);
        oc__bind(job, "oc_carries", shared->carries, OC__READS);
        oc__bind(job, "oc_status", shared->status, OC__READS);
        oc__bind(job, "oc_first_tile", shared->first_tile, OC__READS);
        oc__bind(job, "oc_whole_flag", shared->whole_flag, OC__READS);
        oc__define(job, "OC_PATIENCE", oc__patience(call));
        if (!oc__job_build(job)) return false;
    }
    return true;
}

static void count_digits(sorter *sort, const sweeps *shared) {
    oc__call *call = sort->call;
    oc__algo *algo = call->algo;
    oc__node *ranks = oc__transformed(call, sort->sides[0].keys, sort->order.rank);
    oc__job job;
    do {
        oc__job_begin(&job, call, "histogram.cl",
                      oc__tiling_for(call, oc__needs_of(OC_CORE_HISTOGRAM, OC__NODES(ranks))));
        job.is_exact = true;
        oc__bind(&job, "oc_in", ranks, OC__READS);
        oc__bind(&job, "oc_count", sort->count, OC__READS);
        oc__bind(&job, "oc_counts", shared->counts, OC__READS);
        oc__bind(&job, "oc_next_counts",
                 oc__pointer(call, algo->digit_counts, algo->uses_second_table ? 0 : TABLE_BYTES, true), OC__READS);
        oc__bind(&job, "oc_status", shared->status, OC__READS);
        oc__bind_number(&job, "oc_status_count", shared->status->length);
        oc__bind_number(&job, "oc_bins", (size_t)sort->passes * DIGITS);
        oc__define(&job, "OC_DIGITS", sort->passes);
        oc__define(&job, "OC_LOCAL_BINS", (size_t)sort->passes * DIGITS);
    } while (!oc__job_build(&job));
    oc__job_launch(&job, oc__striding_groups(call, job.tiling, ranks->length));
    if (!call->status) algo->uses_second_table = !algo->uses_second_table;
}

static void sort_in_sweeps(sorter *sort) {
    oc__call *call = sort->call;
    oc__algo *algo = call->algo;
    if (!algo->digit_counts)
        algo->digit_counts =
            oc_buffer_create(call->env, &(oc_buffer_desc){ .type = OC_UINT, .count = 2 * TABLE + 2 * DIGITS });
    if (!oc__created(call, algo->digit_counts)) return;
    /* The status words' number depends on the tile, so another pointer stands in while the kernels are built. */
    sweeps shared = { oc__pointer(call, algo->digit_counts, algo->uses_second_table ? TABLE_BYTES : 0, true),
                      oc__pointer(call, algo->digit_counts, (size_t)2 * TABLE_BYTES, true),
                      oc__pointer(call, algo->digit_counts, 0, true), oc__number(call, OC_UINT, 0),
                      oc__number(call, OC_UINT, 0) };
    while (!build_sweeps(sort, &shared)) {
    }

    /* They get a 25th of the rows' size, and half a megabyte. */
    size_t length = sort->sides[0].keys->length;
    size_t tiles = oc__tiles(sort->jobs[0].tiling, length);
    size_t affordable = (length * oc__row_size(sort->sides[0]) / 25 + (512 << 10)) / STATUS_BYTES;
    size_t launches = oc__parts(tiles, oc__least(affordable, MOST_IN_A_LAUNCH / oc__tile(sort->jobs[0].tiling)));
    tiles = oc__parts(tiles, launches);
    const oc__node *status = oc__memory(call, oc__scratch_buffer(call, OC_UINT, NULL, tiles * DIGITS));
    shared.status->memory.buffer = status->memory.buffer;
    shared.status->memory.place = status->memory.place;
    shared.status->length = status->length;

    count_digits(sort, &shared);
    for (unsigned pass = 0; pass < sort->passes; pass++) {
        unsigned side = start_pass(sort, pass);
        for (size_t launch = 0; launch < launches; launch++) {
            shared.first_tile->value.as.unsigned_value = launch * tiles;
            shared.whole_flag->value.as.unsigned_value = (2 + (pass * launches + launch) % 2) << 30;
            oc__job_launch(&sort->jobs[side], tiles);
        }
    }
}

void oc__radix_sort(oc__call *call, oc__rows rows, oc__order order) {
    sorter sort = { call,
                    order,
                    (unsigned)oc__parts(order.bits, 8),
                    { rows, oc__spare_rows(call, rows) },
                    .count = oc__count_of(call, oc__whole_rows(call, rows)),
                    .pass = oc__number(call, OC_UINT, 0) };
    if (!oc__ready(call)) return;
    if (oc__style(call) == OC_STYLE_CPU)
        sort_in_chunks(&sort);
    else
        sort_in_sweeps(&sort);
    oc__release(call, oc__whole_rows(call, sort.sides[1]));
}
