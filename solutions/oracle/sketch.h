// Shorthand for making and editing the nodes of test programs. What comes out may be invalid:
// example.h finds out.
#ifndef SKETCH_H
#define SKETCH_H

#include "graph.h"

const Node *sketch_node(Graph *graph, Op op, int count, const Node *const *sources);

// SKETCH(graph, OP_WHERE, condition, x, y)
#define SKETCH(graph, op, ...)                                                                     \
    sketch_node(graph, op, COUNT_OF(((const Node *[]){__VA_ARGS__})), (const Node *[]){__VA_ARGS__})

// `x` and an i32 literal.
const Node *sketch_with_int(Graph *graph, Op op, const Node *x, int64_t y);

const Node *sketch_unary(Graph *graph, Op op, const Node *x);

// `[a b ...]` or `[]`: of nodes, and of i32 literals.
const Node *sketch_list(Graph *graph, int count, const Node *const *items);
const Node *sketch_numbers(Graph *graph, int count, const int32_t *numbers);

// A shape operand, which is bare for rank 1, and an expand or a reshape that has one.
const Node *sketch_shape(Graph *graph, Shape shape);
const Node *sketch_shaped(Graph *graph, Op op, const Node *x, Shape shape);

const Node *sketch_permute(Graph *graph, const Node *x, const int32_t *order);
const Node *sketch_reduce(Graph *graph, const Node *x, Op fold, int outer, int pop);

// An i32 as an f32, or an f32 as an i32.
const Node *sketch_bitcast(Graph *graph, const Node *x);

const Node *sketch_cast(Graph *graph, const Node *x, Dtype dtype);
const Node *sketch_range(Graph *graph, int32_t slot, int32_t turns);

// NULL `limits` means none.
const Node *sketch_param(Graph *graph, int32_t slot, Dtype dtype, const Interval *limits);

// Literals of `type`, in nested stacks. NULL `elements` means zeros.
const Node *sketch_constant(Graph *graph, Type type, const int32_t *elements);

// A buffer or alloc. NULL `data` means none.
const Node *sketch_memory(Graph *graph, Op op, Type type, int32_t slot, const int32_t *data);

// `x` after those of `waits` that are effects or ranges, which may be none. NULLs are passed over.
const Node *sketch_after(Graph *graph, const Node *x, int count, const Node *const *waits);

// Whether `root` reaches `node` within its own body.
bool sketch_reaches(const Node *root, const Node *node);

// `root` with `new` wherever it had `old`. An effect or range may give way to a value: then
// whatever waited for it stops waiting, and a loop with nothing left to repeat disappears.
const Node *sketch_replace(Graph *graph, const Node *root, const Node *old, const Node *new);

// `root` with new contents, which may be NULL, for each of its buffers in slot order.
const Node *sketch_with_data(Graph *graph, const Node *root, const int32_t *const *data);

// The body of a valid call, with its arguments in place of its params.
const Node *sketch_inline(Graph *graph, const Node *call);

// `node` with `source` at `position`, or without that source if it is NULL.
const Node *sketch_with_source(Graph *graph, const Node *node, int position, const Node *source);

#endif
