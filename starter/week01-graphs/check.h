// The checks on a whole program. They see the graph as it was written, before any rewrite.
#ifndef CHECK_H
#define CHECK_H

#include "compilation.h"

// The passes, in the order in which they decide the outcome.
const Verdict *check_size(Compilation *compilation);
const Verdict *check_syntax(Compilation *compilation); // parses, and sets `last` and `assertion`
const Verdict *check_budget(Compilation *compilation);
const Verdict *check_types(Compilation *compilation);
const Verdict *check_file(Compilation *compilation); // sets `root`
const Verdict *check_proofs(Compilation *compilation);
const Verdict *check_cost(Compilation *compilation);

// Rejects a call unless each param of its body has an argument of its dtype, with bounds inside
// its own, and no two of them share a slot. The params of a nested call's body are not its own.
// It blames the call.
const Verdict *check_call(Graph *graph, const Node *call);

// Rejects a param that `root` reaches outside every call's body, and blames the param.
const Verdict *check_no_free_params(Graph *graph, const Node *root);

// Rejects the program if the graph has a node that `root` does not reach, and blames the newest.
const Verdict *check_all_reachable(Graph *graph, const Node *root);

// Week 1's cost of the body at `root`: each of its nodes once, and for each call in it, the cost
// of that call's body as well. It stops at INT64_MAX, and takes time in proportion to the sizes of
// the distinct bodies, however large the answer.
int64_t cost_of(Graph *graph, const Node *root);

#endif
