// A plan in which nothing is decided yet, so that a test can set the facts that it wants.
#ifndef DRAFT_H
#define DRAFT_H

#include "plan.h"
#include "typing.h"

typedef struct {
    const char *source;
    Fixture *fixture;
    Plan plan;
} Draft;

// Every step has its time, is needed, and has NEVER as its deadline. All else is zero.
Draft draft_new(Arena *arena, const char *source);

// The step that has this name in the source.
int draft_position(const Draft *draft, const char *name);
Decision *draft_decision(const Draft *draft, const char *name);

// Checks that `time`, which is called `what`, is that of the step called `name`.
void draft_check_time(const Draft *draft, const char *what, int time, const char *name);

#endif
