// The backward sweep and each op's rule. The contracts are in gradient.h, the tools in made.h, and
// the formulas in the language reference.
#include "gradient.h"

#include "made.h"
#include "shapes.h"
#include "week06.h"

// Exercise 6.5: sweep back from the loss.
const Node *const *gradient_sweep(Graph *graph, NodeList path) {
    Arena temporary = {0};
    NodeMap places = {0}; // in the path, plus 1
    for (int i = 0; i < path.count; i++) {
        node_map_put_number(&temporary, &places, path.items[i], i + 1);
    }
    const Node **sums = NEW(graph->arena, const Node *, path.count);
    sums[path.count - 1] = made_filled(graph, 1, path.items[path.count - 1]);
    for (int i = path.count - 1; i > 0; i--) {
        const Node *node = path.items[i];
        for (int position = 0; sums[i] && position < node->source_count; position++) {
            int64_t source = node_map_get_number(&places, node->sources[position]) - 1;
            const Node *part =
                source >= 0 ? gradient_pass_back(graph, node, position, sums[i]) : NULL;
            if (part) {
                sums[source] = sums[source] ? made_binary(graph, OP_ADD, sums[source], part) : part;
            }
        }
    }
    arena_free(&temporary);
    return sums;
}

static const Node *times(Graph *graph, const Node *x, const Node *y) {
    return made_binary(graph, OP_MUL, x, y);
}

static const Node *scaled(Graph *graph, const Node *x, float factor) {
    return times(graph, x, made_filled(graph, factor, x));
}

// Exercise 6.5: through a product.
const Node *gradient_mul(Graph *graph, const Node *node, int position, const Node *g) {
    return times(graph, g, node->sources[1 - position]);
}

// Exercise 6.6: through 1 / x.
const Node *gradient_recip(Graph *graph, const Node *node, int position, const Node *g) {
    (void)position;
    return times(graph, g, scaled(graph, times(graph, node, node), -1));
}

// Exercise 6.6: through a square root.
const Node *gradient_sqrt(Graph *graph, const Node *node, int position, const Node *g) {
    (void)position;
    return times(graph, g, scaled(graph, made_unary(graph, OP_RECIP, node), 0.5f));
}

// Exercise 6.6: through exp2.
const Node *gradient_exp2(Graph *graph, const Node *node, int position, const Node *g) {
    (void)position;
    return times(graph, g, scaled(graph, node, 0.6931472f));
}

// Exercise 6.6: through log2.
const Node *gradient_log2(Graph *graph, const Node *node, int position, const Node *g) {
    return times(graph, g,
                 scaled(graph, made_unary(graph, OP_RECIP, node->sources[position]), 1.442695f));
}

// Exercise 6.6: through the larger of two.
const Node *gradient_max(Graph *graph, const Node *node, int position, const Node *g) {
    const Node *own = node->sources[position], *other = node->sources[1 - position];
    const Node *unless_smaller = made_if_less(graph, other, own, g, scaled(graph, g, 0.5f));
    return made_if_less(graph, own, other, made_filled(graph, 0, g), unless_smaller);
}

// Exercise 6.6: through a choice.
const Node *gradient_where(Graph *graph, const Node *node, int position, const Node *g) {
    const Node *zeros = made_filled(graph, 0, g);
    return made_where(graph, node->sources[0], position == 1 ? g : zeros,
                      position == 1 ? zeros : g);
}

// Exercise 6.7: through an expand.
const Node *gradient_expand_axes(Graph *graph, const Node *node, int position, const Node *g) {
    int added = node->type.shape.rank - node->sources[position]->type.shape.rank;
    return made_reduce(graph, g, OP_ADD, 0, added);
}

// Exercise 6.7: through a reshape.
const Node *gradient_reshape(Graph *graph, const Node *node, int position, const Node *g) {
    return made_reshape(graph, g, node->sources[position]->type.shape);
}

// Exercise 6.7: through a permute.
const Node *gradient_permute(Graph *graph, const Node *node, int position, const Node *g) {
    (void)position;
    const Node *order = node->sources[1];
    int32_t *inverse = NEW(graph->arena, int32_t, order->source_count);
    for (int k = 0; k < order->source_count; k++) {
        inverse[node_value(order->sources[k])] = k;
    }
    return made_permute(graph, g, inverse);
}

// Exercise 6.7: through a shrink.
const Node *gradient_shrink(Graph *graph, const Node *node, int position, const Node *g) {
    return made_window(graph, OP_PAD, g, node->sources[1], node->sources[position]->type.shape);
}

