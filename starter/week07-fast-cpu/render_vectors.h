// Vectors in C, by the vector extension that clang and gcc share: `f32x16 z = x + y;`. The type
// f32xN holds floats, i32xN holds integers, and u32xN is for arithmetic that must wrap. A bool is
// an i32 lane with all of its bits set or none, which is what comparing two vectors gives. A cast
// from one vector type to another keeps the bits.
#ifndef RENDER_VECTORS_H
#define RENDER_VECTORS_H

#include "render_c.h"

// Adds vectors, private arrays and threads to C's dialect.
void c_add_vectors(Arena *arena, Dialect *dialect);
void c_add_vector_statements(Dialect *dialect);

// 4, 8 or 16.
int c_vector_lanes(const Node *vector);

// The names of the three types of one width. Asking puts their definitions above the code.
typedef struct {
    const char *floats, *ints, *wrapping;
} VectorTypes;

VectorTypes c_vector_types(Renderer *renderer, const Node *vector);

// The one of them that `vector` has.
const char *c_vector_type(Renderer *renderer, const Node *vector);

// A vector of that type that starts with these scalars, and has zeros after them.
const char *c_vector_of_lanes(Renderer *renderer, const Node *vector, const char *const *scalars,
                              int count);

// The numbers from 0, each between the two strings.
const char *const *c_numbered(Renderer *renderer, const char *before, const char *after, int count);

// `mask ? x : y` in each lane, for x and y of the type of `vector`. It needs no parentheses, and
// nor do the three that are passed in.
const char *c_vector_choose(Renderer *renderer, const Node *vector, const char *mask, const char *x,
                            const char *y);

// The literal that is in every lane of `vector`, or NULL.
const Node *c_vector_literal(const Node *vector);

// Each of the three below returns a C expression for `node`, which need not be in parentheses. It
// gives in each lane what UIR gives for scalars. The operands are the names of vectors.

// add, mul, max, xor and cmplt on vectors of i32 and bool; shl; and div and mod by a literal that
// is a power of two. Bounds say nothing of dead lanes, so no lane may overflow, whatever it holds.
RenderExpression c_vector_integer_op;

// add, mul, max, cmplt and recip on vectors of f32.
RenderExpression c_vector_float_op;

// Any cast but f32 to i32, even to the same dtype. __builtin_convertvector(x, TYPE) converts each
// lane's value.
RenderExpression c_vector_cast;

#endif
