// Grades a workspace, and runs the tests that guide but earn nothing.

#ifndef WORKSPACE_ASSESS_H
#define WORKSPACE_ASSESS_H

#include "workspace/exercises.h"

// What `uirlab grade` does in a workspace when given no options.
GradeOptions assess_options(const Workspace *workspace);

// Opens the workspace that the options' compiler or folder is in, if any, and completes the options
// from it. It is an error if the week is then still unknown.
bool assess_find_workspace(GradeOptions *options, bool has_week, Workspace **workspace,
                           GError **error);

// As grade_run, for the mirror's compiler. Borrowed weeks earn nothing, and the notices name the
// edits that were ignored. With a cached mirror, it reuses the work of earlier grades.
Grade *assess_grade(const Mirror *mirror, GradeOptions options, GError **error);

// Grades whatever the options name: a workspace, for which it sets `mirror`, a program built from
// one, or, if `workspace` is NULL, any other submission.
Grade *assess_any(const Course *course, const Workspace *workspace, GradeOptions options,
                  Mirror **mirror, GError **error);

// The exercises so far, each with its result. Returns NULL if the workspace does not build.
GPtrArray *assess_exercises(const Mirror *mirror, GError **error);

// What follows the report of a whole week: the student's own tests, and the first failing exercise.
void assess_print_guidance(const Mirror *mirror, const Grade *grade, GradeOptions options);

// Prints what every report must say: the weeks that are borrowed, and the edits that were ignored.
void assess_print_notices(const Mirror *mirror);

// If the compiler or the exercises' tests did not build, prints why and returns true.
bool assess_print_build_failure(const Mirror *mirror);

#endif
