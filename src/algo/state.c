#include "algo/state.h"

#include <ocius/extend.h>

#include <stdlib.h>

static void start(void *state, oc_env *env) {
    oc__algo *algo = state;
    oc__mutex_init(&algo->lock);
    oc__list_init(&algo->sets);
    oc__tuning_start(algo, env);
}

/* The kernels and buffers go with the environment. */
static void stop(void *state) {
    oc__algo *algo = state;
    OC__EACH(oc__link, set, &algo->sets) free(set);
    oc__text_free(&algo->key);
    oc__mutex_destroy(&algo->lock);
}

oc__algo *oc__algo_of(oc_env *env) {
    static const oc_state_kind kind = { sizeof(oc__algo), start, stop };
    return oc_env_state(env, &kind);
}
