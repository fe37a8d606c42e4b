/* Views, structs and overlaps. */
#include "algo/support.h"

#include <CL/cl.h>

typedef struct particle {
    float position[3];
    struct {
        uint16_t kind;
        uint8_t unlisted[2];
        int32_t id;
    } tag;
    float colour[4];
} particle;
static const oc_field particle_fields[] = { OC_FIELD(particle, colour, OC_FLOAT4),
                                            OC_FIELD(particle, position, OC_PACKED_FLOAT3),
                                            OC_FIELD(particle, tag.kind, OC_USHORT),
                                            OC_FIELD(particle, tag.id, OC_INT) };
static const oc_layout particle_layout = OC_LAYOUT(particle, particle_fields);

static particle *random_particles(size_t n) {
    particle *made = zeroed(n, sizeof *made);
    for (size_t i = 0; i < n; i++) {
        float x = (float)(next_random() % 1000);
        made[i] = (particle){ { x, -x, 1 },
                              { (uint16_t)(next_random() % 5), { 7, (uint8_t)i }, (int32_t)i },
                              { 1, 2, 3, x } };
    }
    return made;
}

static oc_buffer *structs_of(const oc_layout *layout, size_t n, const void *data) {
    return oc_buffer_create(env, &(oc_buffer_desc){ .layout = layout, .count = n, .data = data });
}

PortableTest(algo_views, structs_are_sorted_and_selected_whole) {
    size_t n = many();
    const particle *host = random_particles(n);
    oc_buffer *all = structs_of(&particle_layout, n, host);
    oc_buffer *some = structs_of(&particle_layout, n, NULL);
    size_t count = 0;
    const char *functions = "float depth(particle p) { return -p.position[1]; }";
    oc_sort(all, &(oc_order){ .key = oc_using(functions, "depth(x)"), .key_type = OC_FLOAT });
    assert_done(oc_copy_if(all, "x.tag.kind == 2 && x.colour.z == 3", some, &count));

    sample depths = sample_of(OC_FLOAT, n, 0, RANDOM);
    for (size_t i = 0; i < n; i++) ((float *)depths.host)[i] = host[i].position[0];
    const uint32_t *order = sorting_order(depths, false);
    const particle *got = contents_of(some);
    size_t kept = 0;
    for (size_t i = 0; i < n; i++)
        if (host[order[i]].tag.kind == 2 &&
            memcmp((const char *)&got[kept++], (const char *)&host[order[i]], sizeof *got) != 0)
            cr_assert_fail("at %zu", i);
    cr_assert_eq(count, kept);
}

AlgoTest(algo_views, fields_are_written_without_their_neighbours) {
    size_t n = many();
    particle *host = random_particles(n);
    oc_buffer *all = structs_of(&particle_layout, n, host);
    oc_view positions = oc_member(all, "position");
    oc_view ids = oc_strided(all, OC_INT, sizeof(particle), offsetof(particle, tag.id));
    particle like = host[3];
    oc_arg model = oc_struct(&particle_layout, &like);
    size_t position = 0;
    oc_find(all, model, &position);
    oc_transform(oc_zip(positions, oc_member(all, "colour")), OC_EXPR("x.s0 + x.s1.xyz * model.position[2]", model),
                 positions);
    assert_done(oc_sort(ids, &(oc_order){ .descending = true }));
    cr_assert_eq(position, 3);
    for (size_t i = 0; i < n; i++) {
        for (int k = 0; k < 3; k++) host[i].position[k] += host[i].colour[k];
        host[i].tag.id = (int32_t)(n - 1 - i);
    }
    cr_assert_arr_eq(contents_of(all), host, n * sizeof *host);
}

typedef struct record {
    int32_t key;
    int32_t numbers[49];
} record;
static const oc_field record_fields[] = { OC_FIELD(record, key, OC_INT), OC_FIELD(record, numbers, OC_INT) };
static const oc_layout record_layout = OC_LAYOUT(record, record_fields);

