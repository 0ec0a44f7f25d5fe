// Writing literals, expressions and statements in C. The contracts are in render_c.h, and the tools
// in render.h.
#include "render_c.h"

#include <inttypes.h>
#include <math.h>

#include "floats.h"
#include "week02.h"

// Exercise 2.8: a literal in C.
const char *c_literal(Arena *arena, Dtype dtype, int32_t value) {
    (void)arena, (void)dtype, (void)value;
    TODO("2.8");
}

// Exercise 2.9: an op on integers in C.
const char *c_integer_op(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("2.9");
}

// Exercise 2.10: an op on floats in C.
const char *c_float_op(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("2.10");
}

// Exercise 2.10: a cast in C.
const char *c_cast(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("2.10");
}

// Exercise 2.11: name a computed value.
void c_let(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("2.11");
}

// Exercise 2.11: read an element.
void c_load(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("2.11");
}

// Exercise 2.11: write an element.
void c_store(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("2.11");
}

// Exercise 2.11: copy elements.
void c_copy(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("2.11");
}

// Exercise 2.11: zero elements.
void c_clear(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("2.11");
}

// Exercise 2.11: the kernel's first line.
void c_open_kernel(Renderer *renderer, const Program *program) {
    (void)renderer, (void)program;
    TODO("2.11");
}
