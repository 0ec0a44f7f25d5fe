// Near misses: a valid program, changed as little as will change its outcome.
#ifndef TWIN_H
#define TWIN_H

#include "example.h"

typedef struct {
    Example example;    // a MISMATCH or REJECTED
    const char *change; // completes "The same program, but ..."
} Twin;

// `assertion` is that of a MATCH.
Twin twin_make(Graph *graph, const Node *assertion, Random *random);

#endif
