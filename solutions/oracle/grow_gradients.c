// Random gradients. The loss is grown from x for the purpose, so that x has a say in it.
#include "grow.h"

#include "week06.h"

static bool is_view(const Node *memory) {
    Op op = memory->op;
    return op == OP_INDEX || op == OP_SHRINK || op == OP_RESHAPE || op == OP_PERMUTE;
}

// x itself or, if it is a load, perhaps the view that it loads or what is under that.
static const Node *choose_variable(Scope *scope, const Node *x, bool keeps_shape) {
    if (x->op != OP_LOAD || random_chance(scope->random, 30)) {
        return x;
    }
    x = x->sources[0];
    while (!keeps_shape && is_view(x) && random_chance(scope->random, 50)) {
        x = x->sources[0];
    }
    return x;
}

// Weighting the elements keeps a misplaced gradient from being the same as the right one.
static const Node *grow_loss(Scope *scope, const Node *x) {
    Graph *graph = scope->graph;
    int count = random_between(scope->random, 1, 4);
    scope->grower->fuel += count;
    const Node *y = grow_steps(scope, x, count);
    y = y->type.dtype == DTYPE_F32 ? y : sketch_cast(graph, y, DTYPE_F32);
    const Node *weights = random_chance(scope->random, 50) ? y : grow_tensor(scope, 0);
    y = graph_binary(graph, OP_MUL, y, grow_fit(scope, weights, y->type));
    return y->type.shape.rank > 0 ? sketch_reduce(graph, y, OP_ADD, 0, y->type.shape.rank) : y;
}

const Node *grow_gradient(Scope *scope, const Node *x, bool keeps_shape) {
    // An earlier value may depend on x by way of a store, so the loss sees none of them.
    NodeList earlier = scope->values;
    scope->values = (NodeList){0};
    scope->losses++;
    const Node *variable = choose_variable(scope, x, keeps_shape);
    if (variable != x && random_chance(scope->random, 50)) {
        const Node *again = sketch_unary(scope->graph, OP_LOAD, grow_view(scope, variable));
        x = grow_either_way(scope, OP_MUL, x, grow_fit(scope, again, x->type));
    }
    const Node *loss = grow_loss(scope, grow_remember(scope, x));
    const Node *gradient = graph_binary(scope->graph, OP_GRADIENT, loss, variable);
    if (scope->losses == 1 && random_chance(scope->random, 15)) {
        loss = grow_loss(scope, gradient);
        gradient = graph_binary(scope->graph, OP_GRADIENT, loss, variable);
    }
    scope->losses--;

    // The forward pass is then shared between the gradient and whatever else uses it.
    for (int i = 0; i < scope->values.count; i++) {
        PUSH(scope->graph->arena, &earlier, scope->values.items[i]);
    }
    scope->values = earlier;
    return gradient;
}
