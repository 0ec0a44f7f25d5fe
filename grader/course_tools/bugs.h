// Planted bugs: small edits to a week's solution, each of which its tests must catch.

#ifndef COURSE_TOOLS_BUGS_H
#define COURSE_TOOLS_BUGS_H

#include "course_tools/material.h"

// Checks a week's bugs.json without building anything, and returns how many bugs it has.
int bugs_check_entries(Material *material, int week);

// Whether the week has a bug of this name.
bool bugs_has(Material *material, int week, const char *name);

// Builds each of a week's bugs that is in `names` (all, if that is NULL), and confirms that its
// "caught_by" test fails. If it does not and `may_find` is set, records a test that does.
void bugs_confirm(Material *material, int week, const char *const *names, bool may_find);

// Makes FOLDER/compile: the solution of weeks 1 to `week` with one bug.
bool bugs_plant(Material *material, int week, const char *name, const char *folder);

// What a student with that bug would read about its "caught_by" test; NULL on failure.
char *bugs_report(Material *material, int week, const char *name);

#endif
