// The course's exercises, and how far a student's compiler has come with each.

#ifndef WORKSPACE_EXERCISES_H
#define WORKSPACE_EXERCISES_H

#include "grade/grade.h"
#include "workspace/mirror.h"

typedef struct {
    int week;
    char *number, *title; // all strings are safe text
    char *file;           // from the workspace's root; NULL unless the language is layered
    char **hints;         // gentlest first, and only those that serve the workspace's language
    bool is_stretch;      // optional: it never comes up as the next thing to do
    Result result;        // STATUS_SKIPPED until something shows how it stands
    char *witness;        // the test program that showed a failure, or NULL
} Exercise;

// The exercises of weeks 1 to `last_week`, in order, as an array of Exercise.
GPtrArray *exercises_read(const Workspace *workspace, int last_week, GError **error);

// These return NULL if there is none. Stretch work never counts as failing.
Exercise *exercises_find(const GPtrArray *exercises, const char *number);
Exercise *exercises_first_failing(const GPtrArray *exercises);

// Runs one exercise's cmocka test, unless its week is borrowed.
void exercise_test(Exercise *exercise, const Mirror *mirror);

// For a language with no such tests: judges each exercise by the programs that it unlocks, and by
// the `todo:` lines that name it.
bool exercises_infer(const GPtrArray *exercises, const Workspace *workspace, const Grade *grade,
                     GError **error);

// Prints "Exercise 1.3: title (file)" as a line.
void exercise_print_heading(const Exercise *exercise);

// Prints how an exercise fails and what to do next.
void exercise_print_failure(const Exercise *exercise);

#endif
