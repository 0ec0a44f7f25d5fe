// The oracle's own reading of the loop rules: which loop each node of a body runs in.
#ifndef NESTING_H
#define NESTING_H

#include "body.h"

enum { NO_LOOP = -1 };

// For each step of a valid body, the position of the `end` of the innermost loop that it runs in,
// or NO_LOOP if it runs once.
const int *nesting_find(Arena *arena, const Body *body);

#endif
