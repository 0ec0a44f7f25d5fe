// Fills the blocks of a page from real files and real runs. docs/maintaining.md has the markers.

#ifndef COURSE_TOOLS_LESSONS_H
#define COURSE_TOOLS_LESSONS_H

#include "course_tools/material.h"

typedef struct {
    bool only_check;   // write nothing, and report each block that differs
    bool with_samples; // refill samples too; otherwise only a new one is filled
} FillOptions;

// A block that cannot be filled is reported and stays as it is.
void lessons_fill(Material *material, const char *path, FillOptions options);

#endif
