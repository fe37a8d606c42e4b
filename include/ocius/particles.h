/* Ocius::particles: effects and point clouds that live on the device. Use each object from one thread at a time. */
#ifndef OCIUS_PARTICLES_H
#define OCIUS_PARTICLES_H

#include <ocius/ocius.h>
#include <ocius/particles/draw.h>
#include <ocius/particles/emitter.h>
#include <ocius/particles/physics.h>
#include <ocius/particles/points.h>
#include <ocius/particles/report.h>
#include <ocius/particles/system.h>

#endif
