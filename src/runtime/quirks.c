#include "runtime/quirks.h"

#include "runtime/cl.h"

#include <string.h>

static const struct {
    const char *platform_name;
    oc__quirks quirks;
} table[] = {
    { "NVIDIA CUDA",
      { .unlisted_gl_sharing = true,
        .faults_spread = true,
        .blocking_reads_are_faster = true,
        .fill_offsets_wrap = true,
        .unmapped_source_name = "<kernel>",
        .empty_kernel_error = "Parsing error near '}'" } },
    { "Portable Computing Language",
      { .compiles_at_launch = true, .devices_need_own_programs = true, .builtin_name_prefix = "_cl_" } },
};

oc__quirks oc__quirks_of(const char *platform_name) {
    for (size_t i = 0; i < OC__LENGTH(table); i++)
        if (strcmp(platform_name, table[i].platform_name) == 0) return table[i].quirks;
    return (oc__quirks){ 0 };
}
