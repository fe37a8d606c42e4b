/* Several devices beside one, and copies between two. */
#include "bench.h"

#include <ocius/multi.h>

#include <math.h>
#include <stdlib.h>

typedef struct crew {
    oc_team *team;
    oc_balancer *balancer;
    oc_buffer *results[OC_MAX_TEAM];
    size_t count;
} crew;

/* Sixteen chains that depend on nothing in memory. */
static oc_future iterate(oc_env *env, size_t member, size_t first, size_t count, void *user) {
    oc_buffer *results = ((crew *)user)->results[member];
    const float start = (float)first;
    return OC_PARALLEL(env, count, (results, start), {
        float4 a = (float4)(1, 2, 3, 4) * (start + i) * 1e-9f, b = a + 0.1f, c = a + 0.2f, d = a + 0.3f;
        for (int k = 0; k < 256; k++) a = 0.2f + a * a, b = 0.2f + b * b, c = 0.2f + c * c, d = 0.2f + d * d;
        results[i] = dot(a + b, c + d);
    });
}

static void together(void *state) {
    crew *self = state;
    require(!oc_balancer_run(self->balancer, self->count, iterate, self), oc_last_error());
}

static void alone(void *state) {
    crew *self = state;
    require(!oc_wait(iterate(oc_team_env(self->team, 0), 0, 0, self->count, self)), oc_last_error());
}

static void time_sharing(oc_team *team, const char *variant, size_t n) {
    const oc_device_info *first = oc_env_device(oc_team_env(team, 0));
    crew self = { team, oc_balancer_create(team), .count = n ? n : first->type == OC_DEVICE_CPU ? 1 << 16 : 1 << 24 };
    for (size_t i = 0; i < oc_team_size(team); i++)
        self.results[i] = oc_buffer_create(oc_team_env(team, i), &(oc_buffer_desc){ OC_FLOAT, .count = self.count });
    contestant sides[] = { { together, .state = &self }, { alone, .state = &self } };
    time_in_turns(sides, LENGTH(sides));
    report_add(&(row){ "multi", variant, first->name, self.count, sides[0].ms, "one-device", sides[1].ms,
                       .extras = { { "members", (double)oc_team_size(team) },
                                   { "first_share", oc_balancer_shares(self.balancer)[0] } } });
    oc_balancer_destroy(self.balancer);
}

typedef struct link {
    oc_buffer *from, *to;
    void *pinned[2];
} link;

static void copy(void *state) {
    const link *self = state;
    require(!oc_wait(oc_copy_across(self->to, 0, self->from, 0, oc_buffer_count(self->to))), oc_last_error());
}

static void read_out(void *state) {
    require(!oc_read(((link *)state)->from, ((link *)state)->pinned[0]), oc_last_error());
}

static void write_in(void *state) {
    require(!oc_write(((link *)state)->to, ((link *)state)->pinned[1]), oc_last_error());
}

static void time_copy(oc_env *source, oc_env *target, const char *variant, size_t n) {
    const oc_buffer_desc desc = { OC_UCHAR, .count = n ? n : 1 << 28 };
    link self = { oc_buffer_create(source, &desc),
                  oc_buffer_create(target, &desc),
                  { oc_pinned_alloc(source, desc.count), oc_pinned_alloc(target, desc.count) } };
    require(self.pinned[0] && self.pinned[1] && !oc_read(self.to, self.pinned[1]), oc_last_error());
    contestant sides[] = { { copy, .state = &self }, { read_out, .state = &self }, { write_in, .state = &self } };
    time_in_turns(sides, LENGTH(sides));
    report_add(&(row){ "multi", variant, oc_env_device(source)->name, desc.count, sides[0].ms, "slower-link",
                       .peer_ms = fmax(sides[1].ms, sides[2].ms) });
    oc_pinned_free(source, self.pinned[0]);
    oc_pinned_free(target, self.pinned[1]);
    oc_buffer_destroy(self.from);
    oc_buffer_destroy(self.to);
}

static void time_team(oc_team *team, const char *variant, size_t n) {
    if (oc_team_size(team) > 1) {
        time_sharing(team, variant, n);
        time_copy(oc_team_env(team, 0), oc_team_env(team, 1), "copy out", n);
        time_copy(oc_team_env(team, 1), oc_team_env(team, 0), "copy back", n);
    }
    oc_team_destroy(team);
}

void bench_multi(size_t n) {
    time_team(oc_team_create(NULL), "all devices", n);
    time_team(oc_team_create(&(oc_team_desc){ { .require.type = OC_DEVICE_CPU }, .cpu_parts = 2 }), "half a CPU each",
              n);
}
