// Tests of rendered C. They never read it: they build it with clang, so that undefined behaviour
// stops the program, and look at what it computes.
#ifndef NATIVE_H
#define NATIVE_H

#include "machine.h"
#include "render.h"

// Builds and runs a whole C program, and returns what it prints. It must succeed.
const char *native_run(Arena *arena, const char *source);

typedef struct {
    const char *what; // for messages
    Dtype dtype;
    int32_t value;
} Expectation;

// A C program in the making. The code under test goes into the renderer, and `main` uses it.
typedef struct {
    Fixture *fixture;
    Program *program;
    Renderer renderer;
    Text main;
    LIST(Expectation) expectations;
    int function_count;
} Native;

Native native_new(Arena *arena, int week);

// Has `main` compute the C `expression`.
void native_expect(Native *native, const char *expression, Expectation expectation);

// Binds `name` to a new variable, for fixture_read.
void native_variable(Native *native, const char *name, Dtype dtype, Interval bounds);

// Renders an ALU op on variables and literals, to be tried on awkward values within their bounds.
void native_try(Native *native, const char *text);

// Builds and runs it, and checks every expectation.
void native_finish(Native *native);

// Renders the machine's program, and checks that the C leaves its arrays as the machine does.
void native_check_kernel(Machine *machine);

#endif
