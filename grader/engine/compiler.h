// The compiler that renders a model's kernels: a student's, or the reference.

#ifndef ENGINE_COMPILER_H
#define ENGINE_COMPILER_H

#include "grade/submission.h"
#include "workspace/mirror.h"

enum { FIRST_TRAINING_WEEK = 6, MODELS_WEEK = 10 };

typedef struct {
    Submission submission;
    bool is_reference;
    char *name; // for people: "the reference compiler"

    // The rest is private.
    Workspace *workspace;
    Mirror *mirror;
} Compiler;

// Finds the compiler as `uirlab grade` would, from the options' `folder`, `compiler`, `week` and
// `jobs`. If they name none and we are in no workspace, it is the reference. Week 0 stands for
// a workspace's own, the latest for the reference, and otherwise `usual_week`. Close the compiler
// in either case.
bool compiler_find(Compiler *compiler, const Course *course, GradeOptions options, int usual_week,
                   const char *temporary_folder, GError **error);

// Builds it, unless it is built already.
Result compiler_build(const Compiler *compiler);

// On a pass, `text` receives a program's text for `target`, which is NULL for C. Free it with
// process_free.
Result compiler_render(const Compiler *compiler, const char *target, const char *program,
                       Process *text);

void compiler_close(Compiler *compiler);

#endif
