// The oracle: an interpreter that runs a checked graph exactly as it was written. It shares the
// parser and the checker with the compiler and nothing after them, so the two can be wrong in the
// same way only by chance.
#ifndef INTERPRETER_H
#define INTERPRETER_H

#include "results.h"

typedef struct Interpreter Interpreter;

// Whether a valid root is within 2^28 elements and 2^35 steps. The checker holds only `run` to
// such limits, so a program that was checked for `render` may be far past them.
bool interpreter_can_afford(Graph *graph, const Node *root);

// Makes room in `arena` for what `root` computes. Buffers start with their `data`.
Interpreter *interpreter_new(Arena *arena, Graph *graph, const Node *root);

// A buffer's elements, which may be changed before a run and read after it.
int32_t *interpreter_buffer(const Interpreter *interpreter, const Node *buffer);

// Runs the root, and returns its elements (NULL for an effect), which last until the next run.
const int32_t *interpreter_run(Interpreter *interpreter);

// Runs the body of the root, which is a call, on these values in place of the call's arguments.
int32_t interpreter_apply(Interpreter *interpreter, const int32_t *arguments);

// After a run: the elements that a value had when it was last computed. A node that belongs to
// several bodies answers for the outermost. NULL if the root does not reach it, or if it is too
// large to have been held.
const int32_t *interpreter_last_value(const Interpreter *interpreter, const Node *node);

// The cells of one body, whose meanings may be changed before a run.
struct Frame *interpreter_frame(const Interpreter *interpreter, const Node *root);

// The oracle as a language's `interpret`.
Results interpreter_evaluate(Compilation *compilation);

#endif
