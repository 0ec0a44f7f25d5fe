// Patterns describe the shape of a small piece of graph, so that a rule reads like its algebra:
//
//     PAT(OP_ADD, PAT(OP_MUL, ANY(X), CONST(A)), ANY(Y))      matches  x * a + y
#ifndef PATTERN_H
#define PATTERN_H

#include "graph.h"

// The names that a pattern can give to the nodes that it matches.
typedef enum { X, Y, Z, A, B, CAPTURE_LIMIT } Capture;

typedef enum { PATTERN_ANY, PATTERN_CONST, PATTERN_LITERAL, PATTERN_OP } PatternKind;

enum { PATTERN_SOURCE_LIMIT = 3 };

typedef struct Pattern {
    PatternKind kind;
    Capture capture; // for PATTERN_ANY and PATTERN_CONST
    int32_t value;   // for PATTERN_LITERAL
    Op op;           // for PATTERN_OP, with `sources`, where the unused ones are NULL
    const struct Pattern *sources[PATTERN_SOURCE_LIMIT];
} Pattern;

// Any node, and any literal. A name that appears twice must match the same node both times.
#define ANY(name) (&(const Pattern){.kind = PATTERN_ANY, .capture = (name)})
#define CONST(name) (&(const Pattern){.kind = PATTERN_CONST, .capture = (name)})

// A literal of any dtype whose node_value is `number`.
#define LITERAL(number) (&(const Pattern){.kind = PATTERN_LITERAL, .value = (number)})

// A node with this op, and exactly these sources in this order.
#define PAT(name, ...)                                                                             \
    (&(const Pattern){.kind = PATTERN_OP, .op = (name), .sources = {__VA_ARGS__}})

// Whether `node` fits `pattern`. `captures` has CAPTURE_LIMIT cells, which start as NULL and
// receive the named nodes. After a failure they may hold anything.
bool pattern_match(const Pattern *pattern, const Node *node, const Node **captures);

#endif
