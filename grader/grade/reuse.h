// Spares a student who grades all day the work that an earlier grade has done: the compiler's calls
// of clang (see kernels/stand_in.h), and checking an earlier week's kernel whose text has passed.
#ifndef GRADE_REUSE_H
#define GRADE_REUSE_H

#include "grade/grading.h"

// Does nothing unless the options ask for reuse, and the calls below then do nothing either.
void reuse_open(Grading *grading);
void reuse_close(Grading *grading);

// Whether this rendering of the test has passed before. If so, the test has its figures again.
bool reuse_recall_pass(const Grading *grading, Test *test, const Output *rendering);

// Takes note of a test that has just passed.
void reuse_note_pass(Grading *grading, const Test *test);

#endif
