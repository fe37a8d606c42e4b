/* Ocius::terrain: a heightfield that lives on the device. Use each terrain from one thread at a time. */
#ifndef OCIUS_TERRAIN_H
#define OCIUS_TERRAIN_H

#include <ocius/ocius.h>
#include <ocius/terrain/draw.h>
#include <ocius/terrain/edit.h>
#include <ocius/terrain/field.h>
#include <ocius/terrain/noise.h>
#include <ocius/terrain/query.h>

#endif
