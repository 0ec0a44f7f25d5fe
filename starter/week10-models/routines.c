// Writing kernels as functions, and calls of them. The contracts are in routines.h, and the tools
// in render.h, program.h and survey.h.
#include "routines.h"

#include "survey.h"

// Exercise 10.15: define each routine once.
void routines_define(Renderer *renderer, const Program *program) {
    (void)renderer, (void)program;
    TODO("10.15");
}

// Exercise 10.15: call a routine.
const char *routines_call(Arena *arena, Call call) {
    (void)arena, (void)call;
    TODO("10.15");
}
