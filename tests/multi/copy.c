#include "multi/support.h"

#include <CL/cl.h>

TeamSuite(copy_across);

Test(copy_across, keeps_its_place_in_both_queues_at_any_size) {
    const size_t sizes[] = { 0, 1, 16384, 16385, 11 << 20 };
    for (size_t i = 0; i < 2 * LENGTH(sizes); i++) {
        const size_t count = sizes[i / 2];
        oc_buffer *from = buffer_on(i % 2, count + 3, NULL);
        oc_buffer *to = buffer_on(1 - i % 2, count + 6, NULL);
        oc_iota(from, 7U, 1U);
        oc_copy_across(to, 5, from, 3, count);
        oc_fill(from, 0, count + 3, NULL);
        oc_buffer_destroy(from);
        oc_transform(to, "2 * x", to);
        const uint32_t *values = contents_of(to);
        size_t wrong = 0;
        for (size_t j = 0; j < count + 6; j++) wrong += values[j] != (j >= 5 && j < count + 5 ? 2 * (j + 5) : 0);
        cr_assert_eq(wrong, 0, "%zu of %zu are wrong", wrong, count);
        oc_buffer_destroy(to);
    }
}

Test(copy_across, does_not_block_and_goes_back_and_forth_without_deadlock) {
    oc_buffer *sides[] = { buffer_on(0, 1, NULL), buffer_on(1, 1, NULL) };
    const hold held = hold_of(oc_team_env(team, 0));
    oc_future last = oc_after(oc_team_env(team, 0), held.future);
    for (size_t i = 0; i < 41; i++) {
        oc_transform(sides[i % 2], "x + 1", sides[i % 2]);
        last = oc_copy_across(sides[1 - i % 2], 0, sides[i % 2], 0, 1);
    }
    cr_assert(!oc_ready(last));
    release_hold(held, CL_COMPLETE);
    cr_assert_eq(*(uint32_t *)contents_of(sides[1]), 41);
}

Test(copy_across, a_failed_source_fails_the_copy_and_no_later_one) {
    oc_buffer *from = buffer_on(0, 1, &(uint32_t){ 9 });
    oc_buffer *to = buffer_on(1, 1, NULL);
    const hold held = hold_of(oc_team_env(team, 0));
    oc_after(oc_team_env(team, 0), held.future);
    const oc_future copied = oc_copy_across(to, 0, from, 0, 1);
    release_hold(held, CL_OUT_OF_RESOURCES);
    cr_assert_neq(oc_wait(copied), OC_OK);
    oc_finish(oc_team_env(team, 0));
    for (int i = 0; i < 10; i++) assert_ok(oc_wait(oc_copy_across(to, 0, from, 0, 1)));
    cr_assert_eq(*(uint32_t *)contents_of(to), 9);
}

Test(copy_across, mistakes_are_named) {
    oc_buffer *from = buffer_on(0, 4, NULL);
    oc_buffer *to = buffer_on(1, 4, NULL);
    oc_buffer *floats = oc_buffer_create(oc_team_env(team, 1), &(oc_buffer_desc){ OC_FLOAT, .count = 4 });
    assert_fails(oc_wait(oc_copy(to, 0, from, 0, 1)), OC_ERROR_INVALID, "oc_copy_across");
    assert_fails(oc_wait(oc_convert(from, to)), OC_ERROR_INVALID, "oc_copy_across");
    assert_fails(oc_wait(oc_copy_across(to, 1, from, 0, 4)), OC_ERROR_RANGE, "destination of 4");
    assert_fails(oc_wait(oc_copy_across(to, 0, from, SIZE_MAX, 2)), OC_ERROR_RANGE, "source of 4");
    assert_fails(oc_wait(oc_copy_across(floats, 0, from, 0, 1)), OC_ERROR_INVALID, "element types");
    assert_fails(oc_wait(oc_copy_across(to, 0, NULL, 0, 1)), OC_ERROR_NULL_HANDLE, "source");
}
