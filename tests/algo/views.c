/* Views, structs and overlaps. */
#include "algo/support.h"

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
