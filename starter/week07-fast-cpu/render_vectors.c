// The ALU ops on vectors, in C. The contracts and the tools are in render_vectors.h.
#include "render_vectors.h"

#include "week07.h"

// Exercise 7.5: an op on vectors of integers.
const char *c_vector_integer_op(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("7.5");
}

// Exercise 7.5: an op on vectors of floats.
const char *c_vector_float_op(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("7.5");
}

// Exercise 7.5: a cast of a vector.
const char *c_vector_cast(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("7.5");
}
