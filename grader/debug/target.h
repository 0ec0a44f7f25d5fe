// The compiler being debugged: found as `uirlab grade` finds it, and built once.

#ifndef DEBUG_TARGET_H
#define DEBUG_TARGET_H

#include "commands/options.h"
#include "grade/submission.h"
#include "workspace/mirror.h"

// The options that `fuzz`, `explain` and `gpu` share, as typed.
typedef struct {
    char *week, *compiler, *jobs, *seed;
    char *own; // the value of an option of the command's own
} TargetWords;

// Their rows in a table of GOptionEntry.
// clang-format off
#define TARGET_ENTRIES(words, seed_help)                                                           \
    {"week", 'w', 0, G_OPTION_ARG_FILENAME, &(words).week, "Judge by week N's language", "N"},     \
    {"compiler", 0, 0, G_OPTION_ARG_FILENAME, &(words).compiler,                                   \
     "Use this program; build nothing", "PATH"},                                                   \
    {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &(words).jobs,                                         \
     "Run N programs at once (default: one a core)", "N"},                                         \
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &(words).seed, seed_help, "N"}
// clang-format on

typedef struct {
    Course *course;
    Workspace *workspace; // or NULL
    Mirror *mirror;       // or NULL
    const Week *week;
    Oracle oracle;
    GradeOptions options; // for any grade of it; they build nothing
    Submission submission;
    Result build;
    char *scratch; // a folder that is removed with the target
} Target;

// Finds the compiler in `folder` (NULL for here) and builds it. `seed` is the default for --seed.
// A build that fails is no error: see `build`.
Target *target_open(const TargetWords *words, const char *folder, uint64_t seed, GError **error);

// If the compiler did not build, prints why and returns true.
bool target_print_build_failure(const Target *target);

// The folder of the student's own tests, or a file in it. Free the path with g_free.
char *target_tests_path(const Target *target, const char *name);

// Writes a file in the scratch folder, making the folders between, and returns its path or NULL.
char *target_write(const Target *target, const char *name, const GString *text, GError **error);

void target_free(Target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

#endif
