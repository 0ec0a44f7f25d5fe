// Bounds the time that a compiler which always hangs can take, where no test may be left pending.
//
// Each kind opens with some of its public tests. If every valid program among those times out, the
// rest of the kind fail unrun. The order alone picks the opening, so -j changes no result.

#ifndef GRADE_HANGS_H
#define GRADE_HANGS_H

#include "grade/grading.h"

// Moves the opening tests of each kind out of `order`, and returns them.
GPtrArray *hangs_take_opening(const Grading *grading, GPtrArray *order);

// Once the compiler has been given the opening, fails the hopeless tests and takes them from
// `rest`.
void hangs_give_up(Grading *grading, const GPtrArray *opening, GPtrArray *rest);

#endif
