// Matching patterns, driving rules to a fixed point, and inlining. The contracts are in pattern.h
// and rewrite.h.
#include "rewrite.h"

#include "body.h"

// Exercise 1.11: match a pattern.
bool pattern_match(const Pattern *pattern, const Node *node, const Node **captures) {
    (void)pattern, (void)node, (void)captures;
    TODO("1.11");
}

// Exercise 1.11: rewrite until no rule applies.
const Node *rewrite(Rewriter *rewriter, const Node *root) {
    (void)rewriter, (void)root;
    TODO("1.11");
}

// Exercise 1.12: put a call's arguments into its body.
const Node *rewrite_inline_call(Graph *graph, const Node *call) {
    (void)graph, (void)call;
    TODO("1.12");
}
