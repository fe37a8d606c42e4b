#include "algo/overlap.h"

#include <ocius/transfer.h>

#include <string.h>

void oc__graph_clear(oc__graph *graph) {
    graph->count = 0;
    memset(graph->modes, 0, sizeof graph->modes);
}

static unsigned mode_of_child(char role, unsigned mode) {
    switch (role) {
    case '=': return mode;
    case '~': return mode | OC__OUT_OF_STEP;
    /* What steers a write is read after the zip's earlier members have been written. */
    case 's': return mode == OC__READS ? mode : OC__READS | OC__OUT_OF_STEP;
    default: return OC__READS | OC__OUT_OF_STEP;
    }
}

void oc__graph_add(oc__graph *graph, oc__node *node, unsigned mode) {
    if (node->form == OC__POINTER && node->memory.is_writable) mode |= OC__WRITES;
    unsigned known = graph->modes[node->index];
    if ((known | mode) == known) return;
    graph->modes[node->index] = (unsigned char)(known | mode);
    for (size_t i = 0; i < node->child_count; i++)
        oc__graph_add(graph, node->children[i], mode_of_child(oc__role_of(node, i), mode));
    if (known) return;
    graph->numbers[node->index] = (unsigned short)graph->count;
    graph->nodes[graph->count++] = node;
}

static bool has_memory(const oc__node *node) {
    return (node->form == OC__MEMORY || node->form == OC__POINTER) && node->length;
}

static size_t end_of(const oc__node *node) {
    return oc__position_of(node) + (node->length - 1) * node->memory.stride + node->memory.size;
}

static bool overlap(const oc__node *a, const oc__node *b) {
    if (a->memory.place.memory != b->memory.place.memory || end_of(a) <= oc__position_of(b) ||
        end_of(b) <= oc__position_of(a))
        return false;
    size_t stride = a->memory.stride;
    if (stride != b->memory.stride) return true;
    /* Different fields of the same vertices. */
    size_t apart = (oc__position_of(b) % stride + stride - oc__position_of(a) % stride) % stride;
    return apart < a->memory.size || stride - apart < b->memory.size;
}

/* Whether each index of the two stays within a record of its own. */
static bool are_in_step(const oc__graph *graph, const oc__node *a, const oc__node *b) {
    size_t first = oc__least(oc__position_of(a), oc__position_of(b));
    size_t last = oc__most(oc__position_of(a) + a->memory.size, oc__position_of(b) + b->memory.size);
    return !((graph->modes[a->index] | graph->modes[b->index]) & OC__OUT_OF_STEP) &&
           a->memory.stride == b->memory.stride && last - first <= a->memory.stride;
}

static void read_from_copy(oc__call *call, oc__node *node) {
    oc__memory_part *memory = &node->memory;
    size_t count = oc_buffer_count(memory->buffer);
    oc_buffer *copy = oc__scratch_buffer(call, oc_buffer_type(memory->buffer), memory->place.layout, count);
    if (!copy) return;
    oc__enqueued(call, oc_copy(copy, 0, memory->buffer, 0, count));
    memory->buffer = copy;
    memory->place = oc_buffer_locate(copy);
}

bool oc__graph_separate(oc__call *call, const oc__graph *graph) {
    bool still_overlap = false;
    for (size_t w = 0; w < graph->count; w++) {
        const oc__node *written = graph->nodes[w];
        if (!has_memory(written) || !(graph->modes[written->index] & OC__WRITES)) continue;
        for (size_t i = 0; i < graph->count && !call->status; i++) {
            oc__node *other = graph->nodes[i];
            if (other == written || !has_memory(other) || !overlap(written, other)) continue;
            bool is_written = graph->modes[other->index] & OC__WRITES;
            if ((written->form == OC__POINTER && other->form == OC__POINTER && is_written) ||
                (!is_written && are_in_step(graph, written, other)))
                still_overlap = true;
            else if (is_written)
                oc__refuse(call, OC_ERROR_INVALID, "two of the things that it writes overlap in memory");
            else
                read_from_copy(call, other);
        }
    }
    return still_overlap;
}

void oc__separate(oc__call *call, oc__nodes inputs, oc__nodes outputs) {
    if (call->status) return;
    oc__graph graph;
    oc__graph_clear(&graph);
    for (size_t i = 0; i < inputs.count; i++) {
        oc__graph_add(&graph, inputs.at[i], OC__READS | OC__OUT_OF_STEP);
        if (inputs.at[i]->limit) oc__graph_add(&graph, inputs.at[i]->limit, OC__READS | OC__OUT_OF_STEP);
    }
    for (size_t i = 0; i < outputs.count; i++) oc__graph_add(&graph, outputs.at[i], OC__WRITES | OC__OUT_OF_STEP);
    oc__graph_separate(call, &graph);
}
