/* Ocius: OpenCL kernels that write straight into an OpenGL application's buffers. This header is the whole core. */
#ifndef OCIUS_OCIUS_H
#define OCIUS_OCIUS_H

#include <ocius/buffer.h>
#include <ocius/cache.h>
#include <ocius/device.h>
#include <ocius/env.h>
#include <ocius/future.h>
#include <ocius/gl.h>
#include <ocius/image.h>
#include <ocius/kernel.h>
#include <ocius/launch.h>
#include <ocius/memory.h>
#include <ocius/native.h>
#include <ocius/profile.h>
#include <ocius/program.h>
#include <ocius/status.h>
#include <ocius/swap.h>
#include <ocius/transfer.h>
#include <ocius/types.h>
#include <ocius/wrap.h>

#endif
