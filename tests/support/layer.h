/* Puts the layer of tests/layer/ between a test and the driver. */
#ifndef OCIUS_TESTS_SUPPORT_LAYER_H
#define OCIUS_TESTS_SUPPORT_LAYER_H

#include "layer/controls.h"

/* NULL until use_layer(). */
extern const layer_controls *layer;

/*
 * Call one of these two before any OpenCL call. They skip the test if the ICD loader does not load layers, or fail it
 * if OCIUS_TEST_REQUIRE has the word "layer". Programs that the test starts run without the layer.
 */
void use_layer(void);
/* Also hides every driver but PoCL, has it show two CPU devices, and enters a scratch folder. */
void use_two_pocl_devices(void);

#define misreport(device, query, type, value) layer->answer(device, query, &(type){ value }, sizeof(type))
void misreport_text(int device, cl_device_info query, const char *text);

/* The application holds no reference, and has never used a handle without one. */
void assert_all_released(void);

#endif
