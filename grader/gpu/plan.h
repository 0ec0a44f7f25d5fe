// A launch plan: the `// plan:` lines of a rendered text. docs/contract-gpu.md has their form.

#ifndef GPU_PLAN_H
#define GPU_PLAN_H

#include "gpu/gpu.h"
#include "support/oracle.h"
#include "support/text.h"

typedef enum { ROLE_BUFFER, ROLE_SCRATCH, ROLE_COUNTER } Role;

typedef struct {
    char *name;
    Role role;
    Dtype dtype;
    size_t count; // of elements, or of a repeat's turns
    size_t line;
} PlanName;

typedef enum { STEP_LAUNCH, STEP_REPEAT, STEP_END } StepKind;

typedef struct {
    StepKind kind;
    size_t line;
    guint counter; // of a repeat: an index into the plan's names
    char *kernel;  // the rest is a launch's
    uint64_t grid[3], block[3];
    GArray *arguments; // of such indices
} PlanStep;

typedef struct {
    GArray *names;     // of PlanName: buffers, scratch, counters
    GArray *steps;     // of PlanStep
    uint64_t launches; // with all repeats
} Plan;

// Returns a pass if the text has a sound plan within the target's limits, and otherwise says what
// is wrong with it. Free the plan in either case.
Result plan_read(Plan *plan, Span text, GpuTarget target);
void plan_free(Plan *plan);

// A pass if the plan's buffers are the arrays of a signature.
Result plan_match(const Plan *plan, const Answer *signature);

const PlanName *plan_name(const Plan *plan, guint index);
const PlanStep *plan_step(const Plan *plan, guint index);

// The size of an element in CUDA, where a bool is a byte.
size_t plan_element_bytes(const PlanName *name);

// Sums over the names of one role.
size_t plan_elements(const Plan *plan, Role role);
size_t plan_bytes(const Plan *plan, Role role);

#endif
