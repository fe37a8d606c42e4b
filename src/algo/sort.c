#include "algo/cores.h"

#include <ocius/algo/sort.h>

enum {
    /* From here on, moving each row once costs less than moving it in every pass. */
    LARGE_ROW = 64
};

static oc__node *sorting_indices(oc__call *call, oc__node *keys, oc__order order) {
    static const oc__kind by_index = { "BY_INDEX", "rr", false };
    oc__node *indices = oc__stored(call, oc__counting(call, keys));
    if (!order.rank && keys->element.size + sizeof(uint32_t) >= LARGE_ROW) {
        oc__merge_sort(call, (oc__rows){ indices, NULL },
                       oc__derived_function(call, &by_index, OC__FLAG, OC__UINT, OC__NODES(order.less, keys)));
        return indices;
    }
    oc__node *copy = oc__stored(call, order.rank ? oc__transformed(call, keys, order.rank) : keys);
    oc__sort(call, (oc__rows){ copy, indices },
             order.rank ? oc__order_of_ranks(call, copy->element, order.bits) : order);
    oc__release(call, copy);
    return indices;
}

static void rearrange(oc__call *call, oc__node *view, oc__node *indices) {
    oc__node *moved = oc__scratch_like(call, view);
    oc__map(call, oc__permuted(call, view, indices), moved);
    oc__map(call, moved, view);
}

void oc__sort(oc__call *call, oc__rows rows, oc__order order) {
    oc__node *whole = oc__whole_rows(call, rows);
    if (!oc__ready(call)) return;
    oc__separate(call, OC__NODES(order.less, whole), OC__NODES(whole));
    if (oc__row_size(rows) >= LARGE_ROW || !oc__is_direct(whole))
        rearrange(call, whole, sorting_indices(call, rows.keys, order));
    else if (order.rank && whole->length > oc__merge_tile(call, rows))
        oc__radix_sort(call, rows, order);
    else
        oc__merge_sort(call, rows, order.less);
}

static oc__rows import_rows(oc__call *call, const oc_view *keys, const oc_view *values) {
    oc__rows rows = { oc__output(call, keys, "the keys", 0), NULL };
    if (values) rows.values = oc__output(call, values, "the values", 0);
    if (values && rows.values->length != rows.keys->length)
        oc__refuse(call, OC_ERROR_RANGE, "there are %zu keys but %zu values. oc_first shortens one.", rows.keys->length,
                   rows.values->length);
    if (values) oc__limit_by(call, rows.keys, rows.values);
    return rows;
}

static oc_future sort(oc__call *call, oc__rows rows, const oc_order *order) {
    oc__sort(call, rows, oc__order_of(call, order, rows.keys->element, false));
    return oc__end(call);
}

oc_future oc_sort(oc_view keys, const oc_order *order) {
    oc__call call;
    oc__begin(&call, "oc_sort");
    return sort(&call, import_rows(&call, &keys, NULL), order);
}

oc_future oc_sort_by_key(oc_view keys, oc_view values, const oc_order *order) {
    oc__call call;
    oc__begin(&call, "oc_sort_by_key");
    return sort(&call, import_rows(&call, &keys, &values), order);
}

oc_future oc_nth_element(oc_view keys, size_t nth, const oc_order *order) {
    oc__call call;
    oc__begin(&call, "oc_nth_element");
    oc__rows rows = import_rows(&call, &keys, NULL);
    if (nth >= rows.keys->length)
        oc__refuse(&call, OC_ERROR_RANGE, "there is no element %zu among %zu", nth, rows.keys->length);
    return sort(&call, rows, order);
}

oc_future oc_argsort(oc_view keys, oc_view indices, const oc_order *order) {
    oc__call call;
    oc__begin(&call, "oc_argsort");
    oc__node *from = oc__input(&call, &keys, "the keys");
    oc__node *to = oc__for_counts(&call, oc__output(&call, &indices, "the indices", from->length), "the indices",
                                  from->length - !!from->length);
    oc__map(&call, sorting_indices(&call, from, oc__order_of(&call, order, from->element, false)), to);
    return oc__end(&call);
}

/* Sorts by key and then, stably, by segment, so that the cost does not depend on the segments' sizes. */
oc_future oc_segmented_sort(oc_view keys, oc_view values, oc_view starts, const oc_order *order) {
    oc__call call;
    oc__begin(&call, "oc_segmented_sort");
    oc__rows rows = import_rows(&call, &keys, oc__is_given(&values) ? &values : NULL);
    oc__node *bounds = oc__integers(&call, oc__input(&call, &starts, "the starts"), "the starts");
    bounds = oc__apply(&call, "convert_uint_sat(x)", OC__UINT, bounds);
    oc__node *whole = oc__whole_rows(&call, rows);
    oc__node *indices = sorting_indices(&call, rows.keys, oc__order_of(&call, order, rows.keys->element, false));
    oc__order by_segment = oc__order_of_ranks(&call, OC__UINT, oc__bits_in(bounds->length | 1));
    /* Neighbours search alike, so each one's segment is found before the sort's order is applied. */
    oc__node *unsorted =
        oc__stored(&call, oc__search(&call, OC__UPPER_BOUND, bounds, oc__counting(&call, whole), by_segment.less));
    oc__node *segments = oc__stored(&call, oc__permuted(&call, unsorted, indices));
    oc__release(&call, unsorted);
    oc__sort(&call, (oc__rows){ segments, indices }, by_segment);
    oc__release(&call, segments);
    rearrange(&call, whole, indices);
    return oc__end(&call);
}
