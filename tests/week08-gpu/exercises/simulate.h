// Runs the GPU's loop form directly, so that a pass can be judged by what it computes. A kernel's
// threads run backwards, which shows up most of those that depend on one another.
#ifndef SIMULATE_H
#define SIMULATE_H

#include "kernels.h"
#include "machine.h"

// Atoms for test programs: INTS("2 3", 0) is an i32 buffer of that shape in slot 0.
#define INTS(extents, slot) "(buffer [" extents "] slot=" #slot " dtype=i32)"

// A valid program, carried to the end of that pass, or of all if it is NULL.
Compilation *simulate_compile(Arena *arena, const char *source, const char *target,
                              const char *pass);

// Gives each buffer contents in which no two neighbours are alike.
void simulate_fill(Program *program);

void simulate_block(Machine *machine, Block block);

// A machine on which `source` has run as it was lowered, from such contents.
Machine simulate_plainly(Arena *arena, const char *source);

// Checks that the compilation's loop form, as it now stands, leaves the same. With `forgets`, no
// variable outlives its kernel.
void simulate_check(Compilation *compilation, bool forgets);

// A program's launches, as in "1 repeat 6 { 4x50 1 }": each is the turns of its spread loops.
const char *simulate_outline(const Program *program);

// "4x50", or "1" for none.
const char *simulate_show_loops(Arena *arena, Block loops);

void check_text(const char *source, const char *what, const char *got, const char *expected);

#endif
