/* Copies one view to another, all of an item's loads before its stores. Each byte moves once. */
OC_KERNEL oc_map(OC_KERNEL_PARAMS) {
    size_t count = OC_VALUE(oc_count), tile = get_group_id(0) * OC_TILE, item = OC_GROUP == 1 ? 0 : get_local_id(0);
    if (tile + OC_TILE > count) {
        for (size_t i = tile + item; i < count; i += OC_GROUP) OC_SET(oc_out, i, OC_GET(oc_in, i));
        return;
    }
    OC_EACH(batch, OC_ROWS / OC_BATCH) {
        size_t first = tile + (batch * OC_BATCH * OC_GROUP + item) * OC_RUN;
        OC_TYPE(oc_in) runs[OC_BATCH][OC_RUN];
        OC_UNROLLED(row, OC_BATCH) OC_LOAD(oc_in, first + row * OC_GROUP * OC_RUN, runs[row]);
        OC_UNROLLED(row, OC_BATCH) OC_STORE(oc_out, first + row * OC_GROUP * OC_RUN, runs[row]);
    }
}
