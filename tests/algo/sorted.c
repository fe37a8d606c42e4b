/* Merging, searching and sets. */
#include "algo/support.h"

static sample sorted_uints(size_t n, uint32_t bound) {
    sample made = uints(n, bound);
    permute(made, sorting_order(made, false));
    upload(made);
    return made;
}

static void for_all_pairs(void (*check)(sample a, sample b)) {
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        size_t other = *n % 4 == 3 ? 0 : next_random() % (2 * *n + 2);
        uint32_t bound = *n % 3 ? (uint32_t)*n + 1 : 9;
        sample a = sorted_uints(*n, bound);
        check(a, sorted_uints(other, bound));
        forget_samples();
    }
}

static void check_merge(sample a, sample b) {
    sample alone = uints(a.n + b.n, 0);
    sample keys = uints(alone.n, 0);
    sample values = uints(alone.n, 0);
    oc_merge(a.buffer, b.buffer, alone.buffer, NULL);
    assert_done(oc_merge_by_key(a.buffer, oc_counting(env, a.n), b.buffer,
                                oc_transformed(oc_counting(env, b.n), OC_UINT, "~x"), keys.buffer, values.buffer,
                                NULL));
    for (size_t i = 0, j = 0; i + j < keys.n;) {
        size_t at = i + j;
        bool takes_b = i == a.n || (j < b.n && bits_at(b, j) < bits_at(a, i));
        set_bits(values, at, takes_b ? ~j : i);
        set_bits(keys, at, takes_b ? bits_at(b, j++) : bits_at(a, i++));
        set_bits(alone, at, bits_at(keys, at));
    }
    assert_as_host(alone);
    assert_as_host(keys);
    assert_as_host(values);
}

PortableTest(algo_sorted, merge) {
    for_all_pairs(check_merge);
}

static void check_bounds(sample sorted, sample values) {
    sample lower = uints(values.n, 0);
    sample upper = uints(values.n, 0);
    sample found = uints(values.n, 0);
    oc_lower_bound(sorted.buffer, values.buffer, lower.buffer, NULL);
    oc_upper_bound(sorted.buffer, values.buffer, upper.buffer, NULL);
    assert_done(oc_contains(sorted.buffer, values.buffer, found.buffer, NULL));
    for (size_t i = 0, low = 0, high = 0; i < values.n; i++) {
        while (low < sorted.n && bits_at(sorted, low) < bits_at(values, i)) low++;
        while (high < sorted.n && bits_at(sorted, high) <= bits_at(values, i)) high++;
        set_bits(lower, i, low);
        set_bits(upper, i, high);
        set_bits(found, i, high > low);
    }
    assert_as_host(lower);
    assert_as_host(upper);
    assert_as_host(found);
}

AlgoTest(algo_sorted, bounds) {
    for_all_pairs(check_bounds);
    size_t position = 0;
    assert_done(oc_upper_bound(BUFFER(OC_FLOAT, float, 9, 5, 5, 1), 5, &position, &(oc_order){ .descending = true }));
    cr_assert_eq(position, 3);
}

static void check_sets(sample a, sample b) {
    /* Whether each keeps what is only in a, only in b, and in both. */
    static const struct {
        oc_future (*run)(oc_view, oc_view, oc_view, oc_view, const oc_order *);
        bool keeps[3];
    } operations[] = { { oc_set_union, { 1, 1, 1 } },
                       { oc_set_intersection, { 0, 0, 1 } },
                       { oc_set_difference, { 1, 0, 0 } },
                       { oc_set_symmetric_difference, { 1, 1, 0 } } };
    for (size_t op = 0; op < LENGTH(operations); op++) {
        sample out = uints(a.n + b.n, 0);
        size_t count = SIZE_MAX;
        assert_done(
            operations[op].run(OC_VIEW(a.buffer), OC_VIEW(b.buffer), OC_VIEW(out.buffer), OC_VIEW(&count), NULL));
        size_t kept = 0;
        for (size_t i = 0, j = 0; i < a.n || j < b.n;) {
            uint64_t x = i < a.n ? bits_at(a, i) : UINT64_MAX;
            uint64_t y = j < b.n ? bits_at(b, j) : UINT64_MAX;
            if (operations[op].keeps[x == y ? 2 : y < x]) set_bits(out, kept++, x < y ? x : y);
            i += x <= y;
            j += y <= x;
        }
        cr_assert_eq(count, kept);
        assert_as_host(out);
    }
}

