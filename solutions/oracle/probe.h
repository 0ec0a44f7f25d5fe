// The search for arguments on which two call bodies differ.
#ifndef PROBE_H
#define PROBE_H

#include "interpreter.h"

// A valid program whose root is a call in week 1's ops. It has been run once, as written.
typedef struct {
    Graph *graph;
    const Node *call;
    const Node **params; // one for each argument; NULL where the body has none
    Interpreter *interpreter;
} Subject;

Subject probe_subject(Compilation *compilation);

// An element as UIR writes it.
const char *probe_spell(const Subject *subject, Dtype dtype, int32_t element);

// Names arguments inside `old`'s limits on which the bodies differ, and both values, or returns
// NULL. Each param of `new` must be a param of `old`.
const char *probe_compare(const Subject *old, const Subject *new, uint64_t seed);

#endif
