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

// `path` ends with the loss, and each node in it comes after its sources. Starts from 1.0 at the
// loss and goes through `path` backwards, and each node's sources from the left, passing gradients
// back to those that are in it. A node's gradient is its first contribution, plus the second, plus
// the third, and so on. Returns an array in the graph's arena, whose item i is the gradient of item
// i of `path`, or NULL if nothing arrives there.
const Node *const *gradient_sweep(Graph *graph, NodeList path);

// The gradients that a program asks for. Those of one loss share a sweep.
typedef struct {
    const Node *const *images; // by id: what each written node has become so far, or NULL
    NodeMap waiting;  // from a written loss to a NodeList of its gradients, until its sweep
    NodeMap formulas; // from a written gradient to what the sweep gave it
    int64_t effort;   // how many more steps the walks may take; it may go below 0
} Gradients;

Gradients gradient_find_all(const Graph *written, const Node *const *images);

// Checks `gradient loss x`, which was written as `node`, and sets *result to what it becomes.
const Verdict *gradient_expand(Graph *graph, Gradients *gradients, const Node *node,
                               const Node *loss, const Node *x, const Node **result);

#endif
