// Choosing each op's rule, and finding the path from a loss to the nodes whose gradients are
// wanted.
#include "gradient.h"
#include "made.h"
#include "types.h"
#include "week06.h"

// Gradients of many losses may each walk much of the graph, so there is a limit to them together.
enum { EFFORT = 1 << 26 };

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

Gradients gradient_find_all(const Graph *written, const Node *const *images) {
    Gradients gradients = {images, .effort = EFFORT};
    for (int id = 0; id < written->nodes.count; id++) {
        const Node *node = written->nodes.items[id];
        if (node->op == OP_GRADIENT && node->source_count == 2) {
            NodeList *list = (NodeList *)node_map_get(&gradients.waiting, node->sources[0]);
            list = list ? list : NEW(written->arena, NodeList, 1);
            PUSH(written->arena, list, node);
            node_map_put(written->arena, &gradients.waiting, node->sources[0], list);
        }
    }
    return gradients;
}

// A walk from one loss down to the x of each of several gradients.
typedef struct {
    Arena arena; // for all that is needed only during the walk
    bool enters_bodies;
    NodeMap wanted; // from an x to its gradient, as written
    int oldest;     // the least id of an x: nothing that is older can depend on any
    NodeMap seen;
    NodeMap serves; // from a node of the path to one of the gradients that it is there for
    NodeList path;
} Walk;

// A body runs afresh, so its nodes are not the caller's. Only its buffers are.
static bool is_shared_with_bodies(const Node *x) {
    return x->type.kind == KIND_MEMORY && x->type.memory->op == OP_BUFFER;
}

static int first_source_on_paths(const Walk *walk, const Node *node) {
    return walk->enters_bodies ? 0 : node_first_input(node);
}

// Adds `node`, whose sources have been walked, to the path if it belongs there.
static const Verdict *leave(Graph *graph, Walk *walk, const Node *node) {
    const Node *gradient = NULL;
    for (int i = first_source_on_paths(walk, node); !gradient && i < sources_on_paths(node); i++) {
        gradient = node_map_get(&walk->serves, node->sources[i]);
    }
    Op op = node->op;
    if (gradient && (op == OP_STORE || op == OP_AFTER || op == OP_END || op == OP_CALL)) {
        return REJECT(graph, gradient, "a gradient cannot pass through the %s on line %d",
                      graph_op_name(graph, node), node->place.line);
    }
    gradient = gradient ? gradient : node_map_get(&walk->wanted, node);
    if (gradient) {
        node_map_put(&walk->arena, &walk->serves, node, gradient);
        PUSH(&walk->arena, &walk->path, node);
    }
    node_map_put(&walk->arena, &walk->seen, node, node);
    return NULL;
}

typedef struct {
    const Node *node;
    int next_source;
} Visit;

// Depth first from the loss, sources from the left, each node listed when it is left. That order
// follows from the graph's shape alone, so it is the same however the program was laid out. Nor do
// the other gradients change it: a node that is not on x's own path has nothing of that path below.
static const Verdict *find_path(Graph *graph, Walk *walk, const Node *loss, int64_t *effort) {
    LIST(Visit) stack = {0};
    PUSH(&walk->arena, &stack, ((Visit){loss, first_source_on_paths(walk, loss)}));
    const Verdict *verdict = NULL;
    for (; !verdict && stack.count > 0; --*effort) {
        Visit *top = &stack.items[stack.count - 1];
        if (top->node->id <= walk->oldest || top->next_source == sources_on_paths(top->node)) {
            verdict = leave(graph, walk, top->node);
            stack.count--;
            continue;
        }
        const Node *source = top->node->sources[top->next_source++];
        if (!node_map_get(&walk->seen, source)) {
            PUSH(&walk->arena, &stack, ((Visit){source, first_source_on_paths(walk, source)}));
        }
    }
    return verdict;
}

// Finds the formulas of those of `list` whose x is, or is not, shared with bodies.
static const Verdict *sweep_for(Graph *graph, Gradients *gradients, NodeList list, const Node *loss,
                                bool are_shared) {
    Walk walk = {.enters_bodies = are_shared, .oldest = loss->id};
    for (int i = 0; i < list.count; i++) {
        // An x with no image yet was written after the loss, which therefore does not reach it.
        const Node *x = gradients->images[list.items[i]->sources[1]->id];
        if (x && x->type.dtype == DTYPE_F32 && is_shared_with_bodies(x) == are_shared) {
            node_map_put(&walk.arena, &walk.wanted, x, list.items[i]);
            walk.oldest = x->id < walk.oldest ? x->id : walk.oldest;
        }
    }
    const Verdict *verdict = find_path(graph, &walk, loss, &gradients->effort);
    const Node *const *formulas =
        !verdict && walk.path.count > 0 ? gradient_sweep(graph, walk.path) : NULL;
    for (int i = 0; formulas && i < walk.path.count; i++) {
        const Node *gradient = node_map_get(&walk.wanted, walk.path.items[i]);
        if (gradient) {
            node_map_put(graph->arena, &gradients->formulas, gradient, formulas[i]);
        }
    }
    arena_free(&walk.arena);
    return verdict;
}

const Verdict *gradient_expand(Graph *graph, Gradients *gradients, const Node *node,
                               const Node *loss, const Node *x, const Node **result) {
    const Verdict *verdict = types_require(graph, node, loss, DTYPE_F32, "its loss");
    if (!verdict && x->type.dtype != DTYPE_F32) {
        verdict = REJECT(graph, node, "a gradient is taken with respect to f32, not %s",
                         graph_type_name(graph, x));
    }
    const NodeList *waiting = node_map_get(&gradients->waiting, node->sources[0]);
    if (!verdict && waiting) {
        node_map_put(graph->arena, &gradients->waiting, node->sources[0], NULL);
        verdict = sweep_for(graph, gradients, *waiting, loss, true);
        verdict = verdict ? verdict : sweep_for(graph, gradients, *waiting, loss, false);
    }
    if (verdict) {
        return verdict;
    }
    const Node *formula = node_map_get(&gradients->formulas, node);
    formula = formula ? formula : made_filled(graph, 0, x);
    if (!formula->fault && !type_matches(formula->type, x->type)) {
        fail("the gradient rules gave %s for %s", graph_type_name(graph, formula),
             graph_type_name(graph, x));
    }
    const Node *sources[] = {formula, loss, x};
    *result = graph_add(graph, &(Node){.op = OP_KEEP, .source_count = 3, .sources = sources});
    return (*result)->fault;
}
