#include "algo/support.h"

#include <math.h>

enum {
    GUARD = 0x5A,
    GUARD_ELEMENTS = 70,
    MOST_KEPT = 256
};

static struct {
    void *memory[MOST_KEPT];
    size_t memory_count;
    oc_buffer *buffers[MOST_KEPT];
    size_t buffer_count;
} kept;

test_size size_of_tests(void) {
    const char *size = getenv("OCIUS_TEST_SIZE");
    return !size ? USUAL : strcmp(size, "small") == 0 ? SMALL : LARGE;
}

size_t many(void) {
    static const size_t primes[] = { [SMALL] = 601, [USUAL] = 70001, [LARGE] = 300007 };
    return oc_tuning_get(env).hostile && size_of_tests() != SMALL ? 20011 : primes[size_of_tests()];
}

const size_t *awkward_sizes(void) {
    static size_t sizes[64];
    size_t count = 0;
    sizes[count++] = 0;
    for (size_t power = 2; 2 * power < many(); power *= size_of_tests() == SMALL ? 8 : 2)
        for (size_t n = power - 1; n <= power + 1; n++) sizes[count++] = n;
    sizes[count++] = many();
    sizes[count] = SIZE_MAX;
    return sizes;
}

void open_styled_env(oc_kernel_style style, bool hostile) {
    /* PoCL would compile each kernel a second time for the disk. */
    open_env((oc_env_desc){ .no_disk_cache = true });
    oc_kernel_style own = oc_tuning_get(env).style;
    oc_tuning tuning = { hostile && own == OC_STYLE_CPU ? OC_STYLE_PORTABLE : style, .hostile = hostile };
    bool has_small_tiles = (tuning.style && tuning.style != own) || hostile || size_of_tests() == SMALL;
    for (size_t core = 0; core < OC_CORE_COUNT && has_small_tiles; core++)
        tuning.shapes[core] = size_of_tests() == SMALL ? (oc_shape){ tuning.style || own != OC_STYLE_CPU ? 8 : 1, 16 }
                                                       : (oc_shape){ 64, 32 };
    oc_status status = oc_tuning_set(env, &tuning);
    if (status && style == OC_STYLE_SUB_GROUPS)
        skip_unless_required("sub_groups", "the device has no sub-groups that shuffle on their own");
    assert_ok(status);
}

void open_algo_env(void) {
    open_styled_env(OC_STYLE_AUTO, false);
}

void close_algo_env(void) {
    forget_samples();
    close_env();
    if (logged.warnings) fprintf(stderr, "%s\n", logged.last);
    if (logged.warnings) abort();
}

uint64_t next_random(void) {
    static uint64_t state = 2027;
    uint64_t x = state += 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

void *zeroed(size_t count, size_t size) {
    cr_assert(kept.memory_count < MOST_KEPT);
    return kept.memory[kept.memory_count++] = calloc(count + 1, size);
}

void forget_samples(void) {
    while (kept.memory_count) free(kept.memory[--kept.memory_count]);
    while (kept.buffer_count) oc_buffer_destroy(kept.buffers[--kept.buffer_count]);
}

#define EACH_SCALAR(each)                                                                                              \
    each(OC_CHAR, int8_t) each(OC_UCHAR, uint8_t) each(OC_SHORT, int16_t) each(OC_USHORT, uint16_t)                    \
        each(OC_INT, int32_t) each(OC_UINT, uint32_t) each(OC_LONG, int64_t) each(OC_ULONG, uint64_t)                  \
            each(OC_FLOAT, float) each(OC_DOUBLE, double)

long double value_at(sample from, size_t i) {
#define READ(name, Type)                                                                                               \
    if (from.type == (name)) return ((const Type *)from.host)[i];
    EACH_SCALAR(READ)
    abort();
}

uint64_t bits_at(sample from, size_t i) {
    return from.type == OC_ULONG ? ((const uint64_t *)from.host)[i] : (uint64_t)(int64_t)value_at(from, i);
}

void set_bits(sample to, size_t i, uint64_t bits) {
#define WRITE(name, Type)                                                                                              \
    if (to.type == (name)) ((Type *)to.host)[i] = (Type)(int64_t)bits;
    EACH_SCALAR(WRITE)
}

void upload(sample changed) {
    assert_ok(oc_write(changed.buffer, changed.host));
}

sample sample_of(oc_type type, size_t n, size_t offset, distribution spread) {
    size_t size = oc_type_size(type);
    size_t all = offset + n + GUARD_ELEMENTS;
    char *memory = memset(zeroed(all, size), GUARD, all * size);
    sample made = { type, n, offset, memory + offset * size, NULL, NULL };
    uint64_t few[5];
    for (size_t i = 0; i < LENGTH(few); i++) few[i] = next_random();
    for (size_t i = 0; i < n; i++) {
        uint64_t bits = spread == ALL_EQUAL      ? few[0]
                        : spread == FEW_DISTINCT ? few[next_random() % LENGTH(few)]
                                                 : next_random();
        set_bits(made, i, type >= OC_FLOAT ? bits % 17 - 8 : bits);
    }
    if (spread == SORTED) permute(made, sorting_order(made, false));
    made.whole = kept.buffers[kept.buffer_count++] = buffer_of(type, all, memory);
    made.buffer = kept.buffers[kept.buffer_count++] = oc_buffer_slice(made.whole, offset, n);
    return made;
}

sample uints(size_t n, uint32_t bound) {
    sample made = sample_of(OC_UINT, n, 0, RANDOM);
    for (size_t i = 0; i < n && bound; i++) ((uint32_t *)made.host)[i] %= bound;
    upload(made);
    return made;
}

void check_sample(sample expected, const char *file, int line) {
    size_t size = oc_type_size(expected.type);
    const char *wanted = (const char *)expected.host - expected.offset * size;
    sample got = { expected.type, .host = contents_of(expected.whole) };
    for (size_t i = 0; i < oc_buffer_count(expected.whole); i++)
        if (memcmp((char *)got.host + i * size, wanted + i * size, size) != 0)
            cr_assert_fail("%s:%d: element %td of %zu %s is %.20Lg, not %.20Lg", file, line,
                           (ptrdiff_t)(i - expected.offset), expected.n, oc_type_name(expected.type).text,
                           value_at(got, i), value_at((sample){ expected.type, .host = (void *)wanted }, i));
}

static sample sorted_keys;
static bool sorts_down;

static int compare_indices(const void *first, const void *second) {
    uint32_t i = *(const uint32_t *)first;
    uint32_t j = *(const uint32_t *)second;
    long double a = value_at(sorted_keys, i);
    long double b = value_at(sorted_keys, j);
    int order = a != b ? (a > b) - (a < b) : !signbit(a) - !signbit(b);
    if (sorts_down) order = -order;
    if (isnan(a) || isnan(b)) order = !!isnan(a) - !!isnan(b);
    return order ? order : (i > j) - (i < j);
}

uint32_t *sorting_order(sample keys, bool descending) {
    uint32_t *order = zeroed(keys.n, sizeof *order);
    for (size_t i = 0; i < keys.n; i++) order[i] = (uint32_t)i;
    sorted_keys = keys;
    sorts_down = descending;
    qsort(order, keys.n, sizeof *order, compare_indices);
    return order;
}

void permute(sample target, const uint32_t *order) {
    size_t size = oc_type_size(target.type);
    const char *before = memcpy(zeroed(target.n, size), target.host, target.n * size);
    for (size_t i = 0; i < target.n; i++) memcpy((char *)target.host + i * size, before + order[i] * size, size);
}
