#include "runtime/copiers.h"

#include "runtime/profile.h"
#include "runtime/queue.h"
#include "runtime/stream_copy.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_LANES = 8,
    SLOT_BYTES = 2 << 20,
    SMALLEST_CHUNK = 512 << 10,
    /* Below this, waking the threads costs what they save. */
    SMALLEST_TRANSFER = 4 << 20
};

typedef enum job_state {
    NEW,
    AWAITED, /* One lane waits for the commands ahead of it. */
    OPEN
} job_state;

typedef struct job {
    oc__link link;
    cl_mem memory;
    size_t offset;
    size_t bytes;
    size_t chunk;
    char *host;
    bool reads;
    cl_event earlier;
    cl_event gate;
    cl_int *result;
    int64_t started;

    job_state state;
    size_t lanes;
    _Atomic size_t claimed;
    _Atomic cl_int code;
} job;

typedef struct lane {
    struct oc__copiers *crew;
    oc__thread thread;
    oc__pinned slots;
} lane;

typedef struct oc__copiers {
    oc_env *env;
    oc__mutex lock;
    oc__condition changed;
    oc__link jobs;
    bool stops;
    size_t lane_count;
    lane lanes[MAX_LANES];
} oc__copiers;

typedef struct slot {
    char *memory;
    size_t at;
    size_t bytes;
    cl_event event;
} slot;

static void finish_chunk(job *work, slot *chunk) {
    if (!chunk->event) return;
    cl_int code = clWaitForEvents(1, &chunk->event);
    if (code != CL_SUCCESS) {
        work->code = code;
        clWaitForEvents(1, &chunk->event); /* If only the wait failed, the slot is still in use. */
    } else if (work->reads) {
        oc__stream_copy(work->host + chunk->at, chunk->memory, chunk->bytes);
    }
    clReleaseEvent(chunk->event);
    chunk->event = NULL;
}

static void start_chunk(cl_command_queue queue, job *work, slot *chunk) {
    chunk->at = (work->claimed += work->chunk) - work->chunk;
    if (chunk->at >= work->bytes || work->code) return;
    chunk->bytes = work->bytes - chunk->at < work->chunk ? work->bytes - chunk->at : work->chunk;
    size_t offset = work->offset + chunk->at;
    if (!work->reads) oc__stream_copy(chunk->memory, work->host + chunk->at, chunk->bytes);
    cl_int code =
        oc__start_transfer(queue, work->memory, offset, chunk->bytes, chunk->memory, work->reads, &chunk->event);
    if (code == CL_SUCCESS) code = clFlush(queue);
    if (code != CL_SUCCESS) work->code = code;
}

static void move_chunks(const lane *self, job *work) {
    slot slots[] = { { .memory = self->slots.bytes }, { .memory = self->slots.bytes + SLOT_BYTES } };
    size_t turn = 0;
    do {
        finish_chunk(work, &slots[turn]);
        start_chunk(self->crew->env->side_queue, work, &slots[turn]);
        turn ^= 1;
    } while (slots[0].event || slots[1].event);
}

static void conclude(oc__copiers *crew, job *work) {
    oc_env *env = crew->env;
    const char *name = work->reads ? "read" : "write";
    oc__profile_span(env, OC_PROFILE_TRANSFER, name, work->started, work->bytes);
    oc_status status = work->result ? OC_OK : oc__check(work->code, "the transfer");
    if (status) oc__publish_call(&env->log, work->reads ? "oc_read_async" : "oc_write_async", status);
    if (work->result) *work->result = work->code;
    oc__list_remove(&work->link);
    clReleaseEvent(work->earlier);
    oc__gate_open(env, work->gate, oc__drafted(status));
    free(work);
    oc__condition_wake_all(&crew->changed);
}

static void await_earlier(oc__copiers *crew, job *work) {
    work->state = AWAITED;
    oc__mutex_unlock(&crew->lock);
    work->code = clWaitForEvents(1, &work->earlier);
    oc__mutex_lock(&crew->lock);
    work->started = oc__os_now();
    work->state = OPEN;
    oc__condition_wake_all(&crew->changed);
}

