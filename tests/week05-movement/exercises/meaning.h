// What a graph computes, worked out an op at a time with no lowering. It lets a test judge the
// nodes that an exercise builds by their value and not by their form.
#ifndef MEANING_H
#define MEANING_H

#include "bench.h"

typedef struct {
    Graph *graph;
    const char *what; // for messages
    NodeMap given;    // the elements of each param and variable
} Meaning;

void meaning_give(Meaning *meaning, const Node *scalar, int32_t value);

// The elements of a valid node that has no effects, in row-major order. An f32 buffer with no data
// holds numbers of very different sizes, which depend on its slot, so that rounding shows.
const int32_t *meaning_of(const Meaning *meaning, const Node *node);

// The same for f32.
const float *meaning_floats(const Meaning *meaning, const Node *node);

// Checks that `node` is a valid value with the dtype and shape of `type`.
void meaning_check_type(const Meaning *meaning, const Node *node, Type type);

// Checks the elements of `node`, by their bits.
void meaning_check(const Meaning *meaning, const Node *node, const int32_t *expected);
void meaning_check_floats(const Meaning *meaning, const Node *node, const float *expected);

// Checks that `node` has the type and the elements of `expected`.
void meaning_check_same(const Meaning *meaning, const Node *node, const Node *expected);

// Whether `root` reaches `node`, and the first node with `op` that it reaches, or NULL.
bool meaning_uses(const Meaning *meaning, const Node *root, const Node *node);
const Node *meaning_find(const Meaning *meaning, const Node *root, Op op);

#endif
