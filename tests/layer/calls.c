/* Counts calls, and decides which of them fail. */
#include "layer/parts.h"

#include <pthread.h>
#include <string.h>

#define FALLIBLE(name, ...) { #name, true },
#define INFALLIBLE(name, ...) { #name, false },
static const struct {
    const char *name;
    bool can_fail;
} entry_points[] = { LAYER_ENTRY_POINTS(FALLIBLE, FALLIBLE, FALLIBLE, INFALLIBLE, FALLIBLE) };

#define ANY_CALL LAYER_CALLS

typedef struct rule {
    layer_call call;
    long countdown;
    bool from_then_on;
    cl_int code;
} rule;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static long counts[LAYER_CALLS + 1];
static rule rules[8];
static size_t rule_count;
static const char *first_failed;

static layer_call call_named(const char *name) {
    if (!name) return ANY_CALL;
    for (layer_call call = 0; call < LAYER_CALLS; call++)
        if (strcmp(entry_points[call].name, name) == 0) return call;
    layer_abort("it does not wrap", name);
}

const char *layer_call_name(layer_call call) {
    return entry_points[call].name;
}

static cl_int apply_rules(layer_call call) {
    cl_int code = CL_SUCCESS;
    for (rule *each = rules; each < rules + rule_count; each++) {
        if (each->call != ANY_CALL && each->call != call) continue;
        each->countdown--;
        if (each->countdown == 0 || (each->countdown < 0 && each->from_then_on)) code = each->code;
    }
    if (code && !first_failed) first_failed = entry_points[call].name;
    return code;
}

cl_int layer_admit(layer_call call) {
    pthread_mutex_lock(&lock);
    counts[call]++;
    counts[ANY_CALL] += entry_points[call].can_fail;
    cl_int code = entry_points[call].can_fail ? apply_rules(call) : CL_SUCCESS;
    pthread_mutex_unlock(&lock);
    return code;
}

long layer_calls(const char *name) {
    layer_call call = call_named(name);
    pthread_mutex_lock(&lock);
    long count = counts[call];
    pthread_mutex_unlock(&lock);
    return count;
}

void layer_reset_calls(void) {
    pthread_mutex_lock(&lock);
    memset(counts, 0, sizeof counts);
    pthread_mutex_unlock(&lock);
}

void layer_fail(layer_failure failure) {
    layer_call call = call_named(failure.call);
    if (call != ANY_CALL && !entry_points[call].can_fail) layer_abort("it never fails", failure.call);
    pthread_mutex_lock(&lock);
    if (rule_count == LENGTH(rules)) layer_abort("it has no room for", "another rule");
    rules[rule_count++] = (rule){ call, failure.nth ? failure.nth : 1, failure.from_then_on,
                                  failure.code ? failure.code : CL_OUT_OF_HOST_MEMORY };
    pthread_mutex_unlock(&lock);
}

const char *layer_failed_call(void) {
    pthread_mutex_lock(&lock);
    const char *name = first_failed;
    pthread_mutex_unlock(&lock);
    return name;
}

void layer_stop_failing(void) {
    pthread_mutex_lock(&lock);
    rule_count = 0;
    first_failed = NULL;
    pthread_mutex_unlock(&lock);
}
