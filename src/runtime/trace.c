#include "runtime/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char ending[] = "\n]\n";

static struct {
    oc__mutex lock;
    FILE *file;
    oc__text unwritten;
    bool has_events;
    bool failed;
} trace = { .lock = OC__MUTEX_INITIALIZER };

static void add_string(const char *string) {
    oc__text_append(&trace.unwritten, "\"", 1);
    for (; *string; string++) {
        if (*string == '"' || *string == '\\' || (unsigned char)*string < ' ')
            oc__text_print(&trace.unwritten, "\\u%04x", (unsigned)*string);
        else
            oc__text_append(&trace.unwritten, string, 1);
    }
    oc__text_append(&trace.unwritten, "\"", 1);
}

static void begin_event(const oc_env *env, unsigned track, char phase, const char *name) {
    oc__text_print(&trace.unwritten,
                   "%s{\"ph\":\"%c\",\"pid\":%" PRIu64 ",\"tid\":%u,\"name\":", trace.has_events ? ",\n" : "[\n", phase,
                   env->id, track);
    trace.has_events = true;
    add_string(name);
}

static void add_label(const oc_env *env, unsigned track, const char *label) {
    begin_event(env, track, 'M', track ? "thread_name" : "process_name");
    oc__text_print(&trace.unwritten, ",\"args\":{\"name\":");
    add_string(label);
    oc__text_print(&trace.unwritten, "}}");
}

/* In whole numbers, since %f follows the host's locale. */
static void add_microseconds(const char *key, int64_t nanoseconds) {
    oc__text_print(&trace.unwritten, ",\"%s\":%" PRId64 ".%03d", key, nanoseconds / 1000, (int)(nanoseconds % 1000));
}

static void give_up(const oc_env *env) {
    oc__warn(&env->log, "the OCIUS_TRACE file cannot be written: %s", strerror(errno));
    trace.failed = true;
}

static void flush(const oc_env *env) {
    if (trace.failed || !trace.unwritten.length) return;
    oc__text_append(&trace.unwritten, ending, strlen(ending));
    errno = ENOMEM;
    if (trace.unwritten.failed ||
        fwrite(trace.unwritten.bytes, 1, trace.unwritten.length, trace.file) != trace.unwritten.length ||
        fflush(trace.file) != 0 || fseek(trace.file, -(long)strlen(ending), SEEK_CUR) != 0)
        give_up(env);
    oc__text_free(&trace.unwritten);
}

bool oc__trace_join(const oc_env *env, const char *path) {
    oc__mutex_lock(&trace.lock);
    if (!trace.file && !trace.failed) {
        trace.file = fopen(path, "we");
        if (!trace.file) give_up(env);
    }
    if (!trace.failed) {
        add_label(env, 0, env->device.info.name);
        add_label(env, OC__DEVICE_TRACK, "queue");
        add_label(env, OC__GL_TRACK, "takes and handoffs");
        add_label(env, OC__COPIER_TRACK, "large transfers");
        flush(env);
    }
    bool works = !trace.failed;
    oc__mutex_unlock(&trace.lock);
    return works;
}

void oc__trace_add(const oc_env *env, const oc__trace_event *event) {
    const size_t most_unwritten = 1 << 16;
    oc__mutex_lock(&trace.lock);
    if (!trace.failed) {
        begin_event(env, event->track, 'X', event->name);
        add_microseconds("ts", event->start > 0 ? event->start : 0);
        add_microseconds("dur", event->duration);
        oc__text_print(&trace.unwritten, ",\"cat\":\"%s\"", event->category);
        if (event->bytes) oc__text_print(&trace.unwritten, ",\"args\":{\"bytes\":%zu}", event->bytes);
        oc__text_append(&trace.unwritten, "}", 1);
        if (trace.unwritten.length > most_unwritten) flush(env);
    }
    oc__mutex_unlock(&trace.lock);
}

void oc__trace_flush(const oc_env *env) {
    oc__mutex_lock(&trace.lock);
    flush(env);
    oc__mutex_unlock(&trace.lock);
}
