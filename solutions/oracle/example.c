// Writing programs out, reading them back, and giving them asserts.
#include "example.h"

#include <math.h>

#include "binary32.h"
#include "interpreter.h"
#include "sketch.h"
#include "writer.h"
#include "written.h"

Example example_read(Arena *arena, const Language *language, Purpose purpose, Slice text) {
    Example example = {text, compilation_new(arena, language, purpose, text), .why = ""};
    const Verdict *verdict = compilation_check(example.compilation);
    if (!verdict && example.compilation->assertion) {
        Results results = interpreter_evaluate(example.compilation);
        example.result = results.root;
        verdict = results_judge(example.compilation, results);
    }
    if (verdict) {
        example.outcome = verdict->outcome;
        example.why = verdict->why;
    }
    return example;
}

Example example_write(Arena *arena, Graph *graph, const Node *last) {
    Purpose purpose = last->op == OP_ASSERT ? PURPOSE_RUN : PURPOSE_TRANSLATE;
    return example_read(arena, written_checker(graph->language), purpose,
                        writer_program(arena, graph, last));
}

const int32_t *example_result(Arena *arena, Graph *graph, const Node *root) {
    if (root->fault || root->type.dtype == DTYPE_VOID) {
        return NULL;
    }
    const Node *zeros = sketch_constant(graph, root->type, NULL);
    return example_write(arena, graph, SKETCH(graph, OP_ASSERT, root, zeros)).result;
}

const Node *example_true_assertion(Arena *arena, Graph *graph, const Node *root) {
    const int32_t *result = example_result(arena, graph, root);
    if (!result) {
        return NULL;
    }
    return graph_binary(graph, OP_ASSERT, root, sketch_constant(graph, root->type, result));
}

static int32_t neighbour(Dtype dtype, int32_t element, bool goes_up) {
    if (dtype == DTYPE_BOOL) {
        return !element;
    }
    if (dtype == DTYPE_F32) {
        float value = binary32_value(element);
        float towards = goes_up ? INFINITY : -INFINITY;
        return binary32_bits(nextafterf(value, isinf(value) ? 0.0f : towards));
    }
    return element == INT32_MIN || (goes_up && element != INT32_MAX) ? element + 1 : element - 1;
}

static const Node *nudge(Graph *graph, const Node *expected, Random *random) {
    if (node_is_literal(expected)) {
        Dtype dtype = expected->type.dtype;
        int32_t element = neighbour(dtype, node_value(expected), random_chance(random, 50));
        return graph_literal(graph, dtype, element);
    }
    int row = random_below(random, expected->source_count);
    return sketch_with_source(graph, expected, row, nudge(graph, expected->sources[row], random));
}

const Node *example_near_miss(Graph *graph, const Node *assertion, Random *random) {
    return sketch_with_source(graph, assertion, 1, nudge(graph, assertion->sources[1], random));
}
