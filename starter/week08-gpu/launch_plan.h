// Reading the launch plan, the `// plan:` lines of a rendered text. docs/contract-gpu.md has their
// form. A runtime needs nothing but the text, so it can also run one that was written by hand.
#ifndef LAUNCH_PLAN_H
#define LAUNCH_PLAN_H

#include <stdint.h>

#include "text.h"

typedef enum { PLAN_BUFFER, PLAN_SCRATCH, PLAN_REPEAT, PLAN_LAUNCH, PLAN_END } PlanLineKind;

typedef struct {
    PlanLineKind kind;
    const char *name;
    int32_t count;       // of an array's elements, or of a repeat's turns
    int binding;         // of an array or a repeat
    int32_t grid[3];     // of a launch
    int32_t block[3];    // of a launch
    LIST(int) arguments; // of a launch: the lines that it names
} PlanLine;

// The buffers are first, and every repeat has its end.
typedef LIST(PlanLine) LaunchPlan;

// Adds the lines of `text` to an empty plan. Returns NULL, or what is wrong with them.
const char *launch_plan_read(Arena *arena, const char *text, LaunchPlan *plan);

// The number of elements in all of the plan's buffers.
int64_t launch_plan_words(LaunchPlan plan);

#endif
