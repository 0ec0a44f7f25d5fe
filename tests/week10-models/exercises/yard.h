// Small pieces of the loop form, written by hand, for week 10's exercises to work on.
#ifndef YARD_H
#define YARD_H

#include "idle.h"
#include "support.h"

// The variables that an expression may name.
//
//     j      the counter of a loop of 64 turns      k      that of a loop of 8 turns inside it
//     p      from 0 to 60, set before the loop      q      any i32, set before the loop
//     mark   an i32 that is loaded in each turn     x      an f32, set before the loop
//     old    `target[j]`, loaded in each turn       next   `target[j + 1]`, likewise
enum { VAR_J, VAR_K, VAR_P, VAR_Q, VAR_MARK, VAR_X, VAR_OLD, VAR_NEXT, VAR_COUNT };

typedef struct {
    Compilation *compilation;
    Editor editor;
    const Node *variables[VAR_COUNT];
    Array *target;
    Statement loop; // over j. It loads mark, old and next, and then stores old to target[j]
} Yard;

// `target` is scratch of this dtype.
Yard *yard_new(Arena *arena, Dtype dtype);

// An expression such as "(cmplt (add p -1) j)", exactly as written. A cast is to bool.
const Node *yard_parse(Yard *yard, const char *text);

// The value of an integer expression, when the variable `which` is `value`.
int32_t yard_value(Yard *yard, const Node *node, int which, int32_t value);

Array *yard_array(Yard *yard, Storage storage, Dtype dtype, int64_t count);
Statement yard_store(Yard *yard, Array *array, const char *offset, const char *value);
Statement yard_load(Yard *yard, int which, Array *array, const char *offset);

// A loop over j or k, and a block, of the statements that are listed.
#define YARD_BLOCK(yard, ...)                                                                      \
    yard_block(yard, (Statement[]){__VA_ARGS__},                                                   \
               sizeof((Statement[]){__VA_ARGS__}) / sizeof(Statement))
#define YARD_LOOP(yard, which, ...) yard_loop(yard, which, YARD_BLOCK(yard, __VA_ARGS__))
Block yard_block(Yard *yard, const Statement *statements, size_t count);
Statement yard_loop(Yard *yard, int which, Block body);

// Gives the program these kernels in place of its own.
void yard_set_kernels(Yard *yard, const Block *kernels, int count);

// Fences for the yard's loop; and the same, ready for a store of `value`.
Fences yard_fences(Yard *yard);
Idle yard_idle(Yard *yard, const char *value);

// Checks the tightest low and high, when p and q are both 10.
void yard_check_fences(Yard *yard, const Fences *fences, Interval expected, const char *what);

// A value that the yard's loop stores, and the fences that it should give.
typedef struct {
    Dtype dtype;
    const char *value;
    Interval expected;
} StoreCase;

void yard_check_stores(Arena *arena, void (*fence)(Idle *idle), const StoreCase *cases, int count);

#endif