// Exercise 6.7: through a pad.
const Node *gradient_pad(Graph *graph, const Node *node, int position, const Node *g) {
    return made_window(graph, OP_SHRINK, g, node->sources[1], node->sources[position]->type.shape);
}

// Exercise 6.8: through a stack.
const Node *gradient_stack(Graph *graph, const Node *node, int position, const Node *g) {
    (void)node;
    return made_binary(graph, OP_INDEX, g, made_int(graph, position));
}

// Exercise 6.8: through an index.
const Node *gradient_index(Graph *graph, const Node *node, int position, const Node *g) {
    Shape whole = node->sources[position]->type.shape;
    int32_t *extents = NEW(graph->arena, int32_t, whole.rank);
    const Node **offsets = NEW(graph->arena, const Node *, whole.rank);
    for (int axis = 0; axis < whole.rank; axis++) {
        bool is_indexed = axis + 1 < node->source_count;
        extents[axis] = is_indexed ? 1 : whole.extents[axis];
        offsets[axis] = is_indexed ? node->sources[axis + 1] : made_int(graph, 0);
    }
    const Node *part = made_reshape(graph, g, (Shape){whole.rank, extents});
    return made_window(graph, OP_PAD, part, made_list(graph, offsets, whole.rank), whole);
}

// Exercise 6.8: through a gather.
const Node *gradient_gather(Graph *graph, const Node *node, int position, const Node *g) {
    // Each of these has the shape [indices..., rows, rest...].
    Shape table = node->sources[position]->type.shape, picks = node->sources[1]->type.shape;
    const Node *picked = made_insert_axes(graph, node->sources[1], picks.rank, table);
    const Node *numbers = made_unary(graph, OP_ARANGE, made_int(graph, table.extents[0]));
    const Node *row =
        made_expand(graph, made_insert_axes(graph, numbers, 1, shape_drop(table, 1)), picks);
    const Node *spread = made_insert_axes(graph, g, picks.rank, shapes_slice(table, 0, 1));
    const Node *zeros = made_filled(graph, 0, spread);
    const Node *parts =
        made_if_less(graph, picked, row, zeros, made_if_less(graph, row, picked, zeros, spread));
    return made_reduce(graph, parts, OP_ADD, 0, picks.rank);
}

// From the shape of a reduce's result back to that of its source.
static const Node *unfold(Graph *graph, const Node *reduce, const Node *x) {
    return made_insert_axes(graph, x, reduce->attributes[KEY_OUTER], shapes_folded(reduce));
}

static const Node *fold_like(Graph *graph, const Node *reduce, Op op, const Node *x) {
    return made_reduce(graph, x, op, reduce->attributes[KEY_OUTER], reduce->attributes[KEY_POP]);
}

// Exercise 6.9: through a sum.
const Node *gradient_reduce_add(Graph *graph, const Node *node, int position, const Node *g) {
    (void)position;
    return unfold(graph, node, g);
}

// Exercise 6.9: through a maximum.
const Node *gradient_reduce_max(Graph *graph, const Node *node, int position, const Node *g) {
    const Node *x = node->sources[position], *zeros = made_filled(graph, 0, x);
    const Node *loses = made_binary(graph, OP_CMPLT, x, unfold(graph, node, node));
    const Node *ties =
        fold_like(graph, node, OP_ADD, made_where(graph, loses, zeros, made_filled(graph, 1, x)));
    const Node *share = times(graph, g, made_unary(graph, OP_RECIP, ties));
    return made_where(graph, loses, zeros, unfold(graph, node, share));
}

// Exercise 6.9: through a product of many.
const Node *gradient_reduce_mul(Graph *graph, const Node *node, int position, const Node *g) {
    // An element's gradient is the product of the others. Dividing gives that, unless it is zero.
    const Node *x = node->sources[position];
    const Node *zeros = made_filled(graph, 0, x), *ones = made_filled(graph, 1, x);
    const Node *is_nonzero =
        made(graph, (Node){OP_CAST, 1, &x, .attributes = {[KEY_DTYPE] = DTYPE_BOOL}});
    const Node *safe = made_where(graph, is_nonzero, x, ones);
    const Node *zero_count =
        fold_like(graph, node, OP_ADD, made_where(graph, is_nonzero, zeros, ones));
    const Node *at_a_zero =
        made_if_less(graph, zero_count, made_filled(graph, 2, node),
                     fold_like(graph, node, OP_MUL, safe), made_filled(graph, 0, node));
    const Node *elsewhere =
        times(graph, unfold(graph, node, node), made_unary(graph, OP_RECIP, safe));
    return times(graph, unfold(graph, node, g),
                 made_where(graph, is_nonzero, elsewhere, unfold(graph, node, at_a_zero)));
}
