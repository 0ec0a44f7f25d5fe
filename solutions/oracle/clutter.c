// Each kind of clutter is one of the lab's ordinary rules, run from right to left.
#include "clutter.h"

#include "body.h"
#include "sketch.h"

enum { SMALL = 1 << 20 }; // sums of such numbers cannot wrap

typedef struct {
    Graph *graph;
    Random *random;
    const Node *param; // an i32 one with small limits, or NULL
} Clutter;

static bool is_small(const Node *node) {
    return node->type.dtype == DTYPE_I32 &&
           interval_contains((Interval){-SMALL, SMALL}, node->bounds);
}

// An expression whose bounds are fixed at the small number `value`.
static const Node *disguise(const Clutter *clutter, int64_t value) {
    Graph *graph = clutter->graph;
    const Node *param = clutter->param;
    int32_t other = random_between(clutter->random, 2, 9);
    int way = random_below(clutter->random, 4);
    if (way == 0 && param) {
        // Every value of the param has the same quotient.
        int64_t count = param->bounds.high - param->bounds.low + 1;
        const Node *shifted = sketch_with_int(graph, OP_ADD, param, count - param->bounds.low);
        return sketch_with_int(graph, OP_ADD, sketch_with_int(graph, OP_DIV, shifted, count),
                               value - 1);
    }
    if (way == 1 && param) {
        const Node *always = sketch_with_int(graph, OP_CMPLT, param, param->bounds.high + 1);
        const Node *taken = graph_int(graph, (int32_t)value);
        return SKETCH(graph, OP_WHERE, always, taken, param);
    }
    if (way == 2) {
        return sketch_with_int(graph, OP_DIV, graph_int(graph, (int32_t)value * other + 1), other);
    }
    return sketch_with_int(graph, OP_ADD, graph_int(graph, (int32_t)value - other), other);
}

static const Node *constant(const Clutter *clutter, int64_t value) {
    return random_chance(clutter->random, 40) ? disguise(clutter, value)
                                              : graph_int(clutter->graph, (int32_t)value);
}

// Another way to write the scalar i32 `x`, with the same bounds.
static const Node *restate(const Clutter *clutter, const Node *x) {
    Graph *graph = clutter->graph;
    if (node_is_literal(x)) {
        return is_small(x) ? disguise(clutter, node_value(x)) : x;
    }
    int way = random_below(clutter->random, 3);
    if (way == 0 && is_small(x)) {
        int32_t step = random_moderate(clutter->random, DTYPE_I32);
        x = graph_binary(graph, OP_ADD, x, constant(clutter, step));
        return graph_binary(graph, OP_ADD, x, constant(clutter, -step));
    }
    return way == 1 ? graph_binary(graph, OP_MUL, x, constant(clutter, 1))
                    : graph_binary(graph, OP_ADD, x, constant(clutter, 0));
}

const Node *clutter_body(Graph *graph, Random *random, const Node *body) {
    Clutter clutter = {graph, random, NULL};
    const Body *steps = body_of(graph, body);
    const Node **cluttered = NEW(graph->arena, const Node *, steps->count);
    for (int position = 0; position < steps->count; position++) {
        const Step *step = &steps->steps[position];
        const Node *node = step->node;
        if (node->op == OP_PARAM) {
            clutter.param = is_small(node) ? node : clutter.param; // its limits stay as they are
        } else if (step->input_count > 0) {
            const Node **sources = NEW(graph->arena, const Node *, step->input_count);
            for (int i = 0; i < step->input_count; i++) {
                sources[i] = cluttered[step->inputs[i]];
            }
            node = graph_rebuild(graph, node, sources);
        }
        if (type_is_scalar(node->type) && node->type.dtype == DTYPE_I32 &&
            random_chance(random, 30)) {
            node = restate(&clutter, node);
        }
        cluttered[position] = node;
    }
    return cluttered[steps->count - 1];
}
