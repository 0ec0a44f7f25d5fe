// Writing literals, expressions and statements in WGSL. The contracts are in gpu_render.h.
#include "gpu_render.h"

#include <math.h>

#include "floats.h"
#include "survey.h"

// Exercise 8.11: a literal in WGSL.
const char *wgsl_literal(Renderer *renderer, Dtype dtype, int32_t value) {
    (void)renderer, (void)dtype, (void)value;
    TODO("8.11");
}

// Exercise 8.11: an op on integers in WGSL.
const char *wgsl_integer_op(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.11");
}

// Exercise 8.12: an op on floats in WGSL.
const char *wgsl_float_op(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.12");
}

// Exercise 8.12: a choice in WGSL.
const char *wgsl_where(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.12");
}

// Exercise 8.12: a cast in WGSL.
const char *wgsl_cast(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.12");
}

// Exercise 8.12: a bitcast in WGSL.
const char *wgsl_bitcast(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)renderer, (void)node, (void)operands;
    TODO("8.12");
}

// Exercise 8.13: name a computed value.
void wgsl_let(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.13");
}

// Exercise 8.13: read an element.
void wgsl_load(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.13");
}

// Exercise 8.13: write an element.
void wgsl_store(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.13");
}

// Exercise 8.13: any loop.
void wgsl_loop(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.13");
}

// Exercise 8.13: declare an array of the plan.
void wgsl_binding(Renderer *renderer, int number, const Array *array) {
    (void)renderer, (void)number, (void)array;
    TODO("8.13");
}

// Exercise 8.13: an entry point's first lines.
void wgsl_open_kernel(Renderer *renderer, const Launch *launch) {
    (void)renderer, (void)launch;
    TODO("8.13");
}
