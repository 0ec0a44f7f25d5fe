// Week 1's typing rules. Each is an Infer (see language.h): it sets *type and returns NULL, or
// returns a REJECT that says what is wrong.
#ifndef TYPES_H
#define TYPES_H

#include "language.h"

// Rejects `node` unless every one of its sources is a scalar value.
const Verdict *types_require_scalars(Graph *graph, const Node *node);

// Rejects `node` unless `a` and `b` have one dtype and shape.
const Verdict *types_require_match(Graph *graph, const Node *node, const Node *a, const Node *b);

// Rejects `node` unless `source` is a scalar value of `dtype`. `role` is as in "its condition".
const Verdict *types_require(Graph *graph, const Node *node, const Node *source, Dtype dtype,
                             const char *role);

Infer types_const, types_param, types_call, types_stack, types_index, types_assert;

// For OP_CAST to OP_WHERE, on i32 and bool.
Infer types_alu;

#endif
