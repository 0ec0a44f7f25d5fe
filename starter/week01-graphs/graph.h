// The graph owns every node. Nodes are hash-consed: asking for one that exists gives the existing
// one, so two nodes are the same computation exactly when they are the same pointer.
#ifndef GRAPH_H
#define GRAPH_H

#include "node.h"
#include "node_map.h"
#include "symbols.h"

typedef struct Language Language;

typedef struct {
    const Language *language;
    Arena *arena;
    NodeList nodes; // by id
    Place place;    // given to each new node
    Symbols symbols;
    NodeMap contents; // from week 6: the elements of each buffer that was read from a file

    const Node **table; // see intern.h
    size_t table_size;
    NodeMap bodies;   // see body.h
    NodeList reached; // what body_reachable found last time
    LIST(int) marks;  // by id; all zero between walks
} Graph;

Graph *graph_new(Arena *arena, const Language *language);

// The node with `draft`'s op, sources and attributes, made if it is new. The draft is copied, and
// its other fields are ignored. A node that breaks a typing rule is still made, with its `fault`
// set: the parser must read on, because errors of grammar and budgets are reported first.
const Node *graph_add(Graph *graph, const Node *draft);

// `node` with other sources.
const Node *graph_rebuild(Graph *graph, const Node *node, const Node *const *sources);

const Node *graph_literal(Graph *graph, Dtype dtype, int32_t value);
const Node *graph_int(Graph *graph, int32_t value);
const Node *graph_binary(Graph *graph, Op op, const Node *x, const Node *y);

// Verdicts about a node, at the place where it was written. The rest is as for printf.
#define REJECT(graph, node, ...)                                                                   \
    verdict_new((graph)->arena, OUTCOME_REJECTED, (node)->place, __VA_ARGS__)
#define OVERBUDGET(graph, node, ...)                                                               \
    verdict_new((graph)->arena, OUTCOME_OVERBUDGET, (node)->place, __VA_ARGS__)

// For messages: "add", and "i32", "f32[2 3]", "i32[4] memory" or "an effect".
const char *graph_op_name(const Graph *graph, const Node *node);
const char *graph_type_name(const Graph *graph, const Node *node);

#endif
