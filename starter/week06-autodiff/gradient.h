// Reverse-mode differentiation. A gradient is only more graph: each op has a rule that turns the
// gradient of its result into that of a source, and a sweep from the loss back to x applies them.
// The language reference fixes every formula and the order of every sum, since both change bits.
// Build all of it with made.h.
#ifndef GRADIENT_H
#define GRADIENT_H

#include "graph.h"

// What `node` passes to its f32 source at `position`, given `g`, the gradient of its own result.
// The answer is a value with that source's shape.
typedef const Node *GradientRule(Graph *graph, const Node *node, int position, const Node *g);

GradientRule gradient_mul, gradient_recip, gradient_sqrt, gradient_exp2, gradient_log2;
GradientRule gradient_max, gradient_where;
GradientRule gradient_expand_axes, gradient_reshape, gradient_permute, gradient_shrink,
    gradient_pad;
GradientRule gradient_stack, gradient_index, gradient_gather;
GradientRule gradient_reduce_add, gradient_reduce_max, gradient_reduce_mul;

// Applies the rule for `node`'s op. NULL if nothing passes that way, as to an integer.
const Node *gradient_pass_back(Graph *graph, const Node *node, int position, const Node *g);

// `path` is x, then the nodes that depend on x and that the loss depends on, ending with the loss;
// a node comes after its sources. Starts from 1.0 at the loss and goes through `path` backwards,
// and each node's sources from the left. A node's gradient is its first contribution, plus the
// second, plus the third, and so on. Returns x's, or NULL if nothing arrives.
const Node *gradient_sweep(Graph *graph, NodeList path);

// How many nodes all of a program's gradients may look at together.
enum { GRADIENT_EFFORT = 1 << 26 };

// Checks `gradient loss x`, which was written as `node`, and sets *result to what it becomes. The
// nodes that it looks at are taken off *effort.
const Verdict *gradient_expand(Graph *graph, const Node *node, const Node *loss, const Node *x,
                               int64_t *effort, const Node **result);

#endif
