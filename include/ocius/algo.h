/*
 * Ocius::algo: parallel algorithms on buffers, slices and views. Include this header, which adds the macros that let a
 * buffer, a number or a string stand for an oc_view or an oc_expr.
 *
 * Each algorithm enqueues its work and returns; a refusal is kept as a failed launch is. Inputs are read as they were
 * before the call, however they overlap the outputs. An output must be at least as long as all that could be written
 * to it, and the rest of it is left alone. Any thread; only the GL thread can take a shared buffer.
 */
#ifndef OCIUS_ALGO_H
#define OCIUS_ALGO_H

#include <ocius/ocius.h>

#include <ocius/algo/sugar.h>
#include <ocius/algo/tuning.h>

#endif
