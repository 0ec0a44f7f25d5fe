// Turns transcripts into scores, by the policy.

#ifndef CLASS_MARKS_H
#define CLASS_MARKS_H

#include "class/class.h"

// Goes through the week's tests with no compiler, to set `void_groups` and `max_score`. A test
// that is itself at fault is an error, since it would leave the whole class pending.
bool marks_prepare(Class *class, GError **error);

// Both take a grade that has not been scored. The second drops the void tests too.
void marks_drop_void(const Class *class, Grade *grade);
void marks_score(const Class *class, Grade *grade);

// A transcript without its void tests, and scored; or NULL.
Transcript *marks_load(const Class *class, const char *digest);

// Sets the student's standing and score. Returns the transcript that they rest on, or NULL.
Transcript *marks_give(const Class *class, Student *student);

#endif
