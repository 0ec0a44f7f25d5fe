// Rendering a program of calls. Each kernel is a C function of the arrays of its first call.
#ifndef ROUTINES_H
#define ROUTINES_H

#include "render_c.h"

// Adds each kernel that is called to the renderer's code, once, in the order of first calls. After
// an empty line it looks like this, where 3 is the kernel's number:
//
//     ROUTINE void routine3(const float *restrict b8, float *restrict t2) {
//         ...
//     }
//
// The parameters are the arrays of its first call, by their own names. One is const unless the
// kernel writes it. With no parameters the list is `void`.
void routines_define(Renderer *renderer, const Program *program);

// The statement that makes a call: `routine3(b20, pool_f32 + 128);`.
const char *routines_call(Arena *arena, Call call);

// A Target's `render`, for a program that has calls.
void routines_render(Renderer *renderer, const Program *program);

#endif
