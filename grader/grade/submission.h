// The compiler being graded: building it, running it, and saying how to do either by hand.

#ifndef GRADE_SUBMISSION_H
#define GRADE_SUBMISSION_H

#include "grade/grade.h"

typedef struct {
    char *folder;   // where make and the compiler run
    char *compiler; // both paths are absolute
    bool prebuilt;
    const Result *built; // as in GradeOptions
    int week;
    char **environment;
} Submission;

// Finds what `options` names. The compiler will have `temporary_folder` as its TMPDIR.
bool submission_open(Submission *submission, const GradeOptions *options,
                     const char *temporary_folder, GError **error);

// Runs make if there is a Makefile. Passes only if there is then a compiler that may be graded.
Result submission_build(const Submission *submission, Limits limits);

// The same, with arguments for make, in a list that ends with NULL.
Result submission_build_with(const Submission *submission, const char *const *arguments,
                             Limits limits);

// Runs `compile [SUBCOMMAND] FILE...`. `files` ends with NULL.
Process submission_run(const Submission *submission, const char *subcommand,
                       const char *const *files, Limits limits);

// The same two, as commands to paste into a shell in our current folder. Free them with g_free.
// There is no build command, but NULL, for a folder with no Makefile.
char *submission_build_command(const Submission *submission);
char *submission_command(const Submission *submission, const char *subcommand,
                         const char *const *files);

void submission_close(Submission *submission);

#endif
