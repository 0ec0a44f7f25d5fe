// How much of each thing a finished week has. The figures are data, in tests/standards.json.

#ifndef COURSE_TOOLS_STANDARDS_H
#define COURSE_TOOLS_STANDARDS_H

#include "course_tools/material.h"

// Reports a problem with `path` unless `count` meets the week's standard for `what`, as in "hints".
void standards_require(Material *material, int week, const char *path, const char *what, int count);

#endif
