#include "algo/support.h"

static oc_buffer *four(void) {
    return BUFFER(OC_INT, int, 4, 3, 2, 1);
}

AlgoTest(algo_errors, a_mistake_is_reported_in_the_users_text) {
    oc_buffer *x = four();
    assert_refused(oc_copy_if(x, "x > limt", four(), NULL), OC_ERROR_BUILD, "the predicate `x > limt`:1:5");
    assert_contains(oc_last_error(), "limt'");
    assert_refused(oc_sort(x, &(oc_order){ .less = oc_using("\nint f(int x) { return y; }", "f(a) < f(b)") }),
                   OC_ERROR_BUILD, "the source for the comparison:2:");
    assert_refused(oc_reduce(x, "(a + \"b\"", four()), OC_ERROR_BUILD, "the operator `(a + 'b'`");
    assert_refused(oc_transform(x, "if (x) return 1;", x), OC_ERROR_BUILD, "return");
    assert_refused(oc_for_each(oc_zip(x, 1), "x.s0 = 0;"), OC_ERROR_BUILD, "const");
    char place[256];
    snprintf(place, sizeof place, "errors.c:%d:", __LINE__ + 1);
    oc_future refused = OC_PARALLEL(env, 4, (x), { x[i] = z; });
    assert_refused(refused, OC_ERROR_BUILD, place);
    assert_holds(x, int, 4, 3, 2, 1);
}

AlgoTest(algo_errors, the_users_names_do_not_clash_with_the_kernels) {
    oc_buffer *x = four();
    int count = 2;
    const char *functions =
        "typedef int tile;\r\n#define TWICE(x) (2 * (x))\r\ntile run(tile t) { return TWICE(t); } // The end";
    assert_done(oc_inclusive_scan(
        oc_transformed(x, OC_INT, oc_using(functions, OC_EXPR("run(x) + count /* return */ // Why return", count))),
        oc_using(functions, "a + b"), x));
    assert_holds(x, int, 10, 18, 24, 28);
}

AlgoTest(algo_errors, bad_views) {
    oc_buffer *x = four();
    oc_buffer *three = oc_buffer_slice(x, 0, 3);
    oc_buffer *missing = oc_buffer_create(env, &(oc_buffer_desc){ .count = 1 });
    int host[4] = { 0 };
    assert_refused(oc_sort(missing, NULL), OC_ERROR_NULL_HANDLE, "This failed earlier");
    assert_refused(oc_sort(NULL, NULL), OC_ERROR_INVALID, "the keys: the view is NULL");
    assert_refused(oc_convert(x, three), OC_ERROR_RANGE,
                   "4 elements may be written to the output, but there is room for 3");
    assert_refused(oc_convert(host, x), OC_ERROR_INVALID, "host memory");
    assert_refused(oc_convert(7, x), OC_ERROR_INVALID, "oc_constant");
    assert_refused(oc_convert(x, oc_counting(env, 4)), OC_ERROR_INVALID, "cannot be written");
    assert_refused(oc_convert(oc_zip(x, three), x), OC_ERROR_RANGE, "4 and 3");
    assert_refused(oc_convert(buffer_of(OC_FLOAT4, 1, NULL), x), OC_ERROR_INVALID, "float4 cannot be converted to int");
    assert_refused(oc_convert(buffer_of(OC_HALF, 1, NULL), x), OC_ERROR_UNSUPPORTED, "half");
    assert_refused(oc_convert(oc_strided(x, OC_FLOAT3, 12, 0), x), OC_ERROR_INVALID, "OC_PACKED_FLOAT3");
    assert_refused(oc_convert(oc_strided(x, OC_INT, 0, 14), x), OC_ERROR_INVALID, "byte 14");
    assert_refused(oc_convert(oc_member(x, "age"), x), OC_ERROR_INVALID, "'age'");
    assert_refused(oc_convert(oc_first(x, -1), x), OC_ERROR_RANGE, "-1");
    assert_refused(oc_gather(x, buffer_of(OC_FLOAT, 4, NULL), x), OC_ERROR_INVALID, "integers");
    assert_refused(oc_fill_view(x, 2.5), OC_ERROR_SIGNATURE, "2.5 does not fit");
    oc_view deep = OC_VIEW(x);
    for (int i = 0; i < OC_MAX_VIEW_PARTS; i++) deep = oc_reversed(deep);
    assert_refused(oc_convert(deep, x), OC_ERROR_INVALID, "more than 32 parts");
    oc_env *other = oc_env_create(NULL);
    assert_refused(oc_convert(x, oc_buffer_create(other, &(oc_buffer_desc){ OC_INT, .count = 4 })), OC_ERROR_INVALID,
                   "another environment");
    oc_env_destroy(other);
    assert_holds(x, int, 4, 3, 2, 1);
}

