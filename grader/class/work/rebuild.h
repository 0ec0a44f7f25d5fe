// Grades source code that somebody handed in: a workspace, or any project with a Makefile.

#ifndef CLASS_WORK_REBUILD_H
#define CLASS_WORK_REBUILD_H

#include "grade/grade.h"
#include "workspace/snapshot.h"

typedef struct {
    GradeOptions options;     // without `folder` or `compiler`
    int build_seconds;        // or 0 for the week's
    int last_borrowable_week; // a workspace gets the reference's files for no later one; see below
} Rebuild;

// Builds the files in a temporary folder and grades them. Sets `built` to whether that gave a
// compiler. NULL means a fault of ours or of this machine, such as a language that is not
// installed. If `last_borrowable_week` is negative, nobody has said what is released, and a
// workspace that borrows an earlier week is such a fault too.
Grade *rebuild_grade(const Course *course, Snapshot *files, const Rebuild *rebuild, bool *built,
                     GError **error);

#endif
