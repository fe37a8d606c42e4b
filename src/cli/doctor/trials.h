/* Doing what an application does, each time in a child, and checking the values. */
#ifndef OCIUS_CLI_TRIALS_H
#define OCIUS_CLI_TRIALS_H

#include "doctor/gl_context.h"
#include "doctor/survey.h"

/* A context alone. The finding names the renderer. */
finding try_gl(window_system system);

/* Environment, build, launch and read. */
finding try_compute(const survey *devices, int device);

/*
 * The same with a shared buffer, which GL reads. ABSENT, with the library's reason, if it turns the path down; WARNING
 * if the device is gone once GL is loaded.
 */
finding try_path(const survey *devices, int device, window_system system, oc_interop path);

/* The same with the choices left to the library and its variables. The finding names the device and the path. */
finding try_defaults(const survey *devices, window_system system);

#endif
