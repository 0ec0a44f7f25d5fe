// The movement ops. None of them moves anything: each is a rule that turns the indices of its
// result into indices of its source.
#ifndef MOVEMENT_H
#define MOVEMENT_H

#include "tensor.h"

// Rejects `node` unless its first source is a value or memory.
const Verdict *movement_require_elements(Graph *graph, const Node *node);

// Rejects a shrink or pad unless it has an i32 offset for each axis of its first source: a list of
// scalars, or for rank 1 a bare one.
const Verdict *movement_require_offsets(Graph *graph, const Node *node);

// The offset of a shrink or pad for one axis: as written, and as a lowered expression.
const Node *movement_offset(const Node *node, int axis);
const Node *movement_lowered_offset(Fusion *fusion, Tensor *tensor, int axis);

// Room for the indices of a `shape`.
const Node **movement_new_indices(Fusion *fusion, Shape shape);

// The typing rules. Reshape, permute and shrink keep their source's kind, so on memory they give a
// view. A permute's order is a list that holds each axis once, as a literal.
Infer movement_infer_reshape, movement_infer_permute, movement_infer_shrink, movement_infer_pad;
Infer movement_infer_arange, movement_infer_gather;

// For shrink and pad: on every axis, the offset's bounds must keep the smaller inside the larger.
const Verdict *movement_prove_offsets(Graph *graph, const Node *node);

// Every index of a gather must lie inside its first source's first axis.
const Verdict *movement_prove_gather(Graph *graph, const Node *node);

Interval movement_bounds_pad(const Node *node);
Interval movement_bounds_arange(const Node *node);

// TensorRule functions; see tensor.h.
Indices locate_permute(Fusion *fusion, Tensor *tensor, Indices indices);
Indices locate_shrink(Fusion *fusion, Tensor *tensor, Indices indices);

// Treats each smallest run of axes that holds as many elements on both sides on its own. Where such
// a run has 2^31 elements or more, its arithmetic would wrap, so it uses wide_index. A smaller run
// must not, since the rules cannot simplify that op.
Indices locate_reshape(Fusion *fusion, Tensor *tensor, Indices indices);

// It never asks its source for an element outside the source.
const Node *element_pad(Fusion *fusion, Tensor *tensor, Indices indices);

const Node *element_arange(Fusion *fusion, Tensor *tensor, Indices indices);
const Node *element_gather(Fusion *fusion, Tensor *tensor, Indices indices);

#endif
