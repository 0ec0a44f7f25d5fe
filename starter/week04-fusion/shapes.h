// The typing rules of values with a shape. Each is an Infer, as in types.h.
#ifndef SHAPES_H
#define SHAPES_H

#include "body.h"
#include "language.h"

// The extents of `front`, then those of `back`.
Shape shapes_join(Arena *arena, Shape front, Shape back);

// The `count` axes of `shape` from `first` on.
Shape shapes_slice(Shape shape, int first, int count);

bool shapes_equal(Shape a, Shape b);

// Reads a shape operand of `node` into *shape, or rejects the node.
const Verdict *shapes_read(Graph *graph, const Node *node, const Node *operand, Shape *shape);

// An ALU op on values of one shape. The dtypes follow `scalar_rule`, an earlier week's Infer that
// takes only scalars. A wrong shape is rejected with the op's name and both types.
const Verdict *shapes_infer_elementwise(Graph *graph, const Node *node, Type *type,
                                        Infer *scalar_rule);

// The same, or just `scalar_rule` if no source has a shape.
const Verdict *shapes_infer_alu(Graph *graph, const Node *node, Type *type, Infer *scalar_rule);

Infer shapes_infer_expand, shapes_infer_stage;

// It keeps the first KEY_OUTER axes, folds the next KEY_POP, and keeps the rest.
Infer shapes_infer_reduce;

// Whether a shrink is written in week 2's form: memory, a bare offset and a bare size.
bool shapes_is_window(const Node *shrink);

// The axes that a valid reduce folds.
Shape shapes_folded(const Node *reduce);

// The pass that refuses values too large to compile, and the back end's `work`.
const Verdict *shapes_check_sizes(Compilation *compilation);
const int64_t *shapes_work(Graph *graph, const Body *body);

#endif