AlgoTest(algo_views, large_structs) {
    if (size_of_tests() == SMALL) cr_skip_test("Oclgrind 21.10 lacks an intrinsic that returning a large struct needs");
    size_t n = many() / 8;
    sample keys = uints(n, 100);
    record *host = zeroed(n, sizeof *host);
    for (size_t i = 0; i < n; i++) host[i] = (record){ (int32_t)bits_at(keys, i), { [0] = (int32_t)i, [48] = 1 } };
    const uint32_t *order = sorting_order(keys, false);
    const oc_order orders[] = { { .key.text = "x.key", .key_type = OC_INT }, { .less.text = "a.key < b.key" } };
    for (size_t o = 0; o < LENGTH(orders); o++) {
        oc_buffer *all = structs_of(&record_layout, n, host);
        oc_sort(all, &orders[o]);
        assert_done(oc_inclusive_scan(all, "b.numbers[48] += a.numbers[48]; return b;", all));
        const record *got = contents_of(all);
        for (size_t i = 0; i < n; i++)
            if (got[i].numbers[0] != (int32_t)order[i] || got[i].numbers[48] != (int32_t)i + 1)
                cr_assert_fail("at %zu", i);
    }
}

AlgoTest(algo_views, zips_are_read_and_written) {
    sample a = sample_of(OC_UCHAR, many(), 0, RANDOM);
    sample b = sample_of(OC_LONG, many(), 1, RANDOM);
    sample c = sample_of(OC_FLOAT, many(), 0, RANDOM);
    oc_view all = oc_zip(a.buffer, oc_zip(b.buffer, c.buffer));
    uint64_t sum = 0;
    float most = 0;
    oc_transform(all, "{ x.s0 / 2, { x.s1.s0 / 2, x.s1.s1 + 1 } }", all);
    oc_sort(all, &(oc_order){ .key.text = "x.s0", .key_type = OC_UCHAR });
    assert_done(oc_reduce(oc_zip(a.buffer, c.buffer), "{ a.s0 + b.s0, max(a.s1, b.s1) }", oc_zip(&sum, &most)));
    for (size_t i = 0; i < a.n; i++) {
        sum -= ((uint8_t *)a.host)[i] /= 2;
        ((int64_t *)b.host)[i] /= 2;
        ((float *)c.host)[i] += 1;
    }
    const uint32_t *order = sorting_order(a, false);
    const sample parts[] = { a, b, c };
    for (size_t i = 0; i < LENGTH(parts); i++) {
        permute(parts[i], order);
        assert_as_host(parts[i]);
    }
    cr_assert(sum == 0 && most == 9);
}

AlgoTest(algo_views, nested_views_need_no_temporary) {
    sample table = uints(100, 1000);
    oc_buffer *result = buffer_of(OC_ULONG, 1, NULL);
    uint32_t step = 7;
    size_t n = many();
    oc_view looked_up =
        oc_permuted(table.buffer, oc_transformed(oc_counting(env, n), OC_UINT, OC_EXPR("x * step % 100", step)));
    oc_view terms = oc_zip(oc_reversed(looked_up), oc_counting(env, n), oc_constant(env, 3, n), 2);
    assert_done(oc_transform_reduce(terms, "(ulong)x.s0 * x.s1 + x.s2 * x.s3", OC_SUM, result));
    cr_assert_eq(oc_env_memory(env).pooled, 0);
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) sum += bits_at(table, (n - 1 - i) * 7 % 100) * i + 6;
    assert_holds(result, uint64_t, sum);
}

AlgoTest(algo_views, permuted_and_reversed_views_are_sorted) {
    oc_buffer *numbers = BUFFER(OC_INT, int, 9, 8, 7, 6, 5, 4);
    assert_done(oc_sort(oc_permuted(numbers, BUFFER(OC_UCHAR, uint8_t, 0, 2, 5)), NULL));
    assert_holds(numbers, int, 4, 8, 7, 6, 5, 9);
    assert_done(oc_sort(oc_reversed(oc_first(numbers, 5)), NULL));
    assert_holds(numbers, int, 8, 7, 6, 5, 4, 9);
}

