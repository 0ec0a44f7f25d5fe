// The safety limits that replace week 1's budgets. They are far above what a real model needs,
// and exist so that no file can make the compiler hang or run out of memory.
#ifndef SAFETY_H
#define SAFETY_H

#include "body.h"
#include "compilation.h"

enum { SOURCE_LIMIT = 64 << 20, RANK_LIMIT = 32 };

// Refuses `node` if `source`'s rank is above the limit.
const Verdict *safety_check_rank(Graph *graph, const Node *node, const Node *source);

// The pass that limits ranks, sizes and calls. It runs before the nodes are known to be valid.
const Verdict *safety_check_sizes(Compilation *compilation);

// The pass that limits what `run` will take on. It lets any program be translated.
const Verdict *safety_check_run(Compilation *compilation);

// An estimate of what running a valid program takes.
typedef struct {
    int64_t steps;    // nodes run, and elements copied
    int64_t elements; // of allocs and shaped values, counted again for each call
} Demand;

// The back end's `work`, while the only ops on shaped values are copies.
const int64_t *safety_copying_work(Graph *graph, const Body *body);

Demand safety_demand(Graph *graph, const Node *root);

#endif
