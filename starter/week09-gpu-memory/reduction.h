// Reductions: loops that gather many terms into one total. A thread for each output is too few when
// there are few outputs, and the wrong warp when the terms are neighbours. So threads share a
// reduction, each computing a partial result, in whatever way leaves the total's bits as they were.
#ifndef REDUCTION_H
#define REDUCTION_H

#include "crew.h"
#include "folds.h"

// Three statements, as a reduce is lowered, with at most loads from global memory between them:
//
//     total[0] = ...;  for ... { ... }  result = total[0]
//
// `total` is a private scalar that nothing else touches. Besides it, the three touch only arrays
// that the job only reads, and those that the loop declares. So any thread can run them,
// except the start of a reduction that is in no loop, which may use any value.
typedef struct {
    const Statement *start, *loop, *end;
    Axes around;  // the counters of the fixed loops that it is in
    Block before; // the earlier loads that it may need
    double work;  // accesses in one run of it
} Reduction;

typedef LIST(const Reduction *) Reductions;

// All of a job's reductions, each before those inside it.
Reductions reduction_find(const Job *job);

// The terms of a reduction: one for each place of its nest of loops.
typedef struct {
    Axes axes;
    Fold innermost; // has the op, and the work and the term of one place
} Terms;

// Whether the reduction's terms may be taken in any order and grouping. If so, it sets *terms.
bool reduction_is_unordered(const Job *job, const Reduction *reduction, Terms *terms);

// Work that can be done for every place of `lanes` at once. `value` is what it comes to.
typedef struct {
    Axes lanes;
    Block work;
    const Node *value;
} Partial;

// The whole of a reduction, for each turn of the loops around it.
Partial reduction_whole(const Job *job, const Reduction *reduction);

// The value that changes no total.
const Node *reduction_identity(Graph *graph, Op op, Dtype dtype);

// Deals an unordered reduction's terms round `count` lanes, as cards are dealt: lane l takes terms
// l, l + count and so on. Each starts from the identity, so the reduction's own start is left to
// the caller.
Partial reduction_deal(const Job *job, const Reduction *reduction, const Terms *terms, int count);

// Emits code in which the block's threads share out a partial's lanes, and put each one's value at
// that place of a new shared array, which is returned. All threads can read it afterwards.
// `output` is the block's, and is left as it is.
Array *reduction_share(Crew *crew, const Output *output, const Partial *partial);

// Emits code that folds a shared array into its first element, in as few steps as there can be. Its
// count is a power of two, and at most the number of threads. In each step the active threads are
// the first ones, and read neighbouring elements. Thread 0 can read the result afterwards.
void reduction_tree(Crew *crew, Array *shared, Op op);

// Some reductions of a job, and how each is shared.
typedef struct {
    const Reduction *reduction;
    Partial partial;
    Op op; // that joins the lanes of a dealt reduction; 0 if the reduction is whole
} Share;

typedef LIST(Share) Shares;

typedef struct {
    Shares shares; // none if the reductions are best left alone
    bool is_apart; // each is a kernel of its own. Otherwise a block computes each output
    int threads;   // of that block
} ReductionPlan;

ReductionPlan reduction_plan(const Job *job);

// The kernel with a block for each output.
Block reduction_emit_block(const Job *job, const ReductionPlan *plan);

// A job that puts a share's partial results in new scratch. *rest becomes the job that reads them.
Job reduction_split(const Job *job, const Share *share, Job *rest);

#endif
