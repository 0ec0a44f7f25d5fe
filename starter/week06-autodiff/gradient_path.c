// Finding the path from a loss to x, and choosing each op's rule.
#include "body.h"
#include "gradient.h"
#include "made.h"
#include "types.h"
#include "week06.h"

static const Node *unchanged(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position;
    return g;
}

static const Node *by_fold(Graph *graph, const Node *node, int position, const Node *g) {
    Op op = node->attributes[KEY_OP];
    GradientRule *rule = op == OP_ADD   ? gradient_reduce_add
                         : op == OP_MAX ? gradient_reduce_max
                                        : gradient_reduce_mul;
    return rule(graph, node, position, g);
}

static GradientRule *const rules[OP_LIMIT] = {
    [OP_ADD] = unchanged,
    [OP_CAST] = unchanged,
    [OP_LOAD] = unchanged,
    [OP_STAGE] = unchanged,
    [OP_KEEP] = unchanged,
    [OP_MUL] = gradient_mul,
    [OP_RECIP] = gradient_recip,
    [OP_SQRT] = gradient_sqrt,
    [OP_EXP2] = gradient_exp2,
    [OP_LOG2] = gradient_log2,
    [OP_MAX] = gradient_max,
    [OP_WHERE] = gradient_where,
    [OP_EXPAND] = gradient_expand_axes,
    [OP_RESHAPE] = gradient_reshape,
    [OP_PERMUTE] = gradient_permute,
    [OP_SHRINK] = gradient_shrink,
    [OP_PAD] = gradient_pad,
    [OP_STACK] = gradient_stack,
    [OP_INDEX] = gradient_index,
    [OP_GATHER] = gradient_gather,
    [OP_REDUCE] = by_fold,
};

// An earlier gradient is its formula, so the loss and x that it keeps are not on any path.
static int sources_on_paths(const Node *node) {
    return node->op == OP_KEEP ? 1 : node->source_count;
}

const Node *gradient_pass_back(Graph *graph, const Node *node, int position, const Node *g) {
    bool passes = rules[node->op] && position < sources_on_paths(node) &&
                  node->sources[position]->type.dtype == DTYPE_F32;
    return passes ? rules[node->op](graph, node, position, g) : NULL;
}

typedef struct {
    const Node *node;
    int next_source;
} Visit;

enum { UNSEEN, UNRELATED, ON_PATH };

// A body runs afresh, so its nodes are not the caller's. Only its buffers are.
static int first_source_on_paths(const Node *node, const Node *x) {
    bool is_shared = x->type.kind == KIND_MEMORY && x->type.memory->op == OP_BUFFER;
    return is_shared ? 0 : node_first_input(node);
}

static bool is_on_path(const NodeMap *states, const Node *node, const Node *x) {
    bool found = node == x;
    for (int i = first_source_on_paths(node, x); !found && i < sources_on_paths(node); i++) {
        found = node_map_get_number(states, node->sources[i]) == ON_PATH;
    }
    return found;
}

// Depth first from the loss, sources from the left, each node listed when it is left. That order
// follows from the graph's shape alone, so it is the same however the program was laid out.
static NodeList find_path(Arena *arena, const Node *loss, const Node *x, int64_t *effort) {
    Arena temporary = {0};
    NodeList path = {0};
    NodeMap states = {0};
    LIST(Visit) stack = {0};
    PUSH(&temporary, &stack, ((Visit){loss, first_source_on_paths(loss, x)}));
    for (; stack.count > 0; --*effort) {
        Visit *top = &stack.items[stack.count - 1];
        const Node *node = top->node;
        // Nothing that is older than x can depend on it.
        if (node->id > x->id && top->next_source < sources_on_paths(node)) {
            const Node *source = node->sources[top->next_source++];
            if (node_map_get_number(&states, source) == UNSEEN) {
                PUSH(&temporary, &stack, ((Visit){source, first_source_on_paths(source, x)}));
            }
            continue;
        }
        stack.count--;
        bool found = is_on_path(&states, node, x);
        node_map_put_number(&temporary, &states, node, found ? ON_PATH : UNRELATED);
        if (found) {
            PUSH(arena, &path, node);
        }
    }
    arena_free(&temporary);
    return path;
}

static const Verdict *check_path(Graph *graph, const Node *gradient, NodeList path) {
    for (int i = 1; i < path.count; i++) {
        Op op = path.items[i]->op;
        if (op == OP_STORE || op == OP_AFTER || op == OP_END || op == OP_CALL) {
            return REJECT(graph, gradient, "a gradient cannot pass through the %s on line %d",
                          graph_op_name(graph, path.items[i]), path.items[i]->place.line);
        }
    }
    return NULL;
}

const Verdict *gradient_expand(Graph *graph, const Node *node, const Node *loss, const Node *x,
                               int64_t *effort, const Node **result) {
    const Verdict *verdict = types_require(graph, node, loss, DTYPE_F32, "its loss");
    if (!verdict && x->type.dtype != DTYPE_F32) {
        verdict = REJECT(graph, node, "a gradient is taken with respect to f32, not %s",
                         graph_type_name(graph, x));
    }
    if (verdict) {
        return verdict;
    }
    NodeList path = find_path(graph->arena, loss, x, effort);
    verdict = check_path(graph, node, path);
    if (verdict) {
        return verdict;
    }
    const Node *formula = path.count > 0 ? gradient_sweep(graph, path) : NULL;
    formula = formula ? formula : made_filled(graph, 0, x);
    if (!formula->fault && !type_matches(formula->type, x->type)) {
        fail("the gradient rules gave %s for %s", graph_type_name(graph, formula),
             graph_type_name(graph, x));
    }
    const Node *sources[] = {formula, loss, x};
    *result = graph_add(graph, &(Node){.op = OP_KEEP, .source_count = 3, .sources = sources});
    return (*result)->fault;
}
