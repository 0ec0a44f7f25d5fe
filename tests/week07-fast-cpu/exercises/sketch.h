// The loop form, written as text for tests. Indices and values are UIR, and a body is indented by
// two spaces. The arrays come apart from the code, so that one test can compare two pieces of code.
//
//     arrays:  "buffer x i32 40\n"  "scratch s f32 8\n"
//     code:    "for %i below 5\n"
//              "  private t i32 1\n"
//              "  %v = x[add %i 1]\n"
//              "  t[0] = mul %v 2\n"
#ifndef SKETCH_H
#define SKETCH_H

#include "cost.h"
#include "fixture.h"
#include "replay.h"

typedef struct {
    const char *arrays, *code;
    const char *what; // for messages: the code, and what has been done to it
    Fixture *fixture;
    Editor *editor; // for 4 lanes, 16 registers and 2 threads, on any machine
    Block block;
} Sketch;

Sketch *sketch_new(Arena *arena, const char *arrays, const char *code);

// Says what the test does to the code, for messages. It is as for printf.
void sketch_note(Sketch *sketch, const char *format, ...) PRINTF_LIKE(2);

const Node *sketch_read(const Sketch *sketch, const char *expression);
Array *sketch_array(const Sketch *sketch, const char *name);
Window sketch_window(const Sketch *sketch, int32_t start, int32_t turns);

// The band that starts at the first statement, which must have `count` loops.
Band sketch_band(const Sketch *sketch, int count);

// Runs `block` with every loop in order.
Replay sketch_run(const Sketch *sketch, Block block);

// Checks that `block` leaves the buffers as the code `expected` does; NULL is the sketch's own
// code. Free loops run backwards. Returns the run of `block`.
Replay sketch_check(const Sketch *sketch, Block block, const char *expected);

// Checks how many loads from, and stores to, the array of that name have run.
void sketch_check_moves(const Sketch *sketch, Replay *run, const char *name, int64_t loads,
                        int64_t stores);

// How many statements of `kind` there are, at any depth.
int sketch_count(Block block, StatementKind kind);

// c = a b, where a is [rows depth] and b is [depth columns]. Its band has two loops.
Sketch *sketch_matmul(Arena *arena, int rows, int depth, int columns);

// For such a product: the lanes are its columns, and b is read from panels.
Choice sketch_pack_b(const Sketch *sketch, const Band *band);

#endif
