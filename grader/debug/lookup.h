// Finds the test that a student means.

#ifndef DEBUG_LOOKUP_H
#define DEBUG_LOOKUP_H

#include "debug/specimen.h"

// `wanted` is a path, one of the student's own tests, or a course test's name or the end of it,
// with or without ".uir". Returns the test with its result.
Specimen *lookup_and_judge(const char *wanted, const Target *target, GError **error);

#endif
