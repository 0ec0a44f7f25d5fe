// Runs the loop form directly, so that lowering can be tested by what it computes, with no C.
#ifndef MACHINE_H
#define MACHINE_H

#include "fixture.h"
#include "program.h"

typedef struct {
    const Array *array;
    int32_t *elements;
    int64_t writes; // how many elements have been written, counting repeats
} MachineArray;

typedef struct {
    const char *source; // for messages
    Program *program;
    LIST(MachineArray *) arrays;
    NodeMap variables; // each one's value as a literal
} Machine;

// A machine whose arrays start from their `contents`. Scratch and the result start as rubbish.
Machine machine_new(Program *program, const char *source);

// The same for a program in UIR, which must be valid. It is checked and lowered, but not yet run.
Machine machine_compile(Arena *arena, int week, const char *source);

MachineArray *machine_array(Machine *machine, const Array *array);
void machine_run(Machine *machine, Block block);
int32_t machine_evaluate(Machine *machine, const Node *expression);

// What an ALU node gives when its sources have these values.
int32_t machine_apply(Graph *graph, const Node *node, const int32_t *values);

// Runs `source`, and compares the elements of its last array with `expected`, as in "1 2 3".
void machine_check(Arena *arena, int week, const char *source, const char *expected);

// An element as UIR writes it, and whether two are the same, counting all NaNs as one.
const char *element_show(Arena *arena, Dtype dtype, int32_t value);
bool element_equals(Dtype dtype, int32_t a, int32_t b);

#endif
