#include "program/program.h"

#include "program/compile.h"
#include "program/empty_kernels.h"
#include "program/probe.h"

#include <stdlib.h>
#include <string.h>

/* Programs that no kernel uses stay in memory up to this many. */
enum {
    MAX_IDLE_PROGRAMS = 32
};

const char *oc__program_kernel_name(const oc__program *program, const oc__declaration *head) {
    const char *name = oc__signatures_string(&program->signatures, head->name);
    const char *prefix = program->env->device.quirks.builtin_name_prefix;
    return prefix && strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

oc__hash oc__device_key(const oc_env *env) {
    const oc__device *device = &env->device;
    const char *parts[] = {
        OC_VERSION,        device->info.platform, device->platform_version,    device->info.vendor,
        device->info.name, device->info.version,  device->info.driver_version, device->info.extensions
    };
    oc__hash key = { 0 };
    for (size_t i = 0; i < OC__LENGTH(parts); i++) key = oc__hash_add(key, parts[i]);
    return key;
}

oc__hash oc__program_key(const oc_env *env, const oc__source *source) {
    oc__hash key = oc__hash_add(oc__device_key(env), env->device.own_option);
    return oc__hash_add(oc__hash_add(key, source->options.bytes), source->text.bytes);
}

static void save(oc__program *program) {
    oc__text payload = { 0 };
    oc__signatures_write(&program->signatures, &payload);
    if (oc__compile_append_binary(program->handle, &payload))
        oc__disk_cache_store(&program->env->programs->disk, program->key, &payload);
    oc__text_free(&payload);
}

static void save_launched(oc_env *env);

/* Finds a program whose first launch has run, and becomes a user of it. */
static oc__program *next_to_save(oc_env *env) {
    env->after_wait = NULL;
    OC__EACH(oc__program, program, &env->programs->programs) {
        if (!program->unsaved || !program->first_launch) continue;
        env->after_wait = save_launched;
        if (program->first_launch > env->retired) continue;
        program->unsaved = false;
        program->users++;
        return program;
    }
    return NULL;
}

/* Asking for the binary makes such a driver compile every kernel, so the lock is not held for it. */
static void save_launched(oc_env *env) {
    oc__mutex_lock(&env->lock);
    for (oc__program *program = next_to_save(env); program; program = next_to_save(env)) {
        oc__mutex_unlock(&env->lock);
        save(program);
        oc__mutex_lock(&env->lock);
        oc__program_release(program);
    }
    oc__mutex_unlock(&env->lock);
}

void oc__program_launched(oc__program *program) {
    if (!program->first_launch) program->first_launch = program->env->submitted;
    program->env->after_wait = save_launched;
}

static bool load(oc__program *program) {
    oc__text payload = { 0 };
    if (!oc__disk_cache_load(&program->env->programs->disk, program->key, &payload)) return false;
    size_t used = oc__signatures_read(payload.bytes, payload.length, &program->signatures);
    if (used && used < payload.length)
        program->handle = oc__compile_binary(program->env, payload.bytes + used, payload.length - used,
                                             program->source.options.bytes);
    oc__text_free(&payload);
    if (!program->handle) oc__signatures_free(&program->signatures);
    return program->handle != NULL;
}

static oc_status build(oc__program *program) {
    oc_env *env = program->env;
    const oc__source *source = &program->source;
    oc__text warnings = { 0 };
    oc_status status = oc__compile_source(env, source->text.bytes, source->options.bytes, OC__WITH_SIGNATURES,
                                          &program->handle, source->generated ? NULL : &warnings);
    if (warnings.length) oc__warn(&env->log, "%s builds with warnings:\n%s", source->name.bytes, warnings.bytes);
    oc__text_free(&warnings);
    const char *symptom = env->device.quirks.empty_kernel_error;
    if (!status)
        status = oc__signatures_query(program->handle, &program->signatures);
    else if (symptom && strstr(oc__draft(), symptom))
        status = oc__build_with_empty_kernels(program);
    if (!status && !source->generated) status = oc__probe_signatures(program);
    if (status) return oc__error(status, "cannot build %s:\n%s", source->name.bytes, oc__draft());

    /* A binary taken before the first launch would lack the machine code, and every later start would make it again. */
    bool wanted = env->programs->disk.folder.length != 0;
    program->unsaved = wanted && env->device.quirks.compiles_at_launch;
    if (wanted && !program->unsaved) save(program);
    return OC_OK;
}

static void destroy(oc__program *program) {
    if (program->unsaved) save(program);
    if (program->handle) clReleaseProgram(program->handle);
    oc__signatures_free(&program->signatures);
    oc__source_free(&program->source);
    oc__list_remove(&program->link);
    free(program);
}

static void use(oc__program *program, size_t *counter) {
    oc__list_remove(&program->link);
    oc__list_append(&program->env->programs->programs, &program->link);
    program->users++;
    ++*counter;
}

static oc__program *use_from_memory(oc_env *env, oc__hash key) {
    oc__program *found = NULL;
    oc__mutex_lock(&env->lock);
    OC__EACH(oc__program, program, &env->programs->programs) {
        if (oc__hash_equal(program->key, key)) found = program;
    }
    if (found) use(found, &env->programs->stats.memory_hits);
    oc__mutex_unlock(&env->lock);
    return found;
}

static oc_status use_new(oc__program *program) {
    oc_env *env = program->env;
    bool loaded = load(program);
    oc_status status = loaded ? OC_OK : build(program);
    if (status) return status;
    oc__mutex_lock(&env->lock);
    use(program, loaded ? &env->programs->stats.disk_hits : &env->programs->stats.builds);
    oc__mutex_unlock(&env->lock);
    return OC_OK;
}

oc_status oc__program_acquire_source(oc_env *env, oc__source *source, oc__program **acquired) {
    *acquired = NULL;
    oc__program *program = calloc(1, sizeof *program);
    if (!program) return oc__error_memory();
    *program = (oc__program){ .env = env, .key = oc__program_key(env, source), .source = *source };
    *source = (oc__source){ 0 };
    oc__list_init(&program->link);
    oc__mutex_lock(&env->programs->building);
    *acquired = use_from_memory(env, program->key);
    oc_status status = *acquired ? OC_OK : use_new(program);
    if (!*acquired && !status) *acquired = program;
    oc__mutex_unlock(&env->programs->building);
    if (*acquired != program) destroy(program);
    return status;
}

oc_status oc__program_acquire(oc_env *env, const oc_kernel_desc *desc, oc__program **acquired) {
    oc__source source = { 0 };
    *acquired = NULL;
    oc_status status = oc__source_load(desc, &source);
    if (!status) status = oc__program_acquire_source(env, &source, acquired);
    oc__source_free(&source);
    return status;
}

void oc__program_release(oc__program *program) {
    if (--program->users) return;
    oc__program *oldest = NULL;
    size_t idle = 0;
    OC__EACH(oc__program, other, &program->env->programs->programs) {
        if (!other->users && !idle++) oldest = other;
    }
    if (idle > MAX_IDLE_PROGRAMS) destroy(oldest);
}

oc_status oc__programs_start(oc_env *env, const oc_env_desc *desc) {
    oc__programs *programs = env->programs = calloc(1, sizeof *programs);
    if (!programs) return oc__error_memory();
    oc__disk_cache_init(&programs->disk, desc);
    oc__mutex_init(&programs->building);
    oc__mutex_init(&programs->reloading);
    oc__list_init(&programs->origins);
    oc__list_init(&programs->programs);
    oc__list_init(&programs->kernels);
    return OC_OK;
}

void oc__programs_free(oc_env *env) {
    OC__EACH(oc__program, program, &env->programs->programs) destroy(program);
    oc__disk_cache_free(&env->programs->disk);
    oc__mutex_destroy(&env->programs->building);
    oc__mutex_destroy(&env->programs->reloading);
    free(env->programs);
    env->programs = NULL;
}

oc_cache_stats oc_env_cache_stats(oc_env *env) {
    if (!env) return (oc_cache_stats){ 0 };
    oc__mutex_lock(&env->lock);
    oc_cache_stats stats = env->programs->stats;
    oc__mutex_unlock(&env->lock);
    return stats;
}
