// The CUDA and WGSL targets. Each writes the launch plan, and then a function for each kernel.
#ifndef GPU_RENDER_H
#define GPU_RENDER_H

#include "grid.h"

// What a kernel's function and its line of the plan must agree on.
typedef struct {
    const char *name;
    Configuration configuration;
    ArrayList arrays;  // in the order of the parameters
    NodeList counters; // of repeats; they come after the arrays, and have their names already
    Block body;
} Launch;

// The line `// plan: launch ...`.
void gpu_plan_launch(Renderer *renderer, const Launch *launch);

// Writes the whole plan, and returns a Launch for each kernel. Adds the repeats' counters to
// `counters`, in the plan's order.
Launch *gpu_plan(Renderer *renderer, const Program *program, const Limits *limits,
                 NodeList *counters);

// The plan's arrays, in its order.
ArrayList gpu_plan_arrays(const Program *program);

// A kernel's statements and its closing brace. Its names start again from v0.
void gpu_render_body(Renderer *renderer, const Launch *launch);

// The body of a loop that is not rendered as a loop, and so is not indented.
void gpu_render_flat(Renderer *renderer, Block block);

// STATEMENT_IF, in either language.
RenderStatement gpu_if;

// ---- CUDA. Its expressions, loads, stores and ordinary loops are those of the `c` dialect.

Target cuda_target(const Dialect *c);

// The kernel's first line, up to its `{`. No two of its arrays overlap.
void cuda_open_kernel(Renderer *renderer, const Launch *launch);

// An AXIS_BLOCK or AXIS_LANE loop. The counter is the block's or the thread's place. Where the
// device's grid is too short for the turns, each block takes several, a grid apart.
RenderStatement cuda_grid_loop;

// ---- WGSL. It converts nothing by itself, and it refuses a constant expression that overflows,
// divides by zero, shifts by more than 31, or is not finite. Use renderer_helper as in C; the
// definition starts after `fn`.

Target wgsl_target(void);

// "bool", "i32" or "f32"; and the type of an array's element, which is "u32" for a bool.
const char *wgsl_type(Dtype dtype);
const char *wgsl_element_type(Dtype dtype);

// An expression of that type with exactly this value, or any NaN for a NaN. It needs no parentheses
// as an operand.
const char *wgsl_literal(Renderer *renderer, Dtype dtype, int32_t value);

// add, mul, max, xor and cmplt on i32 and bool, and div, mod and shl.
RenderExpression wgsl_integer_op;

// add, mul, max, cmplt, recip and sqrt on f32. These may take all values to be finite.
RenderExpression wgsl_float_op;

// `where`; a cast from any dtype to any other; and a bitcast.
RenderExpression wgsl_where, wgsl_cast, wgsl_bitcast;

// The first two each declare a name; give them the letter 'v'.
RenderStatement wgsl_let, wgsl_load, wgsl_store;

// Any loop, including those that cuda_grid_loop is for. Give counters the letter 'j', because the
// 33rd name with 'i' would hide the type i32.
RenderStatement wgsl_loop;

// The declaration of binding `number`, which is `array`.
void wgsl_binding(Renderer *renderer, int number, const Array *array);

// The entry point's attributes and its first line, up to its `{`. Its parameters are the built-in
// values that wgsl_loop uses.
void wgsl_open_kernel(Renderer *renderer, const Launch *launch);

#endif
