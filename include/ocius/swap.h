/*
 * A swap pair: GL draws the last finished step from one buffer while the next is computed into the other, and the GL
 * thread does not wait for a step's kernels. oc_gl_take() and oc_gl_handoff() leave a pair's buffers alone.
 */
#ifndef OCIUS_SWAP_H
#define OCIUS_SWAP_H

#include <ocius/future.h>

OC_BEGIN_C

typedef struct oc_swap oc_swap;

/**
 * Pairs two shared or wrapped buffers of one environment, which owns the pair. The pair keeps them alive. GL thread.
 * Returns NULL on failure.
 */
OC_API oc_swap *oc_swap_create(oc_buffer *front, oc_buffer *back);

/**
 * More that changes sides with the pair: `first` is GL's whenever the buffer that was given first to oc_swap_create()
 * is, and `second` with the other. The pair keeps their memory alive. GL thread.
 */
OC_API oc_status oc_swap_add_buffers(oc_swap *pair, oc_buffer *first, oc_buffer *second);
OC_API oc_status oc_swap_add_images(oc_swap *pair, oc_image *first, oc_image *second);

/** The buffers become ordinary shared ones again. Any thread. NULL is ignored. */
OC_API void oc_swap_destroy(oc_swap *pair);

/**
 * The buffer to compute the next step into; it holds the step before the last. While a published step waits to be
 * shown there is none, and after `seconds` the answer is NULL, with OC_ERROR_TIMEOUT. Any thread.
 */
OC_API oc_buffer *oc_swap_back(oc_swap *pair, double seconds);

/** Ends the step: the commands since oc_swap_back(). If any in the environment was refused meanwhile, so is the step.
 * Does not block. Any thread. */
OC_API oc_future oc_swap_publish(oc_swap *pair);

/**
 * The buffer to draw, which GL holds until the next call. Swaps the two if the published step has finished. Returns
 * NULL on failure, which includes one that the environment holds; a step that failed is never shown. GL thread.
 */
OC_API oc_buffer *oc_swap_front(oc_swap *pair);

OC_END_C

#endif
