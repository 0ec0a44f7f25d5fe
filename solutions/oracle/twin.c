// An edit gives a faulty stand-in for one node, or NULL if it does not suit that node. The oracle
// has the last word on whether the program is then rejected.
#include "twin.h"

#include "body.h"
#include "language.h"
#include "sketch.h"
#include "week03.h"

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
    if (node->op != OP_INDEX && node->op != OP_SHRINK) {
        return NULL;
    }
    int32_t extent = node->sources[0]->type.shape.extents[0];
    int32_t window = node->op == OP_SHRINK ? node->type.shape.extents[0] : 1;
    return raise_to(graph, node, 1, extent - window + 1);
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

static const struct {
    const Node *(*edit)(Graph *graph, const Node *node);
    const char *change;
} edits[] = {
    {overrun_axis, "an index or offset can be one too high"},
    {overrun_limits, "an argument can be one above its param's limit"},
    {mix_dtypes, "an operand has the wrong dtype"},
    {drop_source, "a node has lost its last source"},
    {skip_load, "memory is used without a load"},
    {skip_wait, "an access has lost its `after`"},
    {skip_end, "a loop has lost its `end`"},
    {share_slot, "a node has moved to slot 0"},
};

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
        int edit = random_below(random, COUNT_OF(edits));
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
