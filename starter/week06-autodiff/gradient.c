// The backward sweep and each op's rule. The contracts are in gradient.h, the tools in made.h, and
// the formulas in the language reference.
#include "gradient.h"

#include "made.h"
#include "shapes.h"
#include "week06.h"

// Exercise 6.5: sweep back from the loss.
const Node *const *gradient_sweep(Graph *graph, NodeList path) {
    (void)graph, (void)path;
    TODO("6.5");
}

// Exercise 6.5: through a product.
const Node *gradient_mul(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.5");
}

// Exercise 6.6: through 1 / x.
const Node *gradient_recip(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.6");
}

// Exercise 6.6: through a square root.
const Node *gradient_sqrt(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.6");
}

// Exercise 6.6: through exp2.
const Node *gradient_exp2(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.6");
}

// Exercise 6.6: through log2.
const Node *gradient_log2(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.6");
}

// Exercise 6.6: through the larger of two.
const Node *gradient_max(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.6");
}

// Exercise 6.6: through a choice.
const Node *gradient_where(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.6");
}

// Exercise 6.7: through an expand.
const Node *gradient_expand_axes(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.7");
}

// Exercise 6.7: through a reshape.
const Node *gradient_reshape(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.7");
}

// Exercise 6.7: through a permute.
const Node *gradient_permute(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.7");
}

// Exercise 6.7: through a shrink.
const Node *gradient_shrink(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.7");
}

// Exercise 6.7: through a pad.
const Node *gradient_pad(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.7");
}

// Exercise 6.8: through a stack.
const Node *gradient_stack(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.8");
}

// Exercise 6.8: through an index.
const Node *gradient_index(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.8");
}

// Exercise 6.8: through a gather.
const Node *gradient_gather(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.8");
}

// Exercise 6.9: through a sum.
const Node *gradient_reduce_add(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.9");
}

// Exercise 6.9: through a maximum.
const Node *gradient_reduce_max(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.9");
}

// Exercise 6.9: through a product of many.
const Node *gradient_reduce_mul(Graph *graph, const Node *node, int position, const Node *g) {
    (void)graph, (void)node, (void)position, (void)g;
    TODO("6.9");
}
