// Lets the seed pick the shapes of timed tests, so that no compiler can be tuned to them.
//
// A shapes.json beside a test gives, under the test's file name, the arguments of `uirc model` that
// make it. An argument LOW-HIGH or LOW-HIGH/STEP is picked from that range.

#ifndef GRADE_SHAPES_H
#define GRADE_SHAPES_H

#include "grade/grading.h"

// Replaces the programs of the timed tests that have ranges. The default seed keeps them all.
bool shapes_pick(Grading *grading, GError **error);

#endif
