#include "shell/reloader.h"

#include "support/clock.h"

#include <stdio.h>

#define INTERVAL_MS 250

bool reloader_poll(reloader *self, oc_env *env) {
    if (clock_ms() < self->due_ms) return false;
    size_t replaced = 0;
    const bool broken = oc_reload(env, &replaced) != OC_OK;
    /* Undoing a broken edit replaces nothing, but is still news. */
    if (replaced || (self->error[0] && !broken)) fputs("ocius-demo: the kernels are up to date\n", stderr);
    snprintf(self->error, sizeof self->error, "%s", broken ? oc_last_error() : "");
    self->due_ms = clock_ms() + INTERVAL_MS;
    return replaced > 0;
}
