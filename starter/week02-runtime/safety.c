// Measuring a program, and refusing one that is past the safety limits.
#include "safety.h"

#include <inttypes.h>

#include "backend.h"
#include "buffers.h"
#include "week02.h"

enum {
    BUFFER_LIMIT = 1 << 14,
    CALL_DEPTH_LIMIT = 256,
    INLINED_NODE_LIMIT = 1 << 22,
    INLINED_EDGE_LIMIT = 1 << 25,
    PRINTED_LIMIT = 1 << 24,
    HELD_LIMIT = 1 << 28,
};
static const int64_t step_limit = (int64_t)1 << 35;

static bool holds_elements(const Node *node) {
    return node->op == OP_BUFFER || node->op == OP_ALLOC || node->op == OP_STACK ||
           (node->op == OP_LOAD && node->type.shape.rank > 0);
}

const Verdict *safety_check_rank(Graph *graph, const Node *node, const Node *source) {
    int rank = source->type.shape.rank;
    return rank > RANK_LIMIT
               ? OVERBUDGET(graph, node, "a rank of %d is above the limit, %d", rank, RANK_LIMIT)
               : NULL;
}

static const Verdict *check_node_sizes(Graph *graph) {
    int buffers = 0;
    for (int id = 0; id < graph->nodes.count; id++) {
        const Node *node = graph->nodes.items[id];
        if (node->fault) {
            continue;
        }
        const Verdict *verdict = safety_check_rank(graph, node, node);
        if (verdict) {
            return verdict;
        }
        if (holds_elements(node) && shape_size(node->type.shape) > INT32_MAX) {
            return OVERBUDGET(graph, node, "%s has 2^31 elements or more",
                              graph_type_name(graph, node));
        }
        if (node->op == OP_BUFFER && ++buffers > BUFFER_LIMIT) {
            return OVERBUDGET(graph, node, "there are more than %d buffers", BUFFER_LIMIT);
        }
    }
    return NULL;
}

typedef struct {
    int64_t nodes, edges;
    int depth;
} Size;

// The size of `body` with its calls inlined. Its own nodes and edges are also added to `walked`.
static const Size *inlined_size(Graph *graph, const Body *body, const NodeMap *callees,
                                Size *walked) {
    Size *size = NEW(graph->arena, Size, 1);
    for (int i = 0; i < body->count; i++) {
        const Node *node = body->steps[i].node;
        size->nodes++;
        size->edges += node->source_count;
        walked->nodes++;
        walked->edges += node->source_count;
        if (node_first_input(node) > 0) {
            const Size *callee = node_map_get(callees, node->sources[0]);
            size->nodes += callee->nodes;
            size->edges += callee->edges;
            size->depth = callee->depth < size->depth ? size->depth : callee->depth + 1;
        }
    }
    return size;
}

static bool is_too_large(Size size) {
    return size.nodes > INLINED_NODE_LIMIT || size.edges > INLINED_EDGE_LIMIT;
}

// Many bodies may share most of their nodes. Each is inlined at least once, so it is right to stop
// as soon as those walked so far are too large, and that bounds the walks of every later pass.
static const Verdict *check_calls(Graph *graph, const Node *root) {
    NodeList roots = body_roots(graph, root);
    NodeMap callees = {0};
    Size walked = {0};
    for (int i = 0; i < roots.count; i++) {
        const Body *body = body_of(graph, roots.items[i]);
        const Size *size = inlined_size(graph, body, &callees, &walked);
        if (size->depth > CALL_DEPTH_LIMIT) {
            return OVERBUDGET(graph, body->root, "calls are nested more than %d deep here",
                              CALL_DEPTH_LIMIT);
        }
        if (is_too_large(*size) || is_too_large(walked)) {
            return OVERBUDGET(
                graph, body->root,
                "with its calls inlined, the program has more than %d nodes or %d edges",
                INLINED_NODE_LIMIT, INLINED_EDGE_LIMIT);
        }
        node_map_put(graph->arena, &callees, body->root, size);
    }
    return NULL;
}

const Verdict *safety_check_sizes(Compilation *compilation) {
    const Verdict *verdict = check_node_sizes(compilation->graph);
    return verdict ? verdict : check_calls(compilation->graph, compilation->last);
}

static int64_t elements_held(const Node *node) {
    return holds_elements(node) && node->op != OP_BUFFER ? shape_size(node->type.shape) : 0;
}

const int64_t *safety_copying_work(Graph *graph, const Body *body) {
    int64_t *work = NEW(graph->arena, int64_t, body->count);
    for (int i = 0; i < body->count; i++) {
        const Node *node = body->steps[i].node;
        int64_t moved =
            node->op == OP_STORE ? shape_size(node->sources[0]->type.shape) : elements_held(node);
        work[i] = moved > 1 ? moved : 1;
    }
    return work;
}

static const Demand *body_demand(Graph *graph, const Body *body, const NodeMap *callees) {
    Schedule schedule = graph->language->backend->schedule(graph, body);
    const int64_t *work = graph->language->backend->work(graph, body);
    Demand *total = NEW(graph->arena, Demand, 1);
    for (int i = 0; i < body->count; i++) {
        const Node *node = body->steps[i].node;
        Demand demand = node->op == OP_CALL
                            ? *(const Demand *)node_map_get(callees, node->sources[0])
                            : (Demand){work[i], elements_held(node)};
        total->steps =
            saturating_add(total->steps, saturating_multiply(demand.steps, schedule.turns[i]));
        total->elements = saturating_add(total->elements, demand.elements);
    }
    return total;
}

Demand safety_demand(Graph *graph, const Node *root) {
    NodeList roots = body_roots(graph, root);
    NodeMap demands = {0};
    for (int i = 0; i < roots.count; i++) {
        const Body *body = body_of(graph, roots.items[i]);
        node_map_put(graph->arena, &demands, body->root, body_demand(graph, body, &demands));
    }
    return *(const Demand *)node_map_get(&demands, root);
}

static const Verdict *too_much_to_run(Compilation *compilation, const char *what, int64_t limit) {
    return OVERBUDGET(compilation->graph, compilation->assertion,
                      "`run` stops at %" PRId64 " %s; `render` has no such limit", limit, what);
}

const Verdict *safety_check_run(Compilation *compilation) {
    if (compilation->purpose != PURPOSE_RUN) {
        return NULL;
    }
    NodeList buffers = buffers_in(compilation->graph, compilation->root);
    int64_t printed = 0;
    for (int i = 0; i < buffers.count; i++) {
        printed += shape_size(buffers.items[i]->type.shape);
    }
    if (printed > PRINTED_LIMIT || shape_size(compilation->root->type.shape) > PRINTED_LIMIT) {
        return too_much_to_run(compilation, "elements in the buffers or in the assert",
                               PRINTED_LIMIT);
    }
    Demand demand = safety_demand(compilation->graph, compilation->root);
    if (demand.elements > HELD_LIMIT - printed) {
        return too_much_to_run(compilation, "elements of memory and shaped values", HELD_LIMIT);
    }
    return demand.steps > step_limit ? too_much_to_run(compilation, "steps", step_limit) : NULL;
}
