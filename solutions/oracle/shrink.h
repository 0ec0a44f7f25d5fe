// Shrinking a program that shows some fault to a small one that still shows it.
#ifndef SHRINK_H
#define SHRINK_H

#include "compilation.h"

// Whether a program shows the fault. It is taken to be slow.
typedef struct {
    bool (*holds)(void *context, Slice program);
    void *context;
} Predicate;

// The smallest program found that has the outcome of `program`, which is not yet checked, and of
// which `predicate` holds. Its `start` is NULL if the predicate does not hold of `program` itself.
Slice shrink_program(Compilation *program, Predicate predicate);

#endif
