#ifndef OCIUS_MULTI_IDENTITY_H
#define OCIUS_MULTI_IDENTITY_H

#include <ocius/device.h>

/* Whether two entries of the device list are one piece of hardware. */
bool oc__is_same_hardware(const oc_device_info *a, const oc_device_info *b);

#endif
