// What a finished week has, as far as a program can tell. Each check reports problems, and prints
// one line about what it saw. docs/maintaining.md lists them.

#ifndef COURSE_TOOLS_CHECKS_H
#define COURSE_TOOLS_CHECKS_H

#include "course_tools/material.h"

// The quick checks only read files and ask the oracle.

// Writes the week's stubs, or with `only_check` compares them.
void stubs_update(Material *material, int week, bool only_check);

void check_exercises(Material *material, int week);
void check_programs(Material *material, int week);
void check_bug_list(Material *material, int week);

// Also takes week 0, and week -1 for the pages of no week.
void check_pages(Material *material, int week);

// The slow checks build and grade. Each grades the week's own tests only, so that the time for all
// weeks is the sum of theirs.

void check_starter(Material *material, int week);
void check_sanitized_solution(Material *material, int week);
void check_exercise_tests(Material *material, int week);
void check_over_weakest(Material *material, int week);

// Speed is scored against uirc with some steps turned off. That must be what the exercises give.
void check_without_stretch(Material *material, int week);

// Writes the week's unlocks.json, or with `only_check` compares it.
void unlocks_update(Material *material, int week, bool only_check);

// Grades the solution on weeks 1 to `week` together.
void check_whole_solution(Material *material, int week);

#endif
