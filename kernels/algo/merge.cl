/*
 * Merging in local memory, where each work-item finds its own start along the merge path. Each byte is read once and
 * written once. With `oc_splits`, a work-group makes one tile of the merge of two sorted runs; without, it sorts one
 * tile, which it may do in place.
 */
typedef OC_TYPE(oc_keys) oc_key;

/* A gap after every 32 keeps the items' consecutive stretches in different banks. */
#define oc_padded(at) (OC_GROUP == 1 ? (at) : (at) + (at) / 32)
#define oc_key_at(tile, at) (tile)->keys[oc_padded(at)]

typedef struct {
    oc_key keys[oc_padded(OC_TILE)];
#ifdef oc_values
    ushort origins[oc_padded(OC_TILE)];
#endif
} oc_tile;

/* Merges each pair of runs. Indices are clamped, so that a comparison that is no order stays within the tile. */
OC_INLINE void oc_merge_pairs(OC_PARAMS, local oc_tile *tile, uint size, uint width, uint mask) {
    uint first = oc_item_id() * OC_ITEMS, last = size - 1, position = min(first, size);
    oc_pair pair = oc_pair_at(position, size, width, mask);
    OC_SPLIT(a, pair, position, oc_less, oc_key_at, tile)
    uint b = pair.middle + position - a;
    oc_key merged[OC_ITEMS], next_a = oc_key_at(tile, min(a, last)), next_b = oc_key_at(tile, min(b, last));
    ushort origins[OC_ITEMS];
    uint items = OC_GROUP == 1 ? size : OC_ITEMS;
    OC_EACH(k, items) {
        if (k && (k & mask) == 0) {
            pair = oc_pair_at(first + k, size, width, mask);
            next_a = oc_key_at(tile, min(a = pair.first, last));
            next_b = oc_key_at(tile, min(b = pair.middle, last));
        }
        bool takes_b = (b < pair.end) & ((a >= pair.middle) | OC_CALL(oc_less, next_b, next_a));
        uint taken = takes_b ? b : a;
        oc_key next = oc_key_at(tile, min(taken + 1, last));
#ifdef oc_values
        origins[k] = tile->origins[oc_padded(min(taken, last))];
#endif
        merged[k] = takes_b ? next_b : next_a;
        next_a = takes_b ? next_a : next;
        next_b = takes_b ? next : next_b;
        a += !takes_b;
        b += takes_b;
    }
    oc_group_sync();
    OC_EACH(k, items) {
        oc_key_at(tile, first + k) = merged[k];
#ifdef oc_values
        tile->origins[oc_padded(first + k)] = origins[k];
#endif
    }
    oc_group_sync();
}

OC_KERNEL oc_merge(OC_KERNEL_PARAMS) {
    local oc_tile tile;
    uint count = OC_VALUE(oc_count), start = oc_group_id() * OC_TILE;
    if (start >= count) return;
    uint size = min(count - start, (uint)OC_TILE), a = start, a_size = size, b = 0;
#ifdef oc_splits
    oc_pair pair = oc_pair_at(start, count, OC_VALUE(oc_width), OC_VALUE(oc_mask));
    a = OC_GET(oc_splits, oc_group_id());
    b = pair.middle + (start - a);
    uint a_end = start + size == pair.end ? pair.middle : OC_GET(oc_splits, oc_group_id() + 1);
    a_size = min(sub_sat(a_end, a), size);
#endif
#define oc_source_of(at) min((at) < a_size ? a + (at) : b + ((at)-a_size), count - 1)
#define OC_EACH_PLACE(k, at)                                                                                           \
    OC_EACH(k, OC_GROUP == 1 ? size : OC_ITEMS) OC_WITH(at, k *OC_GROUP + oc_item_id(), at < size)

    OC_EACH_PLACE(k, at) {
        oc_key_at(&tile, at) = OC_GET(oc_keys, oc_source_of(at));
#ifdef oc_values
        tile.origins[oc_padded(at)] = at;
#endif
    }
    oc_group_sync();
#ifdef oc_splits
    oc_merge_pairs(OC_ARGS, &tile, size, a_size, UINT_MAX);
#else
    for (uint width = 1; width < size; width *= 2) oc_merge_pairs(OC_ARGS, &tile, size, width, 2 * width - 1);
#endif

#ifdef oc_values
    OC_TYPE(oc_values) values[OC_ITEMS];
    OC_EACH_PLACE(k, at) values[k] = OC_GET(oc_values, oc_source_of(tile.origins[oc_padded(at)]));
    oc_group_fence(CLK_GLOBAL_MEM_FENCE);
    OC_EACH_PLACE(k, at) OC_SET(oc_sorted_values, start + at, values[k]);
#else
    oc_group_fence(CLK_GLOBAL_MEM_FENCE);
#endif
    OC_EACH_PLACE(k, at) OC_SET(oc_sorted_keys, start + at, oc_key_at(&tile, at));
}
