// Runs one demo on its targets, checks each against the oracle, and prints what came of it.

#ifndef DEMO_SHOW_H
#define DEMO_SHOW_H

#include "demo/run.h"

typedef struct {
    const Backing *backing;
    const Demo *demo;
    Extent extent;
    bool targets[ON_COUNT]; // to run on
    const char *svg;        // receives the picture from the last target that passes; may be NULL
} Show;

// Returns the exit status. A fault of our own is in a target's row, or else in `error`.
int show_demo(const Show *show, GError **error);

#endif
