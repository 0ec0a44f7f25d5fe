// Turns results into whole points.

#ifndef GRADE_SCORE_H
#define GRADE_SCORE_H

#include "grade/grade.h"

// Fills in the grade's sections, total and counts from its tests.
//
// Each kind of this week's tests is a section, and earlier weeks together are one more. A section's
// points are shared equally by its groups and rounded down once, so any failure costs a point.
// A kernel whose speed is scored earns the part of its share that its band gives.
// `unscored_weeks` is as in GradeOptions.
void score_grade(Grade *grade, const int *unscored_weeks);

#endif