static void *run_lane(void *argument) {
    lane *self = argument;
    oc__copiers *crew = self->crew;
    oc__mutex_lock(&crew->lock);
    while (!crew->stops || !oc__list_is_empty(&crew->jobs)) {
        job *work = oc__list_is_empty(&crew->jobs) ? NULL : (job *)crew->jobs.next;
        if (work && work->state == NEW) {
            await_earlier(crew, work);
        } else if (work && work->state == OPEN && work->claimed < work->bytes && !(work->code && work->lanes)) {
            work->lanes++;
            oc__mutex_unlock(&crew->lock);
            move_chunks(self, work);
            oc__mutex_lock(&crew->lock);
            if (--work->lanes == 0) conclude(crew, work);
        } else {
            oc__condition_wait(&crew->changed, &crew->lock, OC__FOREVER);
        }
    }
    oc__mutex_unlock(&crew->lock);
    return NULL;
}

bool oc__copiers_would_help(const oc_env *env, const void *host, size_t bytes) {
    return bytes >= SMALLEST_TRANSFER && !env->device.info.shares_host_memory && !oc__is_pinned(env, host);
}

bool oc__copiers_start(oc_env *env) {
    if (!env->copiers) {
        env->copiers = oc__env_side_queue(env) == OC_OK ? calloc(1, sizeof(oc__copiers)) : NULL;
        if (!env->copiers) return false;
        env->copiers->env = env;
        oc__mutex_init(&env->copiers->lock);
        oc__condition_init(&env->copiers->changed);
        oc__list_init(&env->copiers->jobs);
    }
    oc__copiers *crew = env->copiers;
    if (crew->lane_count) return true;
    for (unsigned cores = oc__os_cores(); crew->lane_count < cores && crew->lane_count < MAX_LANES;
         crew->lane_count++) {
        lane *added = &crew->lanes[crew->lane_count];
        added->crew = crew;
        if (!added->slots.bytes && oc__pin(env, (size_t)2 * SLOT_BYTES, &added->slots) != CL_SUCCESS) break;
        if (!oc__thread_start(&added->thread, run_lane, added)) break;
    }
    return crew->lane_count != 0;
}

static size_t chunk_size(size_t bytes, size_t lanes) {
    size_t chunk = SMALLEST_CHUNK;
    while (chunk < SLOT_BYTES && chunk * lanes * 4 < bytes) chunk *= 2;
    return chunk;
}

oc_status oc__copiers_enqueue(oc_env *env, const oc__use *use, void *host, cl_int *result) {
    oc__copiers *crew = env->copiers;
    job *work = malloc(sizeof *work);
    if (!work) return oc__error_memory();
    *work = (job){ .memory = use->storage->block.memory,
                   .offset = use->offset,
                   .bytes = use->bytes,
                   .chunk = chunk_size(use->bytes, crew->lane_count),
                   .host = host,
                   .reads = use->access == OC__READ };
    work->result = result;
    cl_int code = clEnqueueMarkerWithWaitList(env->queue, 0, NULL, &work->earlier);
    oc_status status = oc__check_queue(env, code, "clEnqueueMarkerWithWaitList");
    /* The closed gate also keeps the memory from being released. */
    if (!status) status = oc__gate_close(env, &work->gate);
    if (status) {
        if (work->earlier) clReleaseEvent(work->earlier);
        free(work);
        return status;
    }
    oc__mutex_lock(&crew->lock);
    oc__list_append(&crew->jobs, &work->link);
    oc__condition_wake_all(&crew->changed);
    oc__mutex_unlock(&crew->lock);
    return OC_OK;
}

static bool is_at_work(const oc__copiers *crew, const cl_int *result) {
    OC__EACH(const job, work, &crew->jobs) {
        if (work->result == result) return true;
    }
    return false;
}

cl_int oc__copiers_result(oc_env *env, const cl_int *result) {
    oc__copiers *crew = env->copiers;
    if (!crew) return *result;
    oc__mutex_lock(&crew->lock);
    /* After a fault, a wait on the queue may return while the gate is still closed. */
    while (is_at_work(crew, result)) oc__condition_wait(&crew->changed, &crew->lock, OC__FOREVER);
    oc__mutex_unlock(&crew->lock);
    return *result;
}

void oc__copiers_stop(oc_env *env) {
    oc__copiers *crew = env->copiers;
    if (!crew) return;
    oc__mutex_lock(&crew->lock);
    crew->stops = true;
    oc__condition_wake_all(&crew->changed);
    oc__mutex_unlock(&crew->lock);
    for (size_t i = 0; i < MAX_LANES; i++) oc__thread_join(&crew->lanes[i].thread);
    for (size_t i = 0; i < MAX_LANES; i++) oc__unpin(env, &crew->lanes[i].slots);
    oc__condition_destroy(&crew->changed);
    oc__mutex_destroy(&crew->lock);
    free(crew);
    env->copiers = NULL;
}
