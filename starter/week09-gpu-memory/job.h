// A kernel before it has blocks and threads: some independent axes, and a body that runs once for
// each combination of their values. Each combination is called an output.
#ifndef JOB_H
#define JOB_H

#include "gpu.h"
#include "survey.h"

// The counters of a nest of loops, outermost first. Together they count as one long axis, whose
// places are numbered in row-major order.
typedef NodeList Axes;

// Longer axes are left alone, so that a place just past the end still fits an i32.
enum { MOST_PLACES = 1 << 30 };

// How many turns the loop with this counter takes, and how many places some axes have together.
int32_t axis_extent(const Node *counter);
int64_t axes_extent(Axes axes);

bool axes_have(Axes axes, const Node *counter);
Axes axes_join(Arena *arena, Axes outer, Axes inner);

// Those of `axes` that are not among `others`, in order.
Axes axes_without(Arena *arena, Axes axes, Axes others);

// `axes` with the one at `from` moved inward to `to`. Those between them move out by one.
Axes axes_move(Arena *arena, Axes axes, int from, int to);

// Whether a statement is a loop with a literal count, which all threads therefore take in step.
bool loop_is_fixed(const Statement *statement);

// The counters of a fixed loop, and of each fixed loop that is the whole body of the one before.
// `body` receives what is inside them all.
Axes axes_of_nest(Arena *arena, const Statement *loop, Block *body);

typedef struct {
    Program *program;
    Graph *graph;
    Axes axes;
    Block body;
    Survey survey; // of the body
    NodeMap loads; // from each loaded variable to its Access
} Job;

Job job_new(Program *program, Axes axes, Block body);

// From a kernel as week 8 cuts it, and back.
Job job_of_kernel(Program *program, Block kernel);
Block job_plain_kernel(const Job *job);

// Some of a job's accesses.
typedef struct {
    const Access *items;
    int count;
} Accesses;

Accesses job_accesses(const Job *job);

// Its first store to global memory, if it has one.
Accesses job_first_store(const Job *job);

// Whether an array is in global memory, where all blocks see it.
bool array_is_global(const Array *array);

// Whether it is global, and the job never writes it. Any thread may read an input at any time.
bool job_only_reads(const Job *job, const Array *array);

// Whether `expression` depends on any of `counters`, if only through the address of a load. So does
// whatever is loaded from an array that the job writes, since that could have come from anywhere.
bool job_may_vary(const Job *job, const Node *expression, Axes counters);

// The same, but false if there are no counters.
bool job_uses(const Job *job, const Node *expression, Axes counters);

// The axes of the job that `expression` depends on, in order.
Axes job_axes_of(const Job *job, const Node *expression);

#endif
