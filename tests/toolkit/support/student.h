// Does in a workspace what a student would.

#ifndef TESTS_STUDENT_H
#define TESTS_STUDENT_H

#include "support/graded.h"

// Runs a shell command in `folder`, where uirlab is on PATH and $COURSE is the course's folder, and
// checks its exit status. Returns its stdout and then its stderr, kept until the program ends.
#define student_runs(folder, status, command)                                                      \
    student_run_at(folder, status, command, __FILE__, __LINE__)
const char *student_run_at(const char *folder, int status, const char *command, const char *file,
                           int line);

// Makes a workspace, whose path has a space in it, with `uirlab new DIR OPTIONS`.
const char *student_starts(const char *options);

// A line with a checksum for each file, but for uirlab's own and what is built.
const char *student_files(const char *workspace);

// Fails unless each line of `before`, from student_files, still holds.
void student_check_unchanged(const char *workspace, const char *before);

#endif
