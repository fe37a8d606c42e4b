/* Turning an oc_order into a rank and a comparison. */
#include "algo/cores.h"

static uint64_t ones(unsigned bits) {
    return bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
}

static oc__order by_rank(oc__call *call, oc__node *rank, unsigned bits) {
    static const oc__kind kind = { "BY_RANK", "r", false };
    return (oc__order){ oc__derived_function(call, &kind, OC__FLAG, rank->operand, OC__NODES(rank)), rank, bits };
}

static oc__node *rank_of(oc__call *call, oc__node *key, bool descends, bool is_whole) {
    static const oc__kind kinds[] = { { "INTEGER_RANK", "r", false },
                                      { "FLOAT_RANK", "r", false },
                                      { "DOUBLE_RANK", "r", false } };
    oc_type type = key->element.type;
    unsigned bits = 8 * (unsigned)key->element.size;
    const oc__kind *kind = &kinds[type == OC_DOUBLE ? 2 : type == OC_FLOAT];
    oc__node *rank = oc__derived_function(call, kind, bits > 32 ? OC__ULONG : OC__UINT, key->operand, OC__NODES(key));
    rank->has_constants = true;
    rank->constants[0] = (descends ? ones(bits) : 0) ^ (oc__type_is_signed_integer(type) ? ones(bits) / 2 + 1 : 0);
    rank->constants[1] = oc__type_is_real(type) ? is_whole : ones(bits);
    return rank;
}

static oc__order refuse(oc__call *call, const char *problem) {
    return (oc__order){ .less = oc__refuse(call, OC_ERROR_INVALID, "%s", problem) };
}

static oc__order by_comparison(oc__call *call, const oc_order *order, oc__element element, bool descends) {
    if (order->key.text || order->key_type || order->first_bit || order->bits)
        return refuse(call, "the order has .less, so it can have no key and no bits");
    oc__node *less = oc__test(call, &order->less, "the comparison", OC__OF_A_AND_B, element);
    return (oc__order){ .less = descends ? oc__flipped(call, less) : less };
}

oc__order oc__order_of(oc__call *call, const oc_order *order, oc__element element, bool reverses) {
    static const oc__kind bit_range = { "BIT_RANGE", "rrr", false };
    static const oc_order ascending;
    if (!order) order = &ascending;
    bool descends = order->descending != reverses;
    if (order->less.text) return by_comparison(call, order, element, descends);

    oc_type type = order->key.text ? order->key_type : element.type;
    if (!order->key.text && order->key_type) return refuse(call, "the order has a .key_type but no .key");
    if (!oc__type_is_integer(type) && !oc__type_is_real(type))
        return refuse(call, order->key.text ? "the order's .key needs a .key_type that is an integer, float or double"
                                            : "the elements are not scalars, so the order needs a .key or a .less");
    oc__node *key = order->key.text ? oc__code(call, &order->key, "the key", OC__OF_X, oc__element_of(type), element)
                                    : oc__own_code(call, "x", OC__OF_X, element, element);

    unsigned all = 8 * (unsigned)oc_type_size(type);
    if (order->first_bit >= all || order->bits > all - order->first_bit)
        return refuse(call, "the order's bits reach past the top of its key");
    unsigned bits = order->bits ? order->bits : all - order->first_bit;
    oc__node *rank = rank_of(call, key, descends, bits == all);
    if (bits == all) return by_rank(call, rank, bits);
    oc__nodes parts =
        OC__NODES(rank, oc__number(call, OC_UINT, order->first_bit), oc__number(call, rank->element.type, ones(bits)));
    return by_rank(call, oc__derived_function(call, &bit_range, rank->element, element, parts), bits);
}

oc__order oc__order_of_ranks(oc__call *call, oc__element element, unsigned bits) {
    oc__order order = oc__order_of(call, NULL, element, false);
    order.bits = bits;
    return order;
}
