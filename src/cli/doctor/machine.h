/* The checks that need no driver: variables, the cache folder and the device nodes. */
#ifndef OCIUS_CLI_MACHINE_H
#define OCIUS_CLI_MACHINE_H

#include "doctor/survey.h"

/* The versions, and those variables that are set and steer Ocius or the loaders. */
void print_machine(void);

void check_settings(const survey *devices);

#endif
