/* The version, the handles and the linkage macros that every header needs. */
#ifndef OCIUS_BASE_H
#define OCIUS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define OC_VERSION "0.1.0"

#ifdef __GNUC__
#define OC_API __attribute__((visibility("default")))
#define OC_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define OC_API
#define OC_PRINTF(format_index)
#endif

#ifdef __cplusplus
#define OC_BEGIN_C extern "C" {
#define OC_END_C }
#else
#define OC_BEGIN_C
#define OC_END_C
#endif

typedef struct oc_env oc_env;
typedef struct oc_env_desc oc_env_desc;
typedef struct oc_buffer oc_buffer;
typedef struct oc_image oc_image;
typedef struct oc_kernel oc_kernel;

#endif
