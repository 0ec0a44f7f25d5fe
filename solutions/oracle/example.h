// A program's text together with what the oracle makes of it. The generator and the shrinker trust
// nothing that they build until it has been written out, parsed again and checked.
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include "random.h"
#include "results.h"

typedef struct {
    Slice text;
    Compilation *compilation;
    Outcome outcome;       // a valid program with no assert is a MATCH
    const char *why;       // empty for a MATCH
    const int32_t *result; // the root's elements, if the program is valid and has an assert
} Example;

// Everything is made in `arena`. The program needs an assert only for PURPOSE_RUN.
Example example_read(Arena *arena, const Language *language, Purpose purpose, Slice text);

// The program whose last binding is `last`.
Example example_write(Arena *arena, Graph *graph, const Node *last);

// What `root`, a value or memory, holds. NULL if it is not valid as a root.
const int32_t *example_result(Arena *arena, Graph *graph, const Node *root);

// The assert that `root`, a value or memory, holds what it does hold. It fails when that is NaN.
// NULL if `root` is not valid.
const Node *example_true_assertion(Arena *arena, Graph *graph, const Node *root);

// The same assert with one expected literal as near as can be to what it was: off by one, or by
// one unit in the last place.
const Node *example_near_miss(Graph *graph, const Node *assertion, Random *random);

#endif
