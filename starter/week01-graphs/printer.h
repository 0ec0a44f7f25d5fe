// The graph as text: UIR that parses back to the same graph, or a picture for Graphviz.
#ifndef PRINTER_H
#define PRINTER_H

#include "graph.h"
#include "text.h"

// A binding for each node that `root` reaches, with `root` last. Literals, and lists of them, are
// written where they are used.
void printer_program(Graph *graph, const Node *root, Text *out);

// False if the graph holds an op that only the compiler makes, so that it would not parse back.
bool printer_can_write(Graph *graph, const Node *root);

// One node on one line, with its sources nested in parentheses to `depth` levels. A node that
// has a string in `names`, which may be NULL, is written as that string.
void printer_expression(const Graph *graph, const Node *node, int depth, const NodeMap *names,
                        Text *out);

// A node's attributes as they are written, each after a space.
void printer_attributes(const Graph *graph, const Node *node, Text *out);

// The same graph in the DOT language, with each node's type and bounds.
void printer_dot(Graph *graph, const Node *root, Text *out);

#endif
