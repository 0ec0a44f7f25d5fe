// Writing literals, expressions and statements in WGSL. The contracts are in gpu_render.h.
#include "gpu_render.h"

#include <math.h>

#include "floats.h"
#include "survey.h"

// Exercise 8.8: a literal in WGSL.
const char *wgsl_literal(Renderer *renderer, Dtype dtype, int32_t value) {
    (void)renderer, (void)dtype, (void)value;
    TODO("8.8");
}

// Exercise 8.8: an op on integers in WGSL.
const char *wgsl_integer_op(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.8");
}

// Exercise 8.9: an op on floats in WGSL.
const char *wgsl_float_op(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.9");
}

// Exercise 8.9: a choice in WGSL.
const char *wgsl_where(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.9");
}

// Exercise 8.9: a cast in WGSL.
const char *wgsl_cast(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.9");
}

// Exercise 8.9: a bitcast in WGSL.
const char *wgsl_bitcast(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.9");
}

// Exercise 8.10: name a computed value.
void wgsl_let(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.10");
}

// Exercise 8.10: read an element.
void wgsl_load(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.10");
}

// Exercise 8.10: write an element.
void wgsl_store(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.10");
}

// Exercise 8.10: any loop.
void wgsl_loop(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.10");
}

// Exercise 8.10: declare an array of the plan.
void wgsl_binding(Renderer *renderer, int number, const Array *array) {
    (void)renderer, (void)number, (void)array;
    TODO("8.10");
}

// Exercise 8.10: an entry point's first lines.
void wgsl_open_kernel(Renderer *renderer, const Launch *launch) {
    (void)renderer, (void)launch;
    TODO("8.10");
}
