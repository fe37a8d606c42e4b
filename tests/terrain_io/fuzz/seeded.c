/* A short run of the fuzz target that is the same each time, and needs no libFuzzer. */
#include "terrain_io/fuzz/target.h"
#include "terrain_io/support.h"

HEIGHTMAP_SUITE(heightmap_fuzz);

enum {
    ROUNDS = 500,
    ROOM = 8192
};

static size_t random_below(size_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % limit;
}

/* Returns the new length. */
static size_t mutate(uint8_t *input, size_t length) {
    static const char *const words[] = { "-", "nan", "e308", "99999999999", "0", " ", "\n", ",", "\xff\xff\xff\xff" };
    const size_t at = random_below(length);
    const char *word = words[random_below(LENGTH(words))];
    const size_t added = strlen(word);
    switch (random_below(6)) {
    case 0: return at + 1;
    case 1:
        memmove(input + at + added, input + at, length - at);
        for (size_t i = 0; i < added; i++) input[at + i] = (uint8_t)word[i];
        return length + added;
    case 2: input[at] = (uint8_t)random_below(256); return length;
    default: input[at] ^= 1U << random_below(8); return length;
    }
}

Test(heightmap_fuzz, changed_files_load_soundly_or_are_refused) {
    LLVMFuzzerInitialize(NULL, NULL);
    for (int seed = 0; seed < FUZZ_SEED_COUNT; seed++) {
        char path[32];
        snprintf(path, sizeof path, "corpus/%d", seed);
        size_t length = 0;
        const uint8_t *valid = read_bytes(path, &length);
        const size_t loads_before = fuzz_loads;
        LLVMFuzzerTestOneInput(valid, length);
        cr_assert(fuzz_loads > loads_before && length < ROOM / 2 + 100, "seed %d: %s", seed, oc_last_error());
        for (int round = 0; round < ROUNDS; round++) {
            uint8_t input[ROOM];
            memcpy(input, valid, length);
            size_t changed = length;
            for (int change = 0; change <= round % 3; change++) changed = mutate(input, changed);
            LLVMFuzzerTestOneInput(input, changed);
        }
    }
    cr_assert(fuzz_loads > ROUNDS && fuzz_loads < (size_t)(FUZZ_SEED_COUNT - 1) * ROUNDS, "%zu loaded", fuzz_loads);
}
