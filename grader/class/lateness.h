// Who was late, and what it costs. Our own clock plays no part, so a regrade gives the same.

#ifndef CLASS_LATENESS_H
#define CLASS_LATENESS_H

#include "class/class.h"

// Reads the file of hand-in times, if there is one, and checks that the policy fits what is known.
bool lateness_prepare(Class *class, GError **error);

// For a student with one hand-in: sets `late` and `days_late`, and notes why. Returns the penalty
// in percent, or NO_SCORE if that cannot be told.
int lateness_judge(const Class *class, Student *student);

#endif
