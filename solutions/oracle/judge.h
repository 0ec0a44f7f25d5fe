// Judging what a compiler's `simplify` printed.
#ifndef JUDGE_H
#define JUDGE_H

#include "compilation.h"

typedef struct {
    bool pass;
    int64_t cost;    // of the new body, or -1 if there is none to measure
    const char *why; // ready to show to the student
} Judgement;

// `language` without week 1's budgets of size and nodes, which an output need not keep to.
const Language *judge_language(Arena *arena, int week);

// Why a valid program cannot be a `simplify` test, or NULL if it can.
const char *judge_misfit(Compilation *compilation);

// `original` is checked and fit. `output` is in judge_language, and not yet checked.
Judgement judge_simplify(Compilation *original, Compilation *output, int64_t most_cost,
                         uint64_t seed);

#endif
