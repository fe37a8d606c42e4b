/*
 * The algorithms' functions again, as macros of the same names. Where a function takes an oc_view, its macro also takes
 * a buffer, a number, an oc_arg value, NULL, or the address of a variable for a result. For an oc_expr it takes a
 * string.
 */
#ifndef OCIUS_ALGO_SUGAR_H
#define OCIUS_ALGO_SUGAR_H

#include <ocius/algo/convert.h>
#include <ocius/algo/flat_set.h>
#include <ocius/algo/map.h>
#include <ocius/algo/random.h>
#include <ocius/algo/reduce.h>
#include <ocius/algo/scan.h>
#include <ocius/algo/select.h>
#include <ocius/algo/sort.h>
#include <ocius/algo/sorted.h>

/** An expression that can use the C variables that follow it, by name: OC_EXPR("x > limit", limit). */
#define OC_EXPR(...) OC_PASTE(OC_EXPR_, OC_ANY(__VA_ARGS__))(__VA_ARGS__)

/** OC_PARALLEL(env, n, (x, y, a), { y[i] = a * x[i] + y[i]; }). The block is OpenCL C; C's macros do not reach it. */
#define OC_PARALLEL(env, count, variables, ...)                                                                        \
    oc_parallel(env, count, oc_expr_at(oc_expr_capturing(#__VA_ARGS__, OC_CAPTURES variables), __FILE__, __LINE__))

#define oc_zip(...) oc_zip_views(OC_LIST(oc_view, OC_VIEW, OC_COUNT(0, __VA_ARGS__), __VA_ARGS__))
#define oc_using(source, expr) oc_using(source, OC_AS_EXPR(expr))

#define oc_constant(env, value, count) oc_constant(env, OC_VIEW(value), count)
#define oc_transformed(view, type, expr) oc_transformed(OC_VIEW(view), type, OC_AS_EXPR(expr))
#define oc_permuted(view, indices) oc_permuted(OC_VIEW(view), OC_VIEW(indices))
#define oc_reversed(view) oc_reversed(OC_VIEW(view))
#define oc_first(view, count) oc_first(OC_VIEW(view), OC_VIEW(count))

#define oc_parallel(env, count, statements) oc_parallel(env, count, OC_AS_EXPR(statements))
#define oc_for_each(view, statements) oc_for_each(OC_VIEW(view), OC_AS_EXPR(statements))
#define oc_transform(in, expr, out) oc_transform(OC_VIEW(in), OC_AS_EXPR(expr), OC_VIEW(out))
#define oc_convert(in, out) oc_convert(OC_VIEW(in), OC_VIEW(out))
#define oc_fill_view(out, value) oc_fill_view(OC_VIEW(out), OC_VIEW(value))
#define oc_iota(out, first, step) oc_iota(OC_VIEW(out), OC_VIEW(first), OC_VIEW(step))
#define oc_generate(out, expr) oc_generate(OC_VIEW(out), OC_AS_EXPR(expr))
#define oc_gather(in, indices, out) oc_gather(OC_VIEW(in), OC_VIEW(indices), OC_VIEW(out))
#define oc_scatter(in, indices, out) oc_scatter(OC_VIEW(in), OC_VIEW(indices), OC_VIEW(out))
#define oc_scatter_if(in, indices, predicate, out)                                                                     \
    oc_scatter_if(OC_VIEW(in), OC_VIEW(indices), OC_AS_EXPR(predicate), OC_VIEW(out))
#define oc_replace(view, old_value, new_value) oc_replace(OC_VIEW(view), OC_VIEW(old_value), OC_VIEW(new_value))
#define oc_replace_if(view, predicate, new_value)                                                                      \
    oc_replace_if(OC_VIEW(view), OC_AS_EXPR(predicate), OC_VIEW(new_value))
#define oc_reverse(in, out) oc_reverse(OC_VIEW(in), OC_VIEW(out))
#define oc_rotate(in, first, out) oc_rotate(OC_VIEW(in), first, OC_VIEW(out))
#define oc_adjacent_difference(in, op, out) oc_adjacent_difference(OC_VIEW(in), OC_AS_EXPR(op), OC_VIEW(out))

#define oc_reduce(in, op, result) oc_reduce(OC_VIEW(in), OC_AS_EXPR(op), OC_VIEW(result))
#define oc_reduce_from(first, in, op, result)                                                                          \
    oc_reduce_from(OC_VIEW(first), OC_VIEW(in), OC_AS_EXPR(op), OC_VIEW(result))
#define oc_transform_reduce(in, transform, op, result)                                                                 \
    oc_transform_reduce(OC_VIEW(in), OC_AS_EXPR(transform), OC_AS_EXPR(op), OC_VIEW(result))
#define oc_dot(a, b, result) oc_dot(OC_VIEW(a), OC_VIEW(b), OC_VIEW(result))
#define oc_min(in, result) oc_min(OC_VIEW(in), OC_VIEW(result))
#define oc_max(in, result) oc_max(OC_VIEW(in), OC_VIEW(result))
#define oc_bounds(points, corners) oc_bounds(OC_VIEW(points), OC_VIEW(corners))
#define oc_min_position(in, position, ...) oc_min_position(OC_VIEW(in), OC_VIEW(position), __VA_ARGS__)
#define oc_max_position(in, position, ...) oc_max_position(OC_VIEW(in), OC_VIEW(position), __VA_ARGS__)
#define oc_count(in, value, result) oc_count(OC_VIEW(in), OC_VIEW(value), OC_VIEW(result))
#define oc_count_if(in, predicate, result) oc_count_if(OC_VIEW(in), OC_AS_EXPR(predicate), OC_VIEW(result))
#define oc_find(in, value, position) oc_find(OC_VIEW(in), OC_VIEW(value), OC_VIEW(position))
#define oc_find_if(in, predicate, position) oc_find_if(OC_VIEW(in), OC_AS_EXPR(predicate), OC_VIEW(position))
#define oc_all_of(in, predicate, result) oc_all_of(OC_VIEW(in), OC_AS_EXPR(predicate), OC_VIEW(result))
#define oc_any_of(in, predicate, result) oc_any_of(OC_VIEW(in), OC_AS_EXPR(predicate), OC_VIEW(result))
#define oc_none_of(in, predicate, result) oc_none_of(OC_VIEW(in), OC_AS_EXPR(predicate), OC_VIEW(result))
#define oc_equal(a, b, result) oc_equal(OC_VIEW(a), OC_VIEW(b), OC_VIEW(result))
#define oc_is_sorted(in, result, ...) oc_is_sorted(OC_VIEW(in), OC_VIEW(result), __VA_ARGS__)
#define oc_mismatch(a, b, position) oc_mismatch(OC_VIEW(a), OC_VIEW(b), OC_VIEW(position))
#define oc_histogram(in, low, high, counts) oc_histogram(OC_VIEW(in), low, high, OC_VIEW(counts))
#define oc_count_bins(bins, counts) oc_count_bins(OC_VIEW(bins), OC_VIEW(counts))

#define oc_inclusive_scan(in, op, out) oc_inclusive_scan(OC_VIEW(in), OC_AS_EXPR(op), OC_VIEW(out))
#define oc_exclusive_scan(first, in, op, out)                                                                          \
    oc_exclusive_scan(OC_VIEW(first), OC_VIEW(in), OC_AS_EXPR(op), OC_VIEW(out))
#define oc_inclusive_scan_by_key(keys, values, op, out)                                                                \
    oc_inclusive_scan_by_key(OC_VIEW(keys), OC_VIEW(values), OC_AS_EXPR(op), OC_VIEW(out))
#define oc_exclusive_scan_by_key(first, keys, values, op, out)                                                         \
    oc_exclusive_scan_by_key(OC_VIEW(first), OC_VIEW(keys), OC_VIEW(values), OC_AS_EXPR(op), OC_VIEW(out))
#define oc_reduce_by_key(keys, values, op, run_keys, totals, count)                                                    \
    oc_reduce_by_key(OC_VIEW(keys), OC_VIEW(values), OC_AS_EXPR(op), OC_VIEW(run_keys), OC_VIEW(totals), OC_VIEW(count))

#define oc_copy_if(in, predicate, out, count)                                                                          \
    oc_copy_if(OC_VIEW(in), OC_AS_EXPR(predicate), OC_VIEW(out), OC_VIEW(count))
#define oc_remove_if(in, predicate, out, count)                                                                        \
    oc_remove_if(OC_VIEW(in), OC_AS_EXPR(predicate), OC_VIEW(out), OC_VIEW(count))
#define oc_partition(in, predicate, out, count)                                                                        \
    oc_partition(OC_VIEW(in), OC_AS_EXPR(predicate), OC_VIEW(out), OC_VIEW(count))
#define oc_unique(in, out, count) oc_unique(OC_VIEW(in), OC_VIEW(out), OC_VIEW(count))
#define oc_unique_by(in, same, out, count) oc_unique_by(OC_VIEW(in), OC_AS_EXPR(same), OC_VIEW(out), OC_VIEW(count))

#define oc_sort(keys, ...) oc_sort(OC_VIEW(keys), __VA_ARGS__)
#define oc_sort_by_key(keys, values, ...) oc_sort_by_key(OC_VIEW(keys), OC_VIEW(values), __VA_ARGS__)
#define oc_argsort(keys, indices, ...) oc_argsort(OC_VIEW(keys), OC_VIEW(indices), __VA_ARGS__)
#define oc_segmented_sort(keys, values, starts, ...)                                                                   \
    oc_segmented_sort(OC_VIEW(keys), OC_VIEW(values), OC_VIEW(starts), __VA_ARGS__)
#define oc_nth_element(keys, nth, ...) oc_nth_element(OC_VIEW(keys), nth, __VA_ARGS__)

#define oc_merge(a, b, out, ...) oc_merge(OC_VIEW(a), OC_VIEW(b), OC_VIEW(out), __VA_ARGS__)
#define oc_merge_by_key(a, a_values, b, b_values, out, out_values, ...)                                                \
    oc_merge_by_key(OC_VIEW(a), OC_VIEW(a_values), OC_VIEW(b), OC_VIEW(b_values), OC_VIEW(out), OC_VIEW(out_values),   \
                    __VA_ARGS__)
#define oc_lower_bound(sorted, values, positions, ...)                                                                 \
    oc_lower_bound(OC_VIEW(sorted), OC_VIEW(values), OC_VIEW(positions), __VA_ARGS__)
#define oc_upper_bound(sorted, values, positions, ...)                                                                 \
    oc_upper_bound(OC_VIEW(sorted), OC_VIEW(values), OC_VIEW(positions), __VA_ARGS__)
#define oc_contains(sorted, values, found, ...)                                                                        \
    oc_contains(OC_VIEW(sorted), OC_VIEW(values), OC_VIEW(found), __VA_ARGS__)
#define oc_set_union(a, b, out, count, ...)                                                                            \
    oc_set_union(OC_VIEW(a), OC_VIEW(b), OC_VIEW(out), OC_VIEW(count), __VA_ARGS__)
#define oc_set_intersection(a, b, out, count, ...)                                                                     \
    oc_set_intersection(OC_VIEW(a), OC_VIEW(b), OC_VIEW(out), OC_VIEW(count), __VA_ARGS__)
#define oc_set_difference(a, b, out, count, ...)                                                                       \
    oc_set_difference(OC_VIEW(a), OC_VIEW(b), OC_VIEW(out), OC_VIEW(count), __VA_ARGS__)
#define oc_set_symmetric_difference(a, b, out, count, ...)                                                             \
    oc_set_symmetric_difference(OC_VIEW(a), OC_VIEW(b), OC_VIEW(out), OC_VIEW(count), __VA_ARGS__)

#define oc_random_uniform(out, seed, low, high) oc_random_uniform(OC_VIEW(out), seed, OC_VIEW(low), OC_VIEW(high))
#define oc_random_normal(out, seed, mean, deviation) oc_random_normal(OC_VIEW(out), seed, mean, deviation)
#define oc_shuffle(in, seed, out) oc_shuffle(OC_VIEW(in), seed, OC_VIEW(out))

#define oc_flat_set_insert(set, batch) oc_flat_set_insert(set, OC_VIEW(batch))
#define oc_flat_set_erase(set, batch) oc_flat_set_erase(set, OC_VIEW(batch))
#define oc_flat_set_contains(set, batch, found) oc_flat_set_contains(set, OC_VIEW(batch), OC_VIEW(found))
#define oc_flat_set_find(set, batch, positions) oc_flat_set_find(set, OC_VIEW(batch), OC_VIEW(positions))
#define oc_flat_set_size(set, result) oc_flat_set_size(set, OC_VIEW(result))

#endif
