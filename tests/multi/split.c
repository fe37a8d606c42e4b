/* Split results, against plain loops. */
#include "multi/support.h"

TeamSuite(split);

enum {
    MOST = 30011
};

static const double sharings[][OC_MAX_TEAM] = { { 1, 1, 1 }, { 0, 5, 0.01 }, { 3, 0, 1 }, { 0, 1 } };
static const size_t counts[] = { 0, 1, 2, 7, MOST };
static uint32_t given[MOST], gathered[MOST];

static oc_split *scattered(size_t which, uint32_t mask) {
    unsigned seed = (unsigned)which;
    for (size_t i = 0; i < MOST; i++) given[i] = (uint32_t)rand_r(&seed) << 16 & mask, given[i] |= (uint32_t)i;
    oc_split *split = oc_split_create(
        team, &(oc_split_desc){ OC_UINT, counts[which % LENGTH(counts)], .shares = sharings[which / LENGTH(counts)] });
    assert_ok(oc_split_scatter(split, given));
    return split;
}

#define CASES (LENGTH(counts) * LENGTH(sharings))

/* Of two maps x -> x * low + high in 16 bits, one after the other: associative, but not commutative. */
static const char composed[] = "(a * b & 0xffff) | ((a >> 16) * (b & 0xffff) + (b >> 16)) << 16";

static uint32_t compose(uint32_t a, uint32_t b) {
    return (a * b & 0xffff) | ((a >> 16) * (b & 0xffff) + (b >> 16)) << 16;
}

Test(split, maps_reductions_and_scans_keep_the_order_of_the_parts) {
    for (size_t which = 0; which < CASES; which++) {
        const size_t count = counts[which % LENGTH(counts)];
        const uint32_t odd = 1;
        uint64_t sum = 1;
        uint32_t total = 1;
        oc_split *split = scattered(which, UINT32_MAX);
        oc_split_transform(split, OC_EXPR("x | odd", odd), split);
        assert_ok(oc_split_reduce(split, OC_SUM, OC_ULONG, &sum));
        assert_ok(oc_split_reduce(split, composed, OC_UINT, &total));
        oc_split_inclusive_scan(split, composed);
        assert_ok(oc_split_gather(split, gathered));
        for (size_t i = 0; i < count; i++) {
            sum -= given[i] |= odd;
            if (i) given[i] = compose(given[i - 1], given[i]);
        }
        cr_assert(sum == 0 && total == (count ? given[count - 1] : 0) &&
                      memcmp(given, gathered, count * sizeof *gathered) == 0,
                  "case %zu", which);
        oc_split_destroy(split);
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* The low half is each one's place, so a stable sort by the high half sorts the whole. */
Test(split, sorts_are_stable_with_few_ties_many_or_all) {
    const uint32_t masks[] = { UINT32_MAX, 3 << 16, 0 };
    for (size_t which = 0; which < CASES; which++) {
        const size_t count = counts[which % LENGTH(counts)];
        for (size_t i = 0; i < LENGTH(masks); i++) {
            oc_split *split = scattered(which, masks[i]);
            assert_ok(oc_split_sort(split, &(oc_order){ .less = OC_EXPR("a >> 16 < b >> 16") }));
            assert_ok(oc_split_gather(split, gathered));
            qsort(given, count, sizeof *given, ascending);
            cr_assert_eq(memcmp(given, gathered, count * sizeof *gathered), 0, "case %zu, mask %zu", which, i);
            oc_split_destroy(split);
        }
    }
}

Test(split, halos_follow_their_owners_through_exchanges_and_rebalances) {
    const size_t row = 11;
    const size_t count = 40 * row;
    oc_split *grid = oc_split_create(team, &(oc_split_desc){ OC_UINT, count, .row = row, .halo = 3 });
    oc_buffer *whole = buffer_on(1, count, NULL);
    for (uint32_t i = 0; i < count; i++) given[i] = i;
    assert_ok(oc_split_scatter(grid, given));
    for (uint32_t round = 1; round <= 2 * LENGTH(sharings); round++) {
        oc_split_transform(grid, "x + 1", grid);
        assert_ok(oc_wait(round % 2 ? oc_split_exchange(grid)
                                    : oc_split_rebalance(grid, sharings[round / 2 % LENGTH(sharings)])));
        for (size_t member = 0; member < oc_team_size(team); member++) {
            const oc_split_part part = oc_split_part_of(grid, member);
            if (!part.count) continue;
            const uint32_t *held = contents_of(part.held);
            cr_assert(part.first % row == 0 && part.before == (part.first < 3 * row ? part.first : 3 * row));
            for (size_t i = 0; i < oc_buffer_count(part.held); i++)
                cr_assert_eq(held[i], part.first - part.before + i + round);
        }
        oc_split_collect(grid, whole);
        const uint32_t *all = contents_of(whole);
        cr_assert(all[0] == round && all[count - 1] == count - 1 + round);
    }
    oc_split_destroy(grid);
}

Test(split, a_member_that_runs_out_of_memory_is_named_and_nothing_is_lost) {
    oc_split *split = scattered(LENGTH(counts) - 1, UINT32_MAX);
    oc_env *small = oc_team_env(team, 1);
    oc_env_set_budget(small, oc_env_memory(small).used + 30000);
    assert_fails(oc_wait(oc_split_rebalance(split, sharings[3])), OC_ERROR_MEMORY, oc_env_device(small)->name);
    assert_fails(oc_split_sort(split, NULL), OC_ERROR_MEMORY, oc_env_device(small)->name);
    assert_fails(oc_wait(oc_split_rebalance(split, (double[OC_MAX_TEAM]){ 1, -1 })), OC_ERROR_INVALID, "shares");
    assert_ok(oc_split_gather(split, gathered));
    qsort(given, MOST, sizeof *given, ascending);
    qsort(gathered, MOST, sizeof *gathered, ascending);
    cr_assert_arr_eq(given, gathered, sizeof gathered);
    oc_split_destroy(split);
}
