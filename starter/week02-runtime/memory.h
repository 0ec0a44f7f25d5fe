// Week 2's typing rules: memory, effects, and values of any rank. Each is an Infer, as in types.h.
#ifndef MEMORY_H
#define MEMORY_H

#include "language.h"

// Reads a shape operand: `[]`, a literal, or a stack of literals, each an i32 of at least 1.
// Returns false for anything else.
bool memory_read_shape(Arena *arena, const Node *operand, Shape *shape);

// For buffer and alloc. The type's `memory` is the node itself.
Infer memory_infer_buffer;

// A stack of values of one dtype and shape.
Infer memory_infer_stack;

// An index of a value is a value, and an index of memory is a view of the same memory.
Infer memory_infer_index;

// shrink memory offset size: the memory has rank 1, and the size is a literal of at least 1.
Infer memory_infer_shrink;

// Rejects a shrink unless its offset's bounds keep the whole window inside the memory.
const Verdict *memory_prove_shrink(Graph *graph, const Node *node);

Infer memory_infer_load, memory_infer_store;

// after x effect...: it has x's type, and x is a value, memory or an effect. A program gives it
// at least one effect, but week 3 also calls this with none.
Infer memory_infer_after;

// Rejects `node` unless `source` is of this kind. `role` is as in "its target".
const Verdict *memory_require(Graph *graph, const Node *node, const Node *source, Kind kind,
                              const char *role);

// Week 2's rules for week 1's ops. They deal with what is new, and leave the rest to week 1.
Infer memory_infer_alu, memory_infer_param, memory_infer_call, memory_infer_assert;
const Verdict *memory_prove_call(Graph *graph, const Node *call);
const Verdict *memory_prove_assert(Graph *graph, const Node *node);

#endif
