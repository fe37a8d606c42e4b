/* Writing the user's expressions as functions, so that the compiler reports a mistake at its place in their text. */
#include "algo/source.h"

#include <string.h>

static const char word_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

oc__name oc__next_name(const char **list) {
    oc__name name = { *list + strspn(*list, " "), 0 };
    name.length = strspn(name.start, word_letters);
    *list = name.start + name.length + strspn(name.start + name.length, " ");
    if ((**list && *(*list)++ != ',') || (name.start[0] >= '0' && name.start[0] <= '9')) name.length = 0;
    return name;
}

bool oc__code_mentions(const oc__job *job, const char *part) {
    for (size_t i = 0; i < job->graph.count; i++) {
        const oc__node *node = job->graph.nodes[i];
        if (node->kind && strstr(node->kind->name, part)) return true;
        if (node->form != OC__CODE) continue;
        if (strstr(node->code.text, part) || (node->code.source && strstr(node->code.source, part))) return true;
    }
    return false;
}

/* Of the comment or word that starts there; else 1. */
static size_t token_length(const char *at) {
    if (strncmp(at, "//", 2) == 0) return strcspn(at, "\n");
    const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - at) : oc__most(strspn(at, word_letters), 1);
}

static bool returns(const char *text) {
    for (const char *at = text; *at; at += token_length(at))
        if (token_length(at) == strlen("return") && strncmp(at, "return", strlen("return")) == 0) return true;
    return false;
}

/* Where a compiler would print a file's name, it then quotes the text. */
static void write_position(oc__writer *writer, const oc__code_part *code) {
    const size_t longest = 200;
    const char *name = code->file ? code->file : code->text;
    oc__write(writer, "#line %u \"%s%s", code->file && code->line ? code->line : 1, code->file ? "" : code->label,
              code->file ? "" : " `");
    size_t length = 0;
    for (; name[length] && (code->file || length < longest); length++) {
        unsigned char letter = (unsigned char)name[length];
        /* Intel's compiler takes no escapes here, and two question marks could start a trigraph. */
        bool is_dropped = letter < ' ' || letter == '\\' || (letter == '?' && name[length + 1] == '?');
        oc__write(writer, "%c", letter == '"' ? '\'' : is_dropped ? ' ' : letter);
    }
    oc__write(writer, "%s%s\"\n", name[length] ? "..." : "", code->file ? "" : "`");
}

static void write_parameters(oc__writer *writer, const oc__node *node) {
    oc_type_label operand = oc__declared_name(writer, node->operand);
    switch (node->code.operands) {
    case OC__OF_A_AND_B: oc__write(writer, "%s a, %s b", operand.text, operand.text); break;
    case OC__OF_X: oc__write(writer, "%s x, size_t oc_index", operand.text); break;
    case OC__OF_I:
    case OC__STATEMENTS_ON_I: oc__write(writer, "%s oc_element, const size_t i", operand.text); break;
    case OC__STATEMENTS_ON_CONSTANT_X: oc__write(writer, "const %s x, const size_t i", operand.text); break;
    default: oc__write(writer, "%s x, const size_t i", operand.text);
    }
    const char *names = node->code.names;
    for (size_t i = 0; i < node->child_count; i++) {
        const oc__node *captured = node->children[i];
        bool is_pointer = captured->form == OC__POINTER;
        oc__name name = oc__next_name(&names);
        oc__write(writer, ", %s%s%s %s%.*s", is_pointer ? "global " : "",
                  is_pointer && captured->memory.is_writable ? "" : "const ",
                  oc__declared_name(writer, captured->element).text, is_pointer ? "*" : "", (int)name.length,
                  name.start);
    }
}

static void write_function(oc__writer *writer, const oc__node *node) {
    const oc__code_part *code = &node->code;
    oc_type_label result = code->is_test ? (oc_type_label){ "bool" } : oc__declared_name(writer, node->element);
    bool is_expression = code->operands < OC__STATEMENTS_ON_I && !returns(code->text);
    write_position(writer, code);
    oc__write(writer, "OC_INLINE %s oc_%u_code(", code->operands == OC__STATEMENTS_ON_I ? "void" : result.text,
              oc__number_in(writer, node));
    write_parameters(writer, node);
    oc__write(writer, ") {");
    if (is_expression) oc__write(writer, " %s oc_result =", result.text);
    bool gives_x = code->operands >= OC__STATEMENTS_ON_X;
    oc__write(writer, "\n%s", gives_x ? "#define return goto oc_done\n" : "");
    write_position(writer, code);
    oc__write(writer, "%s\n%s", code->text, gives_x ? "#undef return\n" : "");
    write_position(writer, code);
    oc__write(writer, ";%s }\n", is_expression ? " return oc_result;" : gives_x ? " oc_done: return x;" : "");
}

static bool is_first_use(const oc__graph *graph, size_t at) {
    const char *source = graph->nodes[at]->code.source;
    for (size_t i = 0; source && i < at; i++) {
        const oc__node *earlier = graph->nodes[i];
        if (earlier->form == OC__CODE && earlier->code.source && strcmp(earlier->code.source, source) == 0)
            return false;
    }
    return source != NULL;
}

void oc__write_user_code(oc__writer *writer) {
    const oc__graph *graph = &writer->job->graph;
    for (size_t i = 0; i < graph->count; i++) {
        const oc__node *node = graph->nodes[i];
        if (node->form != OC__CODE) continue;
        if (is_first_use(graph, i)) {
            const char *source = node->code.source;
            if (strncmp(source, "\xEF\xBB\xBF", 3) == 0) source += 3;
            oc__write(writer, "#line 1 \"the source for %s\"\n%s\n\n", node->code.label, source);
        }
        write_function(writer, node);
    }
}

void oc__write_code_call(oc__writer *writer, const oc__node *node) {
    unsigned n = oc__number_in(writer, node);
    bool is_binary = node->code.operands == OC__OF_A_AND_B;
    bool is_void = node->code.operands == OC__STATEMENTS_ON_I;
    oc__write(writer, "OC_%s(oc_%u) { %soc_%u_code(%s", is_binary ? "BINARY" : "UNARY", n, is_void ? "" : "return ", n,
              is_binary ? "a, b" : "x, i");
    for (size_t i = 0; i < node->child_count; i++) {
        const oc__node *captured = node->children[i];
        unsigned number = oc__number_in(writer, captured);
        if (captured->form == OC__POINTER)
            oc__write(writer, ", OC_POINTER(%soc_%u_t, oc_%u)", captured->memory.is_writable ? "" : "const ", number,
                      number);
        else
            oc__write(writer, ", oc_%u_value", number);
    }
    oc__write(writer, ");%s }\n", is_void ? " return x;" : "");
}
