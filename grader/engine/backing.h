// What `train`, `generate` and `demo` run on: a compiler that the command line chooses, and the
// reference.

#ifndef ENGINE_BACKING_H
#define ENGINE_BACKING_H

#include "engine/compiler.h"

#include <stdio.h>

// The options that choose, as typed.
typedef struct {
    const char *folder;
    char *compiler, *week, *threads;
    gboolean reference, check;
} BackingOptions;

// Rows for a table of GOptionEntry, which fill a BackingOptions.
// clang-format off
#define BACKING_ENTRIES(options)                                                                   \
    {"compiler", 0, 0, G_OPTION_ARG_FILENAME, &(options)->compiler,                                \
     "Use this program; build nothing", "PATH"},                                                   \
    {"reference", 0, 0, G_OPTION_ARG_NONE, &(options)->reference,                                  \
     "Use the reference compiler", NULL},                                                          \
    {"week", 'w', 0, G_OPTION_ARG_FILENAME, &(options)->week,                                      \
     "Compile as in week N, from 6 on", "N"},                                                      \
    {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &(options)->threads,                                   \
     "Allow N threads (default: one a core)", "N"}
#define BACKING_CHECK_ENTRY(options)                                                               \
    {"check", 0, 0, G_OPTION_ARG_NONE, &(options)->check,                                          \
     "Compare every call with the reference's", NULL}
// clang-format on

typedef struct {
    Course *course;
    char *folder; // for temporary files
    Compiler compiler, reference;
    bool checks; // the reference's kernels must give the same bits in every call
    int threads;
} Backing;

enum { LATEST_WEEK = 0 };

// Finds the compiler. `week` is the one to compile as if neither the options nor a workspace say.
// Close the backing in either case.
bool backing_open(Backing *backing, const BackingOptions *options, int week, GError **error);
void backing_close(Backing *backing);

// The exit status for a run's result. The compiler's failure is printed on `stream`, and our own
// is put in `error`.
int backing_conclude(const Result *result, FILE *stream, GError **error);

// What to say after a hash of the results: whether they were compared with the reference's.
const char *backing_assurance(const Backing *backing);

#endif
