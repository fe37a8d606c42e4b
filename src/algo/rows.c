/* Keys with their values. */
#include "algo/cores.h"

size_t oc__row_size(oc__rows rows) {
    return rows.keys->element.size + (rows.values ? rows.values->element.size : 0);
}

size_t oc__widest_part(oc__rows rows) {
    return oc__most(rows.keys->element.size, rows.values ? rows.values->element.size : 0);
}

oc__rows oc__spare_rows(oc__call *call, oc__rows like) {
    oc__node *keys = oc__scratch_like(call, like.keys);
    return (oc__rows){ keys, like.values ? oc__scratch_like(call, like.values) : NULL };
}

oc__node *oc__whole_rows(oc__call *call, oc__rows rows) {
    return rows.values ? oc__zip(call, OC__NODES(rows.keys, rows.values)) : rows.keys;
}

void oc__bind_rows(oc__job *job, oc__rows from, oc__rows to) {
    oc__bind(job, "oc_keys", from.keys, OC__READS);
    oc__bind(job, "oc_values", from.values, OC__READS);
    oc__bind(job, "oc_sorted_keys", to.keys, OC__WRITES);
    oc__bind(job, "oc_sorted_values", to.values, OC__WRITES);
}
