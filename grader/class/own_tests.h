// The points for tests that students wrote, where the policy has "student_tests".

#ifndef CLASS_OWN_TESTS_H
#define CLASS_OWN_TESTS_H

#include "class/class.h"

// Pools the tests of the stored sources, into OUT/student-tests. Gives each student their
// `test_points` and `test_feedback`, and adds to the class's `max_score`.
bool own_tests_credit(Class *class, GError **error);

#endif