AlgoTest(algo_errors, bad_settings) {
    oc_buffer *x = four();
    int a = 1;
    assert_refused(oc_reduce(x, OC_EXPR("a + b", a), four()), OC_ERROR_INVALID, "named a");
    assert_refused(oc_transform(x, OC_EXPR("x", a + 1), x), OC_ERROR_INVALID, "plain variables");
    assert_refused(oc_transform(x, " ", x), OC_ERROR_INVALID, "is empty");
    assert_refused(oc_sort(buffer_of(OC_INT2, 2, NULL), NULL), OC_ERROR_INVALID, ".key or a .less");
    assert_refused(oc_sort(x, &(oc_order){ .key.text = "x" }), OC_ERROR_INVALID, ".key_type");
    assert_refused(oc_sort(x, &(oc_order){ .first_bit = 30, .bits = 3 }), OC_ERROR_INVALID, "past the top");
    assert_refused(oc_sort_by_key(x, buffer_of(OC_INT, 5, NULL), NULL), OC_ERROR_RANGE, "4 keys but 5 values");
    assert_refused(oc_partition(x, "x > 2", x, x), OC_ERROR_INVALID, "overlap");
    assert_refused(oc_find(oc_counting(env, 256), 300, buffer_of(OC_UCHAR, 1, NULL)), OC_ERROR_RANGE,
                   "does not fit a uchar");
    assert_refused(oc_nth_element(x, 4, NULL), OC_ERROR_RANGE, "no element 4");
    assert_refused(oc_lower_bound(x, buffer_of(OC_FLOAT, 4, NULL), four(), NULL), OC_ERROR_INVALID, "int with float");
    assert_refused(oc_histogram(x, 1, 1, four()), OC_ERROR_RANGE, "empty");
    assert_refused(oc_random_uniform(x, 1, 5, 4), OC_ERROR_RANGE, "lower one first");
    assert_refused(oc_random_normal(x, 1, 0, 1), OC_ERROR_INVALID, "float or double");
    assert_fails(oc_tuning_set(env, &(oc_tuning){ .shapes = { { 3, 0 } } }), OC_ERROR_INVALID, "power of two");
    assert_holds(x, int, 4, 3, 2, 1);
}

AlgoTest(algo_errors, an_unchecked_refusal_fails_the_next_read) {
    oc_buffer *x = four();
    int host[4];
    oc_sort_by_key(x, x, NULL);
    assert_fails(oc_read(x, host), OC_ERROR_INVALID, "oc_sort_by_key");
}

AlgoTest(algo_errors, a_sort_without_memory_leaves_the_data_alone) {
    sample keys = uints(many(), 0);
    sample values = uints(many(), 0);
    oc_env_set_budget(env, oc_env_memory(env).used + 5 * many());
    assert_refused(oc_sort_by_key(keys.buffer, values.buffer, NULL), OC_ERROR_MEMORY, "budget");
    assert_as_host(keys);
    assert_as_host(values);
}
