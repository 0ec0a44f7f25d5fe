// Splits a grade in two, so that many compilers can be tested side by side and their kernels then
// be timed one at a time. The first half leaves the timed tests' code in a folder. The second takes
// it from there, and runs no compiler.

#ifndef GRADE_POSTPONED_H
#define GRADE_POSTPONED_H

#include "grade/grading.h"

#define POSTPONED_SUMMARY "the kernel has yet to be timed"

// Saves the code of the timed tests that are unfinished, and finishes them as skipped.
void postponed_save(Grading *grading, const GPtrArray *tests);

// Does for a test what check_one would: leaves its code in its scratch file.
void postponed_restore(Grading *grading, Test *test);

#endif
