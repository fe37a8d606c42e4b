/*
 * Adds to `oc_counts` how often each bin occurs, reading each byte once. A work-group counts in local memory if
 * OC_LOCAL_BINS can hold them. With OC_DIGITS, each of that many bytes of an element has 256 bins, for a radix sort,
 * whose other tables are cleared on the way.
 */
#if OC_GROUP == 1
#define oc_tally(bin) table[bin]++
#else
#define oc_tally(bin) atomic_inc(&table[bin])
#endif

OC_INLINE void oc_count_one(OC_PARAMS, local uint *table, OC_TYPE(oc_in) x) {
#ifdef OC_DIGITS
    OC_UNROLLED(place, OC_DIGITS) oc_tally(place * 256 + (uint)(x >> 8 * place & 255));
#elif OC_LOCAL_BINS
    if ((ulong)x < OC_VALUE(oc_bins)) oc_tally(x);
#else
    if ((ulong)x < OC_VALUE(oc_bins)) atomic_inc(OC_POINTER(uint, oc_counts) + x);
#endif
}

OC_KERNEL oc_histogram(OC_KERNEL_PARAMS) {
    local uint table[OC_LOCAL_BINS + 1];
    size_t count = OC_VALUE(oc_count), item = oc_item_id();
    uint local_bins = OC_LOCAL_BINS ? OC_VALUE(oc_bins) : 0;
    for (uint bin = item; bin < local_bins; bin += OC_GROUP) table[bin] = 0;
#ifdef OC_DIGITS
    for (size_t i = get_global_id(0); i < OC_VALUE(oc_status_count); i += get_global_size(0))
        OC_POINTER(uint, oc_status)[i] = 0;
    for (size_t i = get_global_id(0); i < 8 * 256; i += get_global_size(0)) OC_POINTER(uint, oc_next_counts)[i] = 0;
#endif
    oc_group_sync();

    size_t tile = oc_group_id() * OC_TILE;
    for (; tile + OC_TILE <= count; tile += get_num_groups(0) * OC_TILE) {
#if OC_STYLE_CPU
        for (size_t first = tile; first < tile + OC_TILE; first += OC_CHUNK) {
            OC_TYPE(oc_in) chunk[OC_CHUNK];
            OC_ROLLED(k, OC_CHUNK) chunk[k] = OC_GET(oc_in, first + k);
            OC_ROLLED(k, OC_CHUNK) oc_count_one(OC_ARGS, table, chunk[k]);
        }
#else
        OC_TYPE(oc_in) runs[OC_ROWS][OC_RUN];
        OC_UNROLLED(row, OC_ROWS) OC_LOAD(oc_in, tile + (row * OC_GROUP + item) * OC_RUN, runs[row]);
        OC_UNROLLED(row, OC_ROWS) OC_UNROLLED(k, OC_RUN) oc_count_one(OC_ARGS, table, runs[row][k]);
#endif
    }
    for (size_t i = tile + item; i < count; i += OC_GROUP) oc_count_one(OC_ARGS, table, OC_GET(oc_in, i));

    oc_group_sync();
    for (uint bin = item; bin < local_bins; bin += OC_GROUP)
        if (table[bin]) atomic_add(OC_POINTER(uint, oc_counts) + bin, table[bin]);
}
