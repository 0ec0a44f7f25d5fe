// Lowering by hand. Every shaped value stays lazy, so the rules of tensor.h can be tried before
// there is a plan. What they emit is judged by running it.
#ifndef BENCH_H
#define BENCH_H

#include "machine.h"
#include "tensor.h"
#include "typing.h"

// An atom for a number that is known only at run time, with bounds [0, limit - 1].
#define UNKNOWN(number, limit)                                                                     \
    "(mod (load (buffer [] slot=9 dtype=i32 data=[" #number "])) " #limit ")"

// An atom of shape [2 3 2].
#define CUBE "[[[1 2] [3 4] [5 6]] [[7 8] [9 10] [11 12]]]"

typedef struct {
    Fixture *fixture;
    Fusion fusion;
    Machine machine;
    NodeMap tensors;
    NodeMap visible; // the variables that may be used at the top of the program
} Bench;

// `what` is for messages. It has no rewrite rules from after week 4, as those are later exercises.
Bench *bench_new(Arena *arena, int week, const char *what);

// The tensor for some valid UIR.
Tensor *bench_tensor(Bench *bench, const char *text);

// A new variable for each axis, which bench_set_indices gives a value.
Indices bench_indices(Bench *bench, Shape shape);
void bench_set_indices(Bench *bench, Indices variables, Shape shape, int64_t place);

// The indices of the element at `place` in row-major order. They are as many as `shape` has axes.
Shape bench_indices_at(Arena *arena, Shape shape, int64_t place);

// Checks that all loops are closed and no variable is used outside its block, and runs the program.
void bench_run(Bench *bench);

// How many statements of `kind` have been emitted, and how many scratch elements asked for.
int bench_count(const Bench *bench, StatementKind kind);
int64_t bench_scratch(const Bench *bench);

// Checks that an array now holds `expected`, a literal such as "[[1 2] [3 4]]".
void bench_check_array(Bench *bench, const Array *array, const char *expected);

// Asks for every element of each case, first at variables and then at literals, and compares them
// with such a literal.
void bench_check_elements(Arena *arena, int week, const Case *cases, int count);

#endif
