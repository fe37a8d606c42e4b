/* What can be done about a sharing path that the library turns down. */
#ifndef OCIUS_CLI_REMEDIES_H
#define OCIUS_CLI_REMEDIES_H

#include <ocius/device.h>

/* NULL if the reason says it already, or if nothing helps. */
const char *path_remedy(const char *reason, oc_device_type type);

#endif
