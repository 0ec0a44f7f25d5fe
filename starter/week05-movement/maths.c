// sqrt, bitcast, exp2 and log2. The contracts and some tools are in maths.h.
#include "maths.h"

#include <math.h>

#include "types.h"
#include "week05.h"

// Exercise 5.10: the types of the four.
const Verdict *maths_infer(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("5.10");
}

// Exercise 5.10: a square root in C.
const char *c_sqrt(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("5.10");
}

// Exercise 5.10: a bitcast in C.
const char *c_bitcast(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("5.10");
}

// Exercise 5.11: Horner's rule.
const Node *maths_polynomial(Graph *graph, const Node *x, const float *c, int count) {
    (void)graph, (void)x, (void)c, (void)count;
    TODO("5.11");
}

// Exercise 5.11: two to the power x.
const Node *maths_exp2(Graph *graph, const Node *x) {
    (void)graph, (void)x;
    TODO("5.11");
}

// Exercise 5.11: the logarithm to base two.
const Node *maths_log2(Graph *graph, const Node *x) {
    (void)graph, (void)x;
    TODO("5.11");
}
