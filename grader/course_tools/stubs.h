// Exercise files: finding the exercises in a solution, and taking their answers out.

#ifndef COURSE_TOOLS_STUBS_H
#define COURSE_TOOLS_STUBS_H

#include "course_tools/c_items.h"

// The number in a function's "// Exercise 2.7: ..." comment as a new string, or NULL.
char *stubs_exercise_of(const CItem *item);

// The file that a student gets: each exercise's body is a TODO, and private items that only those
// bodies used are gone.
char *stubs_generate(const char *solution);

// The solution, with each exercise's body starting with a call to `exercise_probe`: see probe.h.
char *stubs_add_probes(const char *solution);

#endif
