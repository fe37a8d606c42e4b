#include "bench.h"
#include "support/clock.h"

enum {
    ROUNDS = 11,
    MOST_PREPARED = 15
};

static double prepared_burst(const contestant *side, int repeats) {
    double samples[MOST_PREPARED];
    if (repeats > MOST_PREPARED) repeats = MOST_PREPARED;
    for (int i = 0; i < repeats; i++) {
        side->prepare(side->state);
        double start = clock_ms();
        side->run(side->state);
        samples[i] = clock_ms() - start;
    }
    return median(samples, (size_t)repeats);
}

static double burst(const contestant *side, int repeats) {
    if (side->prepare) return prepared_burst(side, repeats);
    double start = clock_ms();
    for (int i = 0; i < repeats; i++) side->run(side->state);
    if (side->finish) side->finish(side->state);
    return (clock_ms() - start) / repeats;
}

void time_in_turns(contestant *sides, size_t count) {
    const double burst_ms = 20;
    double samples[MOST_CONTESTANTS][ROUNDS];
    int repeats[MOST_CONTESTANTS];
    require(count <= MOST_CONTESTANTS, "too many contestants");
    for (size_t i = 0; i < count; i++) {
        burst(&sides[i], 2);
        repeats[i] = 1 + (int)(burst_ms / (burst(&sides[i], 2) + 0.01));
    }
    for (size_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++) samples[i][round] = burst(&sides[i], repeats[i]);
    for (size_t i = 0; i < count; i++) sides[i].ms = median(samples[i], ROUNDS);
}
