// What in a submission an instructor should look at. A flag never changes a score.

#ifndef CLASS_INTAKE_FLAGS_H
#define CLASS_INTAKE_FLAGS_H

#include "class/intake/sources.h"
#include "course/course.h"

// The lines that only the reference has: those of solutions/ that are not in starter/.
typedef struct Answers Answers;

Answers *answers_read(const Course *course);

void answers_free(Answers *answers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answers, answers_free)

// Adds a safe string to `flags` for built programs, and for a copy of the reference in any of them
// or in the source.
void flags_find(const Answers *answers, const Sources *sources, GPtrArray *flags);

#endif
