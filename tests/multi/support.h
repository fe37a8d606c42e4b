/* A team of PoCL's devices, or with OCIUS_TEST_TEAM=machine, of all that the machine has. */
#ifndef OCIUS_TESTS_MULTI_SUPPORT_H
#define OCIUS_TESTS_MULTI_SUPPORT_H

#include "support/check.h"

#include <ocius/multi.h>

extern oc_team *team;

#define TeamSuite(name) TestSuite(name, .init = open_team, .fini = close_team, .timeout = SECONDS_ALLOWED)
void open_team(void);
void close_team(void);
oc_buffer *buffer_on(size_t member, size_t count, const uint32_t *data);

#endif
