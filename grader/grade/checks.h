// The ways to test a compiler. Each gives its tests to grading_finish, and all but check_kernels
// may be called from many threads at once.

#ifndef GRADE_CHECKS_H
#define GRADE_CHECKS_H

#include "grade/grading.h"

enum { MOST_FILES_A_BATCH = 32 };

// Runs `compile run`, `simplify` or `render` on one test. Where C was rendered as it should be, the
// test is left unfinished, with that C in its scratch file, for check_kernels.
void check_one(Grading *grading, Test *test);

// Runs `compile FILE...` on some tests at once.
void check_batch(Grading *grading, Test *const *tests, size_t count);

// Judges the C of all unfinished tests of one kind, `render` or `timed`.
void check_kernels(Grading *grading, const GPtrArray *tests, Kind kind);

#endif
