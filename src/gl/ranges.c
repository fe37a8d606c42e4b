#include "gl/ranges.h"

#include <stdlib.h>
#include <string.h>

bool oc__ranges_reserve(oc__ranges *set, size_t more) {
    if (set->count + more <= set->room) return true;
    size_t room = 2 * (set->count + more);
    oc__range *items = realloc(set->items, room * sizeof *items);
    if (!items) return false;
    set->items = items;
    set->room = room;
    return true;
}

/* The first range that ends at or after `byte`. */
static size_t first_reaching(const oc__ranges *set, size_t byte) {
    size_t low = 0;
    for (size_t high = set->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (set->items[middle].end < byte)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool oc__ranges_add(oc__ranges *set, oc__range range) {
    if (range.begin == range.end) return true;
    if (!oc__ranges_reserve(set, 1)) return false;
    size_t first = first_reaching(set, range.begin);
    size_t after = first;
    for (; after < set->count && set->items[after].begin <= range.end; after++) {
        if (set->items[after].begin < range.begin) range.begin = set->items[after].begin;
        if (set->items[after].end > range.end) range.end = set->items[after].end;
    }
    memmove(&set->items[first + 1], &set->items[after], (set->count - after) * sizeof range);
    set->items[first] = range;
    set->count = set->count + 1 - (after - first);
    return true;
}

bool oc__ranges_add_all(oc__ranges *set, const oc__ranges *others) {
    bool added = true;
    for (size_t i = 0; i < others->count && added; i++) added = oc__ranges_add(set, others->items[i]);
    return added;
}

bool oc__ranges_add_missing(oc__ranges *set, const oc__ranges *have, oc__range range) {
    for (size_t i = first_reaching(have, range.begin); i < have->count && have->items[i].begin < range.end; i++) {
        oc__range held = have->items[i];
        if (held.begin > range.begin && !oc__ranges_add(set, (oc__range){ range.begin, held.begin })) return false;
        range.begin = held.end;
    }
    return range.begin >= range.end || oc__ranges_add(set, range);
}

bool oc__ranges_cover(const oc__ranges *set, oc__range range) {
    if (range.begin == range.end) return true;
    size_t at = first_reaching(set, range.end);
    return at < set->count && set->items[at].begin <= range.begin;
}

size_t oc__ranges_bytes(const oc__ranges *set) {
    size_t bytes = 0;
    for (size_t i = 0; i < set->count; i++) bytes += set->items[i].end - set->items[i].begin;
    return bytes;
}

void oc__ranges_free(oc__ranges *set) {
    free(set->items);
    *set = (oc__ranges){ 0 };
}
