// The rewrite engine: applies rules all over a graph until none applies anywhere. Nodes never
// change, so a rewrite builds new ones beside the old.
#ifndef REWRITE_H
#define REWRITE_H

#include "language.h"
#include "pattern.h"

typedef struct {
    Graph *graph;
    const Node *node;              // the one that matched
    const Node *at[CAPTURE_LIMIT]; // the named parts: match->at[X]
} Match;

// `replace` gives a simpler node with the same value, or NULL if the rule does not apply after all.
typedef struct {
    const char *name;
    const Pattern *pattern;
    const Node *(*replace)(const Match *match);
} Rule;

// The two tests keep rules away from what they were not written for, such as a later week's
// dtypes and shapes. NULL passes everything.
struct RuleSet {
    const Rule *rules;
    int count;
    bool (*covers)(const Node *node);      // asked of the node to be replaced
    bool (*may_capture)(const Node *node); // asked of each node that the pattern names
};

typedef enum {
    REWRITE_INLINE,   // calls are replaced by their bodies
    REWRITE_IN_PLACE, // calls stay, and their bodies are rewritten
} RewriteMode;

typedef struct {
    Graph *graph;
    RewriteMode mode;
    Text *trace;        // if not NULL, receives a line for each rewrite
    NodeMap finished;   // from a node to its final form, which maps to itself
    NodeMap successors; // remembers rewriter_successor
    NodeList stack;     // for rewrite's own use; empty between calls
} Rewriter;

Rewriter rewriter_new(Graph *graph, RewriteMode mode, Text *trace);

// The first source of `node` to rewrite: 1 for a call whose body is left alone, else 0.
int rewriter_first_source(const Rewriter *rewriter, const Node *node);

// One step for a node whose sources, from rewriter_first_source on, are all finished: the node
// rebuilt on their final forms if that changes it, else what the first rule that applies makes of
// it, else the node itself. The result may hold new nodes that are not finished.
const Node *rewriter_successor(Rewriter *rewriter, const Node *node);

// The final form of `root`. It does not recurse, so the depth of the graph is no limit, and it
// finishes each node only once.
const Node *rewrite(Rewriter *rewriter, const Node *root);

// The body of a valid `call`, with each of its own params replaced by that slot's argument. It
// does not recurse, and copies each node once.
const Node *rewrite_inline_call(Graph *graph, const Node *call);

#endif