AlgoTest(algo_sorted, set_operations) {
    for_all_pairs(check_sets);
}

AlgoTest(algo_sorted, a_flat_set_follows_a_table) {
    uint32_t bound = (uint32_t)many() / 4;
    bool *table = calloc(bound, sizeof *table);
    oc_flat_set *set = oc_flat_set_create(env, &(oc_flat_set_desc){ .type = OC_UINT });
    for (int round = 0; round < (size_of_tests() == SMALL ? 4 : 30); round++) {
        sample batch = uints(round == 1 ? 0 : next_random() % (bound / 2), bound);
        bool inserts = round % 3 != 2;
        assert_done(inserts ? oc_flat_set_insert(set, batch.buffer) : oc_flat_set_erase(set, batch.buffer));
        for (size_t i = 0; i < batch.n; i++) table[bits_at(batch, i)] = inserts;

        sample found = uints(bound, 0);
        sample positions = uints(bound, 0);
        size_t size = 0;
        oc_flat_set_contains(set, oc_counting(env, bound), found.buffer);
        oc_flat_set_find(set, oc_counting(env, bound), positions.buffer);
        assert_done(oc_flat_set_size(set, &size));
        size_t members = 0;
        for (uint32_t x = 0; x < bound; x++) {
            set_bits(found, x, table[x]);
            set_bits(positions, x, table[x] ? members++ : size);
        }
        cr_assert_eq(size, members);
        assert_as_host(found);
        assert_as_host(positions);
        forget_samples();
    }
    free(table);
}

AlgoTest(algo_sorted, a_flat_set_with_a_key_keeps_the_first_of_each) {
    oc_flat_set *set = oc_flat_set_create(
        env, &(oc_flat_set_desc){ .type = OC_INT2, .key = "x.x", .key_type = OC_INT, .capacity = 8 });
    oc_flat_set_insert(set, oc_strided(BUFFER(OC_INT, int, 5, 1, -2, 2, 5, 3), OC_INT2, 0, 0));
    oc_flat_set_insert(set, oc_strided(BUFFER(OC_INT, int, 7, 4, -2, 5), OC_INT2, 0, 0));
    oc_buffer *out = buffer_of(OC_INT2, 8, NULL);
    assert_done(oc_convert(oc_flat_set_elements(set), out));
    assert_holds(out, int, -2, 2, 5, 1, 7, 4, 0, 0);
    oc_flat_set_destroy(set);
    assert_not_created(oc_flat_set_create(env, &(oc_flat_set_desc){ .type = OC_INT2 }), OC_ERROR_INVALID, ".key");
    assert_refused(oc_flat_set_insert(NULL, out), OC_ERROR_NULL_HANDLE, "the set");
}

PortableTest(algo_sorted, a_merge_into_its_own_unaligned_input) {
    size_t n = many();
    oc_buffer *all = buffer_of(OC_UINT, 4 * n + 4, NULL);
    oc_view odd = oc_strided(oc_buffer_slice(all, 1, 4 * n + 3), OC_UINT4, 16, 12);
    oc_view out = oc_strided(all, OC_UINT4, 0, 0);
    oc_view zero = oc_constant(env, oc_value(OC_UINT4, (uint32_t[4]){ 0 }), 1);
    size_t wrong = 1;
    oc_iota(odd, 1, 1);
    oc_merge(odd, zero, out, &(oc_order){ .key.text = "x.x", .key_type = OC_UINT });
    assert_done(oc_count_if(out, "any(x != (uint)i)", &wrong));
    cr_assert_eq(wrong, 0);
}
