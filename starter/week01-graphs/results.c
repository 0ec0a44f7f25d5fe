// Comparing results with the assert, and printing buffers.
#include "results.h"

#include <inttypes.h>

// Compares the literals of `expected`, in row-major order, with the elements from `*position` on.
// Returns the first that differs. The recursion is only as deep as the rank.
static const Node *first_difference(const DtypeInfo *dtype, const Node *expected,
                                    const int32_t *elements, int64_t *position) {
    if (node_is_literal(expected)) {
        int32_t actual = elements[*position];
        if (dtype->equal ? !dtype->equal(actual, node_value(expected))
                         : actual != node_value(expected)) {
            return expected;
        }
        ++*position;
    }
    for (int i = 0; i < expected->source_count; i++) {
        const Node *literal = first_difference(dtype, expected->sources[i], elements, position);
        if (literal) {
            return literal;
        }
    }
    return NULL;
}

const Verdict *results_judge(const Compilation *compilation, Results results) {
    const Node *expected = compilation->assertion->sources[1];
    const DtypeInfo *dtype = &compilation->language->dtypes[expected->type.dtype];
    int64_t position = 0;
    const Node *literal = first_difference(dtype, expected, results.root, &position);
    if (!literal) {
        return NULL;
    }
    Text why = text_new(compilation->arena);
    if (literal != expected) {
        text_print(&why, "at element %" PRId64 ", ", position);
    }
    text_print(&why, "the program gives ");
    dtype->print(&why, results.root[position]);
    text_print(&why, " but the assert expects ");
    dtype->print(&why, node_value(literal));
    if (dtype->equal && !dtype->equal(node_value(literal), node_value(literal))) {
        text_print(&why, ", which equals nothing, not even itself");
    }
    return verdict_new(compilation->arena, OUTCOME_MISMATCH, compilation->assertion->place, "%s",
                       why.data);
}

// There may be millions of lines, and fprintf would take most of the run.
static void print_buffer(const DtypeInfo *dtype, const Contents *buffer, FILE *out) {
    char line[32];
    int length = snprintf(line, sizeof line, "%" PRId32 " 00000000\n", buffer->slot);
    for (int64_t position = 0; position < buffer->count; position++) {
        int32_t element = buffer->elements[position];
        uint32_t bits = (uint32_t)(dtype->canonical ? dtype->canonical(element) : element);
        for (int digit = 0; digit < 8; digit++) {
            line[length - 2 - digit] = "0123456789abcdef"[(bits >> (4 * digit)) & 0xf];
        }
        fwrite(line, 1, (size_t)length, out);
    }
}

void results_print(const Language *language, Results results, FILE *out) {
    for (int i = 0; i < results.buffer_count; i++) {
        print_buffer(&language->dtypes[results.buffers[i].dtype], &results.buffers[i], out);
    }
}
