// Tables of programs and their types, for the tests of typing rules.
#ifndef TYPING_H
#define TYPING_H

#include "fixture.h"

// Atoms for test programs: MEMORY("2 3") is f32 memory of that shape, and VALUE("2 3") its load.
#define MEMORY(extents) "(buffer [" extents "] slot=0 dtype=f32)"
#define VALUE(extents) "(load " MEMORY(extents) ")"
#define EFFECT "(store " MEMORY("") " 1.0)"

// A program, and what is expected of it.
typedef struct {
    const char *text, *expected;
} Case;

// Checks that each has the type that graph_type_name calls `expected`, or is rejected if that is
// NULL.
void typing_check(Arena *arena, int week, const Case *cases, int count);

// Checks that the reason for a verdict on `text` holds `words`.
void typing_check_names(const char *text, const Verdict *verdict, const char *words);

// "[2 3]".
const char *typing_show_shape(Arena *arena, Shape shape);

#endif
