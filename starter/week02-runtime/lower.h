// Lowering turns the graph into the loop form. It visits every step of a body once, in the order
// of the schedule, and the op's rule emits statements and says where the step's result is.
#ifndef LOWER_H
#define LOWER_H

#include "program.h"
#include "rewrite.h"

// A scalar value is an expression. Memory, and a value with a shape, lie in row-major order at an
// address. An effect is neither.
typedef struct {
    const Node *scalar;
    Address address;
} Lowered;

typedef struct {
    Graph *graph;
    Program *program;
    Builder builder;
    Rewriter rewriter;

    const Lowered *arguments; // of the call that is being lowered
    NodeMap buffer_numbers;   // from a buffer to its place in the program's parameters
    NodeMap written;          // see buffers_written
    NodeMap orders;           // from a body's root to its schedule's order
    int64_t constant_room;    // how many more elements may go into constant tables
} Lowering;

// `inputs` holds the results of the step's inputs (see body.h).
typedef Lowered LowerRule(Lowering *lowering, const Node *node, const Lowered *inputs);

// The pass, which sets the compilation's `program`.
const Verdict *lower_program(Compilation *compilation);

// A Lowering with the program's parameters in place, and no statements yet.
Lowering lowering_new(Compilation *compilation);

// Adds the parameter that receives a root of this type, and returns its start.
Address lowering_result(Lowering *lowering, Type type);

// Makes what has been emitted into the program's kernel.
Program *lowering_finish(Lowering *lowering);

// Lowers all that `root` reaches, and returns its result.
Lowered lowering_body(Lowering *lowering, const Node *root);

// The expression `x op y`, simplified.
const Node *lowering_binary(Lowering *lowering, Op op, const Node *x, const Node *y);

// `address`, moved on by `position * stride` elements.
Address lowering_advance(Lowering *lowering, Address address, const Node *position, int64_t stride);

// The start of a new scratch array with room for a `type`.
Address lowering_scratch(Lowering *lowering, Type type);

// Emits a load of the element at `address`, and returns the variable that holds it. The variable
// has the dtype and bounds of `like`.
const Node *lowering_read(Lowering *lowering, Address address, const Node *like);

// Whether any store in the program writes to the buffer or alloc that `view` is a view of.
bool lowering_is_written(const Lowering *lowering, const Node *view);

// If every element of `stack` is known now, makes a constant table of them and sets *address.
bool lowering_constant(Lowering *lowering, const Node *stack, const Lowered *inputs,
                       Address *address);

LowerRule lower_nothing, lower_first, lower_const, lower_alu, lower_param, lower_call, lower_buffer;

// A view of the same elements. An index of a value that leaves no axes is a scalar, so it is read.
LowerRule lower_index, lower_shrink;

// Emits what puts the `count` elements of `value` at `to`.
void lower_write(Lowering *lowering, Address to, Lowered value, int64_t count);

// A load's result must not change when the memory does.
LowerRule lower_load;

LowerRule lower_store, lower_alloc, lower_stack;

#endif
