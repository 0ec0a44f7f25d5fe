// Which tests a grade is made of, and what each expects.

#ifndef GRADE_SUITE_H
#define GRADE_SUITE_H

#include "grade/grading.h"

// Adds the tests that the options ask for to the grade, random ones included.
bool suite_find(Grading *grading, GError **error);

// Asks the oracle about every test. Removes earlier weeks' tests whose outcome has changed since,
// and gives a result, as the grader's fault, to any test that cannot be judged.
void suite_consult_oracle(Grading *grading);

// Removes the tests of every group that is not in `groups`, a set of names.
void suite_keep_groups(GPtrArray *tests, GHashTable *groups);

#endif
