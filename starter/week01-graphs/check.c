// The rules about whole programs and calls. The contracts are in check.h, and the walks in body.h.
#include "check.h"

#include <inttypes.h>

#include "body.h"

// Exercise 1.9: every node must be used.
const Verdict *check_all_reachable(Graph *graph, const Node *root) {
    (void)graph, (void)root;
    TODO("1.9");
}

// Exercise 1.9: a param belongs in a call's body.
const Verdict *check_no_free_params(Graph *graph, const Node *root) {
    (void)graph, (void)root;
    TODO("1.9");
}

// Exercise 1.10: a call's arguments must suit its params.
const Verdict *check_call(Graph *graph, const Node *call) {
    (void)graph, (void)call;
    TODO("1.10");
}

// Exercise 1.10: what a body costs.
int64_t cost_of(Graph *graph, const Node *root) {
    (void)graph, (void)root;
    TODO("1.10");
}
