// Shrinking a program that shows some fault to a small one that still shows it.
#ifndef SHRINK_H
#define SHRINK_H

#include "language.h"

// Whether a program shows the fault. It is taken to be slow.
typedef struct {
    bool (*holds)(void *context, Slice program);
    void *context;
} Predicate;

// The smallest program found that has the outcome of `source` and of which `predicate` holds. It
// lives in the language's arena. Its `start` is NULL if the predicate does not hold of `source`.
Slice shrink_program(const Language *language, Slice source, Predicate predicate);

#endif
