// The buffers of a program, and their `data=[...]` attribute.
#ifndef BUFFERS_H
#define BUFFERS_H

#include "compilation.h"

// Every buffer that `root` reaches, in slot order.
NodeList buffers_in(Graph *graph, const Node *root);

// A valid buffer's initial elements, each as node_value would give it. NULL means all zeros.
const int32_t *buffers_data(const Graph *graph, const Node *buffer);

// The value of KEY_DATA for these elements, which are copied.
int32_t buffers_intern_data(Graph *graph, Dtype dtype, int64_t count, const int32_t *elements);

// Every buffer and alloc that some store under `root` writes to, each mapped to itself.
NodeMap buffers_written(Graph *graph, const Node *root);

// The rows of the language's tables.
bool buffers_parse_data(Parser *parser, Slice text, int32_t *value);
void buffers_print_data(const Graph *graph, Text *out, int32_t value);
const Node *buffers_build(Graph *graph, const Node *draft);
const Verdict *buffers_prove_data(Graph *graph, const Node *buffer);

// Refuses two different nodes of `nodes` that have `op` and share a slot.
const Verdict *buffers_check_slots(Graph *graph, NodeList nodes, Op op);

#endif
