// The tables of the back end: how each op is lowered, and the targets that can be rendered.
#ifndef BACKEND_H
#define BACKEND_H

#include "body.h"
#include "lower.h"
#include "render.h"

// When each step of a body runs.
typedef struct Schedule {
    const int *order;     // every position once, in the order in which the steps are lowered
    const int64_t *turns; // by position: how often the step runs each time the body does
} Schedule;

typedef struct Target {
    const char *name; // as in `render --target c`
    Dialect dialect;
    void (*render)(Renderer *renderer, const Program *program);
} Target;

enum { AXIS_KINDS = 16 };

struct Backend {
    LowerRule *lower[OP_LIMIT];
    Schedule (*schedule)(Graph *graph, const Body *body);

    // By position: how many elements a step computes or moves each time that it runs.
    const int64_t *(*work)(Graph *graph, const Body *body);

    LIST(Target) targets;
    struct TensorRule *tensor_rules; // from week 4; see tensor.h

    // From week 7: what `show` says of a loop with that axis, or NULL.
    const char *axis_notes[AXIS_KINDS];
};

// The schedule of a body with no loops: each step once, in creation order.
Schedule backend_straight_schedule(Graph *graph, const Body *body);

// The target of that name, or NULL.
Target *backend_find_target(const Language *language, const char *name);

// The one that is being compiled for.
const Target *backend_target(const Compilation *compilation);

// Runs the remaining passes, and writes the source text for the compilation's target.
void backend_render(Compilation *compilation, Text *out);

// For callers that can use only C. Each fails if another target was asked for.
void backend_require_c(const Compilation *compilation);
void backend_render_c(Compilation *compilation, Text *out);

// Adds the `render` command, and the stages of `show` that need the back end.
void backend_add_commands(Language *language);

#endif
