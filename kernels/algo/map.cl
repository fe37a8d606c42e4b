/* Copies one view to another, all of an item's loads before its stores. Each byte moves once. */
OC_KERNEL oc_map(OC_KERNEL_PARAMS) {
    size_t count = OC_VALUE(oc_count), tile = oc_group_id() * OC_TILE, item = oc_item_id();
    if (tile + OC_TILE > count) {
        for (size_t i = tile + item; i < count; i += OC_GROUP) OC_SET(oc_out, i, OC_GET(oc_in, i));
        return;
    }
#if OC_STYLE_CPU
    /* Compilers vectorise such a loop well. Unrolled, they vectorise the outer one with gathers. */
    for (size_t first = tile; first < tile + OC_TILE; first += OC_CHUNK) {
        OC_TYPE(oc_in) chunk[OC_CHUNK];
#if OC_SHARES_WORK
        OC_ROLLED(row, OC_CHUNK / OC_RUN) OC_LOAD(oc_in, first + row * OC_RUN, chunk + row * OC_RUN);
#else
        OC_ROLLED(k, OC_CHUNK) chunk[k] = OC_GET(oc_in, first + k);
#endif
#ifdef OC_STREAMS
        OC_UNROLLED(row, OC_CHUNK / OC_RUN) OC_STORE(oc_out, first + row * OC_RUN, chunk + row * OC_RUN);
#else
        OC_ROLLED(k, OC_CHUNK) OC_SET(oc_out, first + k, chunk[k]);
#endif
    }
#else
    size_t first = tile + item * OC_RUN;
    OC_TYPE(oc_in) runs[OC_ROWS][OC_RUN];
    OC_UNROLLED(row, OC_ROWS) OC_LOAD(oc_in, first + row * OC_GROUP * OC_RUN, runs[row]);
    OC_UNROLLED(row, OC_ROWS) OC_STORE(oc_out, first + row * OC_GROUP * OC_RUN, runs[row]);
#endif
}
