/* Ocius::multi: one environment for each device, working together. */
#ifndef OCIUS_MULTI_H
#define OCIUS_MULTI_H

#include <ocius/multi/balancer.h>
#include <ocius/multi/copy.h>
#include <ocius/multi/split.h>
#include <ocius/multi/team.h>
#include <ocius/ocius.h>

#endif
