// The compiler being graded: building it, running it, and saying how to do either by hand.

#ifndef GRADE_SUBMISSION_H
#define GRADE_SUBMISSION_H

#include "grade/grade.h"

typedef struct {
    char *folder;   // as the user knows it
    char *compiler; // likewise; all four paths are absolute
    char *home;     // where make and the compiler run: `folder`, unless they are confined
    char *program;  // the compiler that is run there
    bool owns_home; // it is a copy that we made
    Sandbox *sandbox;
    bool prebuilt;
    const Result *built; // as in GradeOptions
    int week;
    char **environment;
} Submission;

// Finds what `options` names. The compiler will have `temporary_folder` as its TMPDIR, or if
// confined may read it, and has a TMPDIR of its own. It may be NULL. Close it even if this fails.
bool submission_open(Submission *submission, const GradeOptions *options,
                     const char *temporary_folder, GError **error);

// Runs any program where and as make would be run. `arguments` ends with NULL.
Process submission_run_tool(const Submission *submission, const char *tool,
                            const char *const *arguments, Limits limits);

// Runs make if there is a Makefile. Passes only if there is then a compiler that may be graded.
Result submission_build(const Submission *submission, Limits limits);

// The same, with arguments for make, in a list that ends with NULL.
Result submission_build_with(const Submission *submission, const char *const *arguments,
                             Limits limits);

// Runs `compile [SUBCOMMAND] FILE...`. The subcommand may be several words; `files` ends with NULL.
Process submission_run(const Submission *submission, const char *subcommand,
                       const char *const *files, Limits limits);

// The same two, as commands to paste into a shell in our current folder. Free them with g_free.
// There is no build command, but NULL, for a folder with no Makefile.
char *submission_build_command(const Submission *submission);
char *submission_command(const Submission *submission, const char *subcommand,
                         const char *const *files);

void submission_close(Submission *submission);

#endif
