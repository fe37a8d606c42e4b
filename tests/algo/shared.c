/* Algorithms on buffers that are shared with GL. */
#include "algo/support.h"
#include "support/gl_case.h"

SharingTest(algo_shared, a_selection_reaches_gl_with_its_count) {
    enum {
        COUNT = 20000,
        SKIPPED = 3
    };
    static uint32_t numbers[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) numbers[i] = COUNT - i;
    oc_buffer *in = shared_buffer_of(OC_UINT, COUNT, NULL);
    oc_buffer *out = shared_buffer_of(OC_UINT, SKIPPED + COUNT, NULL);
    oc_buffer *draws = oc_gl_draws_create(env, 1, false);
    gl_copy(gl_buffer_of(sizeof numbers, numbers), oc_gl_name(in), 0, sizeof numbers);

    oc_buffer *kept = oc_buffer_slice(out, SKIPPED, COUNT);
    oc_copy_if(in, "x % 4 == 0", kept, draws);
    oc_sort(oc_first(kept, draws), NULL);
    assert_ok(oc_gl_handoff(env));

    cr_assert_arr_eq(gl_contents_of(oc_gl_name(draws), 16), ((uint32_t[]){ COUNT / 4, 1, 0, 0 }), 16);
    const uint32_t *seen = gl_contents_of(oc_gl_name(out), oc_buffer_bytes(out));
    for (uint32_t i = 0; i < SKIPPED + COUNT; i++)
        if (seen[i] != (i >= SKIPPED && i - SKIPPED < COUNT / 4 ? 4 * (i - SKIPPED + 1) : 0))
            cr_assert_fail("at %u", i);
    cr_assert_eq(oc_gl_buffer_traffic(in).to_gl, 0);
}
