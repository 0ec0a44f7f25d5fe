// The C target. What it writes has no undefined behaviour, for any contents of the buffers.
// <stdbool.h> and <stdint.h> are always included; ask renderer_include for the rest.
#ifndef RENDER_C_H
#define RENDER_C_H

#include "backend.h"

Target c_target(void);

// "bool", "int32_t" or "float".
const char *c_type(Dtype dtype);

// A constant expression of that C type with exactly this value. It may use no header but
// those two: __builtin_inff() and __builtin_nanf("") spell infinity and NaN, and any NaN will do.
// It needs no parentheses as an operand.
const char *c_literal(Arena *arena, Dtype dtype, int32_t value);

// "{1, 2, 3}", broken into lines if it is long.
const char *c_initialiser(Arena *arena, const Array *array);

enum { CACHE_LINE = 64 };

// The call that gets memory for `array` from the heap.
const char *c_allocation(Renderer *renderer, const Array *array);

// clang 14 miscompiles `x < 0 ? -0.0f : x`, and whatever it can reduce to that: it takes the choice
// for a max in which the sign of zero does not matter. It is safe from a literal other than -0.0.
bool c_may_lose_sign(const Node *a, const Node *b);

// The same value, but not so that clang can tell: another file might change a global.
const char *c_disguise(Renderer *renderer, const char *operand);

// add, mul, max, xor and cmplt on i32 and bool, and div, mod and shl.
RenderExpression c_integer_op;

// add, mul, max, cmplt and recip on f32.
RenderExpression c_float_op;

// From any dtype to any other.
RenderExpression c_cast;

// STATEMENT_LET and STATEMENT_LOAD each declare a name; give them the letter 'v'.
RenderStatement c_let, c_load, c_store, c_copy, c_clear;

// The line `void kernel(float *restrict b0, ...) {`. With no parameters it is `kernel(void)`.
void c_open_kernel(Renderer *renderer, const Program *program);

#endif
