// Tests of WGSL expressions. They never read the text: they run it on a device.
#ifndef SHADER_H
#define SHADER_H

#include "machine.h"
#include "render.h"

typedef struct {
    const char *what; // for messages
    Dtype dtype;
    int32_t value;
} ShaderResult;

// A module in the making. Its one buffer holds the inputs and receives the results.
typedef struct {
    Fixture *fixture;
    Renderer renderer;
    Text main;
    LIST(int32_t) words;
    LIST(ShaderResult) results; // by word; an input has no `what`
} Shader;

Shader shader_new(Arena *arena);
void shader_try_literal(Shader *shader, Dtype dtype, int32_t value);

// Runs it, and checks every result.
void shader_finish(Shader *shader);

// Tries ops on literals and the variables of shader.c, such as "add %x %y; mul %f 2.0", each on all
// the sample values of its variables.
void shader_check(Arena *arena, const char *ops);

#endif
