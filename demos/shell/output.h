/* The files that a run leaves. Each function says on stderr what went wrong. */
#ifndef OCIUS_DEMO_OUTPUT_H
#define OCIUS_DEMO_OUTPUT_H

#include "shell/film.h"

#include <ocius/env.h>

bool write_screenshot(const char *path, const target *picture);
bool write_stats(const char *path, oc_env *env, size_t frames, double ms_per_frame);

#endif