AlgoTest(algo_views, inputs_are_read_as_they_were) {
    sample all = uints(many(), 1000);
    oc_buffer *front = oc_buffer_slice(all.buffer, 0, all.n - 3);
    oc_buffer *back = oc_buffer_slice(all.buffer, 3, all.n - 3);
    oc_buffer *table = all.buffer;
    uint32_t *x = all.host;
    assert_done(oc_inclusive_scan(front, OC_XOR, back));
    memmove(x + 3, x, (all.n - 3) * sizeof *x);
    for (size_t i = 4; i < all.n; i++) x[i] ^= x[i - 1];
    assert_as_host(all);

    assert_done(oc_transform(table, OC_EXPR("x + table[i / 2]", table), table));
    for (size_t i = all.n; i-- > 0;) x[i] += x[i / 2];
    assert_as_host(all);
    assert_refused(oc_sort_by_key(front, back, NULL), OC_ERROR_INVALID, "overlap");
    assert_as_host(all);
}

AlgoTest(algo_views, indices_in_a_zip_are_read_before_it_is_written) {
    oc_buffer *indices = BUFFER(OC_INT, int, 3, 2, 1, 0);
    oc_buffer *marks = buffer_of(OC_INT, 4, NULL);
    assert_done(oc_for_each(oc_zip(indices, oc_permuted(marks, indices)), "x.s0 = 0; x.s1 = i + 1;"));
    assert_holds(marks, int, 4, 3, 2, 1);
}

AlgoTest(algo_views, the_ends_of_short_views) {
    oc_buffer *numbers = BUFFER(OC_INT, int, 2, 1, 20, 10);
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    assert_done(oc_sort_by_key(oc_first(numbers, 2), oc_buffer_slice(numbers, 2, 2), NULL));
    assert_holds(numbers, int, 1, 2, 10, 20);
    for (int count = 0; count < 4; count += 3) {
        assert_done(oc_fill_view(out, oc_reversed(oc_first(numbers, BUFFER(OC_INT, int, count)))));
        assert_holds(out, int, count ? 10 : 1);
    }
}

AlgoTest(algo_views, structs_of_one_layout_keep_their_names) {
    oc_layout other = record_layout;
    other.name = "struct entry";
    oc_buffer *out = structs_of(&other, 1, NULL);
    assert_done(
        oc_transform(structs_of(&record_layout, 1, NULL), "record r = x; entry e = r; e.key = 5; return e;", out));
    assert_holds(out, int, 5, 0);
}

AlgoTest(algo_views, adopted_memory_may_overlap_and_be_unaligned) {
    if (size_of_tests() == SMALL) cr_skip_test("it needs millions of elements");
    size_t n = 5 << 20;
    uint32_t *host = (uint32_t *)zeroed(n + 1, sizeof *host) + 1;
    cl_mem parent = clCreateBuffer(oc_native_context(env), CL_MEM_USE_HOST_PTR, n * sizeof *host, host, NULL);
    cl_mem part =
        clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){ 0, n * sizeof *host }, NULL);
    oc_buffer *from = oc_buffer_adopt(env, parent, &(oc_buffer_desc){ .type = OC_UINT });
    oc_buffer *to = oc_buffer_adopt(env, part, &(oc_buffer_desc){ .type = OC_UINT });
    bool same = false;
    oc_iota(from, 0, 1);
    oc_reverse(from, to);
    assert_done(oc_equal(to, oc_reversed(oc_counting(env, n)), &same));
    cr_assert(same);
    oc_buffer_destroy(to);
    oc_buffer_destroy(from);
    clReleaseMemObject(part);
    clReleaseMemObject(parent);
}

typedef struct tally {
    char mark;
    int64_t sum;
    float where[3];
    int64_t count;
} tally;

AlgoTest(algo_views, a_list_gives_the_fields_of_a_padded_struct_in_turn) {
    static const oc_field fields[] = { OC_FIELD(tally, mark, OC_CHAR), OC_FIELD(tally, sum, OC_LONG),
                                       OC_FIELD(tally, where, OC_PACKED_FLOAT3), OC_FIELD(tally, count, OC_LONG) };
    static const oc_layout layout = OC_LAYOUT(tally, fields);
    oc_buffer *all = structs_of(&layout, 100, NULL);
    oc_generate(all, "{ -3, i, { 1, 2, 3 }, 1 }");
    assert_done(oc_reduce(
        all, "{ .mark = b.mark, .sum = a.sum + b.sum, .where[2] = a.where[2], .count = a.count + b.count }", all));
    const tally *total = contents_of(all);
    cr_assert(total->mark == -3 && total->sum == 4950 && total->where[2] == 3 && total->count == 100);
}
