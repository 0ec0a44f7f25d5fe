// Exercise files: finding the exercises in a solution, and taking their answers out.

#ifndef COURSE_TOOLS_STUBS_H
#define COURSE_TOOLS_STUBS_H

#include "course_tools/c_items.h"

// How the comment of a function that students write starts.
#define STUBS_EXERCISE "// Exercise "
#define STUBS_STRETCH "// Stretch "

// The number in a function's "// Exercise 2.7: ..." or "// Stretch 7.14: ..." comment as a new
// string, or NULL.
char *stubs_exercise_of(const CItem *item);

// A stretch exercise is optional. Its functions return whether they did their job.
bool stubs_is_stretch(const CItem *item);

// The file that a student gets: each exercise's body is a TODO, each stretch exercise's returns
// false, and private items that only those bodies used are gone.
char *stubs_generate(const char *solution);

// The solution with a probe at the top of each exercise's body, so that one build stands for every
// mix of stubs and answers. If STUBS_VARIABLE is set, the functions that it names, with a space on
// either side of each, act as their stubs. If not, each prints STUBS_TRACE and its exercise's
// number as a line on stderr when it is first entered; stretch work prints nothing.
#define STUBS_VARIABLE "UIR_STUBS"
#define STUBS_TRACE "entered exercise "
char *stubs_add_probes(const char *solution);

#endif
