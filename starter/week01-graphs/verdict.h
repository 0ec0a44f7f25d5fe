// What the compiler says about a program. A function that checks something returns a
// `const Verdict *`, and NULL means that it found nothing wrong.
#ifndef VERDICT_H
#define VERDICT_H

#include "arena.h"
#include "fail.h"

// Each is also the exit code of `compile run`.
typedef enum { OUTCOME_MATCH, OUTCOME_MISMATCH, OUTCOME_REJECTED, OUTCOME_OVERBUDGET } Outcome;

// Lines and columns count from 1. Line 0 means the file as a whole.
typedef struct {
    int line, column;
} Place;

typedef struct {
    Outcome outcome;
    Place place;
    const char *why;
} Verdict;

const Verdict *verdict_new(Arena *arena, Outcome outcome, Place place, const char *format, ...)
    PRINTF_LIKE(4);

// "MATCH", "MISMATCH", "REJECTED" or "OVERBUDGET". A NULL verdict is a MATCH.
const char *verdict_name(const Verdict *verdict);

// Writes "PATH:LINE:COLUMN: rejected: why" to stderr, unless the verdict is NULL. Returns the
// exit code.
int verdict_report(const Verdict *verdict, const char *path);

#endif
