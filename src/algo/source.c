/* A program is the types, the user's code, the constants, the nodes, and then the core's file. */
#include "algo/source.h"

#include "embedded/board_h.h"
#include "embedded/compact_cl.h"
#include "embedded/derived_h.h"
#include "embedded/histogram_cl.h"
#include "embedded/map_cl.h"
#include "embedded/merge_cl.h"
#include "embedded/order_h.h"
#include "embedded/prefix_h.h"
#include "embedded/radix_chunks_cl.h"
#include "embedded/radix_rank_h.h"
#include "embedded/radix_sweep_cl.h"
#include "embedded/reduce_cl.h"
#include "embedded/scan_cl.h"
#include "embedded/views_h.h"
#include "embedded/warp_h.h"

#include <ocius/algo/random.h>

#include <stdlib.h>

static bool wants_random_numbers(const oc__job *job) {
    static const char *const signs[] = { "oc_philox", "oc_uniform4", "oc_normal4", "SHUFFLED", "DEALT" };
    bool wants = false;
    for (size_t i = 0; i < OC__LENGTH(signs); i++) wants |= oc__code_mentions(job, signs[i]);
    return wants;
}

static void write_opening(oc__writer *writer) {
    const oc__job *job = writer->job;
    if (oc_env_device(job->call->env)->fp64) oc__write(writer, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (job->is_exact) oc__write(writer, "#pragma OPENCL FP_CONTRACT OFF\n");
    oc__write(writer, "#define OC_INLINE static inline __attribute__((always_inline))\n");
    oc__write(writer, "#ifdef __clang__\n#pragma clang diagnostic error \"-Wreturn-type\"\n#endif\n");
    if (wants_random_numbers(job)) oc__write(writer, "#include \"%s\"\n", oc_random_header()->name);
    for (size_t i = 0; i < job->graph.count; i++) {
        oc__declare(writer, job->graph.nodes[i]->element);
        oc__declare(writer, job->graph.nodes[i]->operand);
    }
}

/* Returns the options that the style needs. */
static const char *write_style(oc__writer *writer) {
    const oc__job *job = writer->job;
    oc_kernel_style style = oc__style(job->call);
    oc__tiling tiling = job->tiling;
    oc__write(writer,
              "#define OC_STYLE_CPU %d\n#define OC_STYLE_PORTABLE %d\n#define OC_STYLE_SUB_GROUPS %d\n"
              "#define OC_STYLE_PTX %d\n#define OC_HOSTILE %d\n",
              style == OC_STYLE_CPU, style == OC_STYLE_PORTABLE, style == OC_STYLE_SUB_GROUPS, style == OC_STYLE_PTX,
              job->call->algo->tuning.hostile);
    oc__write(writer,
              "#define OC_GROUP %u\n#define OC_WARP %u\n#define OC_WARP_BITS %u\n#define OC_RUN %u\n"
              "#define OC_ROWS %u\n#define OC_BATCH %u\n",
              tiling.group, tiling.warp, oc__bits_in(tiling.warp) - 1, tiling.run, tiling.rows, tiling.batch);
    if (job->streams) oc__write(writer, "#define OC_STREAMS\n");
    const oc_device_info *device = oc_env_device(job->call->env);
    if (style != OC_STYLE_SUB_GROUPS || oc_device_has(device, "cl_intel_subgroups")) return NULL;
    return device->opencl_version >= 300 ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
}

/* `qualifier` is NULL for the names alone. */
static void write_parameters(oc__writer *writer, const char *macro, const char *qualifier) {
    const oc__graph *graph = &writer->job->graph;
    const char *comma = "";
    oc__write(writer, "#define %s ", macro);
    for (size_t i = 0; i < graph->count; i++) {
        const oc__node *node = graph->nodes[i];
        if (node->form == OC__VALUE) {
            oc__write(writer, "%s%s oc_%zu_value", comma,
                      qualifier ? oc__declared_name(writer, node->element).text : "", i);
        } else if (node->form == OC__MEMORY || node->form == OC__POINTER) {
            oc__write(writer, "%s", comma);
            if (qualifier)
                oc__write(writer, "global %suchar *%s", graph->modes[node->index] & OC__WRITES ? "" : "const ",
                          qualifier);
            oc__write(writer, " oc_%zu_memory, %s oc_%zu_offset", i, qualifier ? "ulong" : "", i);
        } else {
            continue;
        }
        comma = ", ";
    }
    oc__write(writer, "\n");
}

static void write_core(oc__writer *writer) {
    const oc__job *job = writer->job;
    /* The user's code has had its warnings. Ours would be about constants that it is given. */
    oc__write(writer, "#ifdef __clang__\n#pragma clang diagnostic ignored \"-Weverything\"\n#endif\n");
    write_parameters(writer, "OC_KERNEL_PARAMS", job->may_restrict ? "restrict" : "");
    write_parameters(writer, "OC_PARAMS", "");
    write_parameters(writer, "OC_ARGS", NULL);
    oc__write(writer, "#include \"ocius/views.h\"\n#include \"ocius/derived.h\"\n#include \"ocius/order.h\"\n");
    for (size_t i = 0; i < job->graph.count; i++) oc__write_node(writer, job->graph.nodes[i]);
    for (size_t i = 0; i < job->name_count; i++) {
        const oc__node *node = job->names[i].node;
        oc__write(writer, "#define %s %s%u\n", job->names[i].name, node ? "oc_" : "",
                  node ? oc__number_in(writer, node) : job->names[i].value);
    }
    oc__write(writer, "#include \"ocius/%s\"\n", job->file);
}

oc_kernel *oc__compile(const oc__job *job) {
    const oc_header files[] = {
        { "ocius/board.h", board_h },
        { "ocius/compact.cl", compact_cl },
        { "ocius/derived.h", derived_h },
        { "ocius/histogram.cl", histogram_cl },
        { "ocius/map.cl", map_cl },
        { "ocius/merge.cl", merge_cl },
        { "ocius/order.h", order_h },
        { "ocius/prefix.h", prefix_h },
        { "ocius/radix_chunks.cl", radix_chunks_cl },
        { "ocius/radix_rank.h", radix_rank_h },
        { "ocius/radix_sweep.cl", radix_sweep_cl },
        { "ocius/reduce.cl", reduce_cl },
        { "ocius/scan.cl", scan_cl },
        { "ocius/views.h", views_h },
        { "ocius/warp.h", warp_h },
        *oc_random_header(),
    };
    oc__call *call = job->call;
    oc__writer *writer = calloc(1, sizeof *writer);
    oc_kernel_desc desc = { .path = call->name, .headers = files, .header_count = OC__LENGTH(files) };
    if (writer) {
        writer->job = job;
        write_opening(writer);
        oc__write_user_code(writer);
        oc__write(writer, "#line 1 \"%s\"\n", desc.path);
        desc.options = write_style(writer);
        write_core(writer);
        desc.source = writer->text.failed ? NULL : writer->text.bytes;
    }
    if (!desc.source) oc__refuse(call, OC_ERROR_MEMORY, "the host is out of memory");
    oc_kernel *kernel = desc.source ? oc_kernel_create(call->env, &desc) : NULL;
    oc__created(call, kernel);
    if (writer) oc__text_free(&writer->text);
    free(writer);
    return kernel;
}
