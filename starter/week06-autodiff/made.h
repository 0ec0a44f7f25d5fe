// Nodes that sugar and the gradient rules make. `gradient loss x` means the x that was written, but
// hash-consing would make a rule's 0.5 the same node as the program's. So made nodes carry a mark.
// They are shared with each other as usual, and never with a written node.
#ifndef MADE_H
#define MADE_H

#include "graph.h"

// graph_add, with the mark.
const Node *made(Graph *graph, Node draft);

const Node *made_unary(Graph *graph, Op op, const Node *x);
const Node *made_binary(Graph *graph, Op op, const Node *x, const Node *y);
const Node *made_where(Graph *graph, const Node *condition, const Node *x, const Node *y);
const Node *made_int(Graph *graph, int32_t value);

// `[a b ...]`, or `[]`: of nodes, and of numbers.
const Node *made_list(Graph *graph, const Node *const *nodes, int count);
const Node *made_numbers(Graph *graph, const int32_t *numbers, int count);

// `x < y ? then : otherwise`.
const Node *made_if_less(Graph *graph, const Node *x, const Node *y, const Node *then,
                         const Node *otherwise);

// An f32 literal, expanded to the shape of `like`.
const Node *made_filled(Graph *graph, float value, const Node *like);

// These four return x itself where they would change nothing.
const Node *made_expand(Graph *graph, const Node *x, Shape front);
const Node *made_reshape(Graph *graph, const Node *x, Shape shape);
const Node *made_permute(Graph *graph, const Node *x, const int32_t *order);
const Node *made_as_f32(Graph *graph, const Node *x);

// A shrink or a pad.
const Node *made_window(Graph *graph, Op op, const Node *x, const Node *offsets, Shape shape);

const Node *made_reduce(Graph *graph, const Node *x, Op op, int outer, int pop);

// x, repeated along new `axes` that come after its first `position`: an expand, then a permute.
const Node *made_insert_axes(Graph *graph, const Node *x, int position, Shape axes);

#endif
