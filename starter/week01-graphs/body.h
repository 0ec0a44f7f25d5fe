// Walks over the graph. They give nodes in creation order, which puts sources before their users,
// so a pass is a plain loop however deep the graph is.
#ifndef BODY_H
#define BODY_H

#include "graph.h"

// One node of a body, with its inputs as positions in the same body. A call's inputs are its
// arguments; any other node's are its sources.
typedef struct {
    const Node *node;
    int input_count;
    const int *inputs;
} Step;

// The nodes that a root reaches without going into the body of a call. The root is the last.
// A pass can keep one fact for each step in an array of `count`.
typedef struct {
    const Node *root;
    int count;
    const Step *steps;
    NodeList nodes; // the steps' nodes, in the same order
} Body;

// Worked out once for each root, and remembered.
const Body *body_of(Graph *graph, const Node *root);

// Every node that `root` reaches, through the bodies of calls too. Do not change the list.
NodeList body_reachable(Graph *graph, const Node *root);

// The root of each body in the program, a callee's before its callers', ending with `root`.
NodeList body_roots(Graph *graph, const Node *root);

#endif
