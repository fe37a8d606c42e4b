/*
 * One pass of a radix sort on a CPU, as two launches that read each byte twice and write it once. A work-item counts
 * the digits of one long chunk, and then scatters it. Keys gather in a few cache lines for each digit before they are
 * written, so that 256 streams do not evict each other.
 */
typedef OC_TYPE(oc_keys) oc_key;

OC_INLINE uint oc_digit_of(OC_PARAMS, oc_key key) {
    return (uint)(OC_CALL(oc_rank, key, 0) >> 8 * OC_VALUE(oc_pass)) & 255;
}

OC_INLINE size_t oc_chunk_start(OC_PARAMS, uint chunk) {
    return (ulong)OC_VALUE(oc_count) * chunk / get_num_groups(0);
}

#define OC_BLOCK 256

/* A loop of its own, which the compiler can vectorise. Returns how many there are. */
OC_INLINE size_t oc_find_digits(OC_PARAMS, size_t first, size_t end, uint *digits) {
    size_t count = min(end - first, (size_t)OC_BLOCK);
    for (size_t k = 0; k < count; k++) digits[k] = oc_digit_of(OC_ARGS, OC_GET(oc_keys, first + k));
    return count;
}

#ifndef oc_sorted_keys
OC_KERNEL oc_radix_count(OC_KERNEL_PARAMS) {
    /* Several tables, so that equal digits in a row do not wait for each other. */
    uint counts[4][256] = { { 0 } }, chunk = oc_group_id();
    uint digits[OC_BLOCK];
    for (size_t i = oc_chunk_start(OC_ARGS, chunk), end = oc_chunk_start(OC_ARGS, chunk + 1); i < end; i += OC_BLOCK) {
        size_t count = oc_find_digits(OC_ARGS, i, end, digits), k = 0;
        for (; k + 4 <= count; k += 4) OC_UNROLLED(table, 4) counts[table][digits[k + table]]++;
        for (; k < count; k++) counts[0][digits[k]]++;
    }
    for (uint digit = 0; digit < 256; digit++) OC_POINTER(uint, oc_counts)
    [chunk * 256 + digit] = counts[0][digit] + counts[1][digit] + counts[2][digit] + counts[3][digit];
}
#else
typedef struct {
    oc_key keys[OC_RUN];
#ifdef oc_values
    OC_TYPE(oc_values) values[OC_RUN];
#endif
} oc_line;

/* A line holds the output from a multiple of OC_RUN on. This writes what it has up to `end`, from `start` at least. */
OC_INLINE void oc_flush(OC_PARAMS, const oc_line *line, uint start, uint end) {
    uint first = (end - 1) / OC_RUN * OC_RUN;
    if (first >= start && end % OC_RUN == 0) {
        OC_STORE(oc_sorted_keys, first, line->keys);
#ifdef oc_values
        OC_STORE(oc_sorted_values, first, line->values);
#endif
        return;
    }
    for (uint at = max(first, start); at < end; at++) {
        OC_SET(oc_sorted_keys, at, line->keys[at % OC_RUN]);
#ifdef oc_values
        OC_SET(oc_sorted_values, at, line->values[at % OC_RUN]);
#endif
    }
}

OC_KERNEL oc_radix_scatter(OC_KERNEL_PARAMS) {
    uint starts[256], cursors[256], own = oc_group_id(), sum = 0;
    for (uint digit = 0; digit < 256; digit++)
        for (uint chunk = 0; chunk < get_num_groups(0); chunk++) {
            if (chunk == own) cursors[digit] = starts[digit] = sum;
            sum += OC_POINTER(const uint, oc_counts)[chunk * 256 + digit];
        }

    oc_line lines[256] __attribute__((aligned(64)));
    uint digits[OC_BLOCK];
    for (size_t i = oc_chunk_start(OC_ARGS, own), end = oc_chunk_start(OC_ARGS, own + 1); i < end; i += OC_BLOCK) {
        for (size_t k = 0, count = oc_find_digits(OC_ARGS, i, end, digits); k < count; k++) {
            uint digit = digits[k], at = cursors[digit]++;
            lines[digit].keys[at % OC_RUN] = OC_GET(oc_keys, i + k);
#ifdef oc_values
            lines[digit].values[at % OC_RUN] = OC_GET(oc_values, i + k);
#endif
            if (at % OC_RUN == OC_RUN - 1) oc_flush(OC_ARGS, &lines[digit], starts[digit], at + 1);
        }
    }
    for (uint digit = 0; digit < 256; digit++)
        if (cursors[digit] % OC_RUN) oc_flush(OC_ARGS, &lines[digit], starts[digit], cursors[digit]);
}
#endif
