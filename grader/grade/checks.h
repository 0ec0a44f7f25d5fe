// The ways to test a compiler. Each gives its tests to grading_finish, and the first two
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

// Finishes the wgsl and webgpu tests as skipped, if WGSL cannot be run on this machine.
void check_adapter(Grading *grading, const GPtrArray *tests);

// Judges the text of all unfinished cuda and wgsl tests.
void check_gpu(Grading *grading, const GPtrArray *tests);

#endif
