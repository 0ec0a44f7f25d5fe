// An edit gives a faulty stand-in for one node, or NULL if it does not suit that node. The oracle
// has the last word on whether the program is then rejected.
#include "twin.h"

#include <stdlib.h>

#include "body.h"
#include "language.h"
#include "sketch.h"
#include "week06.h"

enum { TRIES = 8 };

// `node` with the source at `position` raised until its bounds end at `high`.
static const Node *raise_to(Graph *graph, const Node *node, int position, int64_t high) {
    const Node *source = node->sources[position];
    int64_t step = high - source->bounds.high;
    if (high > INT32_MAX || step > INT32_MAX) {
        return NULL;
    }
    source = node_is_literal(source) ? graph_int(graph, (int32_t)high)
                                     : sketch_with_int(graph, OP_ADD, source, step);
    return sketch_with_source(graph, node, position, source);
}

static const Node *overrun_axis(Graph *graph, const Node *node) {
    bool has_offset = node->op == OP_SHRINK || node->op == OP_PAD;
    if ((node->op != OP_INDEX && !has_offset) || node->sources[0]->type.shape.rank == 0) {
        return NULL;
    }
    int32_t extent = node->sources[0]->type.shape.extents[0];
    int32_t beyond = abs(extent - (has_offset ? node->type.shape.extents[0] : 1)) + 1;
    if (node->sources[1]->op != OP_STACK) {
        return raise_to(graph, node, 1, beyond);
    }
    const Node *offsets = raise_to(graph, node->sources[1], 0, beyond);
    return offsets ? sketch_with_source(graph, node, 1, offsets) : NULL;
}

static const Node *overrun_limits(Graph *graph, const Node *node) {
    const Body *body = node->op == OP_CALL ? body_of(graph, node->sources[0]) : NULL;
    for (int i = 0; body && i < body->count; i++) {
        const Node *param = body->steps[i].node;
        if (param->op == OP_PARAM && param->type.dtype == DTYPE_I32) {
            return raise_to(graph, node, 1 + param->attributes[KEY_SLOT], param->bounds.high + 1);
        }
    }
    return NULL;
}

static const Node *mix_dtypes(Graph *graph, const Node *node) {
    if (!graph->language->ops[node->op].is_alu && node->op != OP_STORE) {
        return NULL;
    }
    int last = node->source_count - 1;
    Dtype other = node->sources[last]->type.dtype == DTYPE_I32 ? DTYPE_BOOL : DTYPE_I32;
    const Node *one = graph_literal(graph, other, 1);
    return node->op == OP_CAST ? NULL : sketch_with_source(graph, node, last, one);
}

static const Node *drop_source(Graph *graph, const Node *node) {
    bool suits = graph->language->ops[node->op].is_alu || node->op == OP_CALL;
    return suits ? sketch_with_source(graph, node, node->source_count - 1, NULL) : NULL;
}

static const Node *skip_load(Graph *graph, const Node *node) {
    (void)graph;
    return node->op == OP_LOAD ? node->sources[0] : NULL;
}

static const Node *skip_wait(Graph *graph, const Node *node) {
    (void)graph;
    return node->op == OP_AFTER && node->type.kind == KIND_MEMORY ? node->sources[0] : NULL;
}

static const Node *skip_end(Graph *graph, const Node *node) {
    (void)graph;
    return node->op == OP_END ? node->sources[0] : NULL;
}

static const Node *share_slot(Graph *graph, const Node *node) {
    if (node->op == OP_CONST || node->attributes[KEY_SLOT] == 0) {
        return NULL;
    }
    Node draft = *node;
    draft.attributes[KEY_SLOT] = 0;
    return graph_add(graph, &draft);
}

static const Node *lengthen_axis(Graph *graph, const Node *node) {
    if ((node->op != OP_EXPAND && node->op != OP_RESHAPE) || node->sources[1]->op == OP_EMPTY) {
        return NULL;
    }
    const Node *shape = node->sources[1];
    return node_is_literal(shape)
               ? raise_to(graph, node, 1, node_value(shape) + 1)
               : sketch_with_source(graph, node, 1,
                                    raise_to(graph, shape, 0, node_value(shape->sources[0]) + 1));
}

static const Node *fold_too_much(Graph *graph, const Node *node) {
    if (node->op != OP_REDUCE) {
        return NULL;
    }
    int outer = node->attributes[KEY_OUTER];
    int pop = node->sources[0]->type.shape.rank - outer + 1;
    return sketch_reduce(graph, node->sources[0], node->attributes[KEY_OP], outer, pop);
}

static const Node *repeat_axis(Graph *graph, const Node *node) {
    if (node->op != OP_PERMUTE || node->type.shape.rank < 2) {
        return NULL;
    }
    const Node *order = node->sources[1];
    return sketch_with_source(graph, node, 1,
                              sketch_with_source(graph, order, 0, order->sources[1]));
}

static const Node *skip_total(Graph *graph, const Node *node) {
    return node->op == OP_GRADIENT && node->sources[0]->op == OP_REDUCE
               ? sketch_with_source(graph, node, 0, node->sources[0]->sources[0])
               : NULL;
}

static const struct {
    const Node *(*edit)(Graph *graph, const Node *node);
    const char *change;
    int first_week; // in rising order
} edits[] = {
    {overrun_axis, "an index or offset can be one too high", 1},
    {overrun_limits, "an argument can be one above its param's limit", 1},
    {mix_dtypes, "an operand has the wrong dtype", 1},
    {drop_source, "a node has lost its last source", 1},
    {skip_load, "memory is used without a load", 1},
    {skip_wait, "an access has lost its `after`", 1},
    {skip_end, "a loop has lost its `end`", 1},
    {share_slot, "a node has moved to slot 0", 1},
    {lengthen_axis, "an axis is one too long", 4},
    {fold_too_much, "a reduce folds one axis more than there are", 4},
    {repeat_axis, "a permute names an axis twice", 5},
    {skip_total, "a gradient's loss is not a scalar", 6},
};

static int count_edits(int week) {
    int count = COUNT_OF(edits);
    while (edits[count - 1].first_week > week) {
        count--;
    }
    return count;
}

// The program with `edit` made at a random node that it suits, or NULL.
static const Node *edit_somewhere(Graph *graph, const Node *assertion, Random *random, int edit) {
    NodeList nodes = body_reachable(graph, assertion);
    int start = random_below(random, nodes.count);
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[(start + i) % nodes.count];
        const Node *faulty = edits[edit].edit(graph, node);
        if (faulty) {
            return sketch_replace(graph, assertion, node, faulty);
        }
    }
    return NULL;
}

Twin twin_make(Graph *graph, const Node *assertion, Random *random) {
    int tries = random_chance(random, 50) ? TRIES : 0;
    for (int i = 0; i < tries; i++) {
        int edit = random_below(random, count_edits(graph->language->week));
        const Node *edited = edit_somewhere(graph, assertion, random, edit);
        if (edited) {
            Example example = example_write(graph->arena, graph, edited);
            if (example.outcome == OUTCOME_REJECTED) {
                return (Twin){example, edits[edit].change};
            }
        }
    }
    const Node *missed = example_near_miss(graph, assertion, random);
    return (Twin){example_write(graph->arena, graph, missed),
                  "one expected value is off by the least amount"};
}
