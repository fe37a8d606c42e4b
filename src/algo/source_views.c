/* Writing each node as a use of its macro in kernels/algo/. */
#include "algo/source.h"

#include <inttypes.h>

typedef struct direction {
    oc__mode mode;
    const char *one; /* The ends of the macros' names. */
    const char *run;
} direction;

static const char *word_of(size_t bytes, const oc__node *node, const direction *way) {
    static const char *const words[] = { [1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "uint2", [16] = "uint4" };
    static const char *const chars[] = { [1] = "char", [2] = "char2", [4] = "char4", [8] = "char8", [16] = "char16" };
    /* NVIDIA 580 can lose the sign of a char that it has taken out of a wider word. */
    return (way->mode == OC__READS && oc__element_has(node->element, OC_CHAR) ? chars : words)[bytes];
}

/* Returns whether it has dealt with runs too. */
static bool write_memory(oc__writer *writer, const oc__node *node, const direction *way) {
    const oc__job *job = writer->job;
    const oc__memory_part *memory = &node->memory;
    unsigned n = oc__number_in(writer, node);
    size_t alignment = oc__alignment_of(node);
    size_t size = node->element.size;
    if (memory->size == size && memory->stride % size == 0 && alignment >= node->element.alignment) {
        oc__write(writer, "OC_TYPED_%s(oc_%u, %zuUL)\n", way->one, n, memory->stride / size);
    } else {
        size_t word = oc__power_in(alignment | memory->stride | memory->size, OC__WIDEST_WORD);
        oc__write(writer, "OC_WORDS_%s(oc_%u, %s, %zuUL, %zu)\n", way->one, n, word_of(word, node, way),
                  memory->stride / word, memory->size / word);
    }
    size_t word = oc__power_in(alignment | size * job->tiling.run, OC__WIDEST_WORD);
    /* A CPU's compiler chooses its own vectors. */
    bool gains = oc__style(job->call) != OC_STYLE_CPU
                     ? word > node->element.alignment
                     : job->streams && way->mode == OC__WRITES && word >= sizeof(uint32_t);
    if (!gains || memory->stride != size || memory->size != size) return false;
    oc__write(writer, "OC_WORDS_%s(oc_%u, %s)\n", way->run, n, word_of(word, node, way));
    return true;
}

static void write_zip(oc__writer *writer, const oc__node *node, const direction *way) {
    unsigned n = oc__number_in(writer, node);
    bool reads = way->mode == OC__READS;
    oc__write(writer, "OC_%sTER(oc_%u) {", way->one, n);
    if (reads) oc__write(writer, " oc_%u_t value;", n);
    for (size_t i = 0; i < node->child_count; i++) {
        unsigned member = oc__number_in(writer, node->children[i]);
        if (reads)
            oc__write(writer, " value.s%zu = OC_GET(oc_%u, i);", i, member);
        else
            oc__write(writer, " OC_SET(oc_%u, i, value.s%zu);", member, i);
    }
    oc__write(writer, "%s }\nOC_%s(oc_%u) {", reads ? " return value;" : "", reads ? "LOADER" : "STORER", n);
    for (size_t i = 0; i < node->child_count; i++)
        oc__write(writer, " OC_%s_MEMBER(oc_%u, s%zu)", way->run, oc__number_in(writer, node->children[i]), i);
    oc__write(writer, " }\n");
}

static void write_conversion(oc__writer *writer, const oc__node *node, const direction *way) {
    const oc__node *view = node->children[0];
    oc_type from = (way->mode == OC__READS ? view : node)->element.type;
    oc_type to = (way->mode == OC__READS ? node : view)->element.type;
    oc__write(writer, "OC_CONVERTED_%s(oc_%u, oc_%u, ", way->one, oc__number_in(writer, node),
              oc__number_in(writer, view));
    if (oc__type_lanes(from) != oc__type_lanes(to)) {
        oc__write(writer, "(%s)", oc_type_name(to).text);
        to = oc__type_scalar(to);
    }
    bool saturates = oc__type_is_real(oc__type_scalar(from)) && !oc__type_is_real(oc__type_scalar(to));
    if (from != to) oc__write(writer, "convert_%s%s", oc_type_name(to).text, saturates ? "_sat" : "");
    oc__write(writer, ")\n");
}

static void write_macro(oc__writer *writer, const oc__node *node, const char *ending) {
    oc__write(writer, "OC_%s_%s(oc_%u", node->kind->name, ending, oc__number_in(writer, node));
    for (size_t i = 0; i < node->child_count; i++)
        oc__write(writer, ", oc_%u", oc__number_in(writer, node->children[i]));
    if (node->has_constants)
        oc__write(writer, ", %" PRIu64 "UL, %" PRIu64 "UL", node->constants[0], node->constants[1]);
    oc__write(writer, ")\n");
}

/* Returns whether it has dealt with runs too. */
static bool write_access(oc__writer *writer, const oc__node *node, const direction *way) {
    switch (node->form) {
    case OC__MEMORY: return write_memory(writer, node, way);
    case OC__VALUE: oc__write(writer, "OC_VALUE_GET(oc_%u)\n", oc__number_in(writer, node)); return false;
    case OC__DERIVED: write_macro(writer, node, way->one); return node->kind->loads_runs;
    case OC__ZIP: write_zip(writer, node, way); break;
    case OC__CONVERTED: write_conversion(writer, node, way); break;
    case OC__FUNCTION: write_macro(writer, node, "CALL"); break;
    case OC__CODE: oc__write_code_call(writer, node); break;
    case OC__EQUALITY: oc__write_equality(writer, node); break;
    case OC__POINTER: break;
    }
    return true;
}

void oc__write_node(oc__writer *writer, const oc__node *node) {
    static const direction ways[] = { { OC__READS, "GET", "LOAD" }, { OC__WRITES, "SET", "STORE" } };
    unsigned n = oc__number_in(writer, node);
    oc__write(writer, "typedef %s oc_%u_t;\n", oc__declared_name(writer, node->element).text, n);
    if (node->operand.size)
        oc__write(writer, "typedef %s oc_%u_x;\n", oc__declared_name(writer, node->operand).text, n);
    for (const direction *way = ways; way < ways + OC__LENGTH(ways); way++)
        if (writer->job->graph.modes[node->index] & way->mode && !write_access(writer, node, way))
            oc__write(writer, "OC_%s_EACH(oc_%u)\n", way->run, n);
}
