// One test: a program, what a compiler must do with it, and how that went.

#ifndef GRADE_TEST_H
#define GRADE_TEST_H

#include "course/course.h"
#include "gpu/gpu.h"
#include "support/oracle.h"

enum { NO_COST = -1 };

typedef struct {
    char *name;        // "week02-runtime/run/store_load.uir"; safe text on one line
    char *path;        // absolute
    char *group;       // tests of one group earn their points together or not at all
    char *description; // the comment that opens the file, as safe text; may be NULL
    size_t size;       // in bytes
    Kind kind;
    int week;                       // the one it was written for; 0 for an outside test
    bool generated;                 // its file is temporary
    bool hidden;                    // it is one of GradeOptions.hidden_tests
    Outcome outcome;                // as its name gives it; MATCH stands for any valid program
    int line;                       // that the verdict must name, or 0
    long cost;                      // the most that a simplified body may cost, or NO_COST
    CountLimit limits[COUNT_KINDS]; // on a rendered kernel; for C, only stored and scratch
    CountLimit code;                // on the machine code of its C
    unsigned targets;               // a bit for each kind that its `# targets:` comment names
    Answer answer;                  // the oracle's, while the test is being graded

    bool was_rendered; // so a build error is its kernel's, not the compiler's
    char *pass_key;    // under which reuse.h is to note a pass, or NULL
    bool finished;
    Result result;
    char *command;       // for a failure: a shell command that does what the grader did
    KernelTiming timing; // for a timed test whose kernel was right
    GpuFigures figures;  // for a cuda test
} Test;

// The outcome that a file's name gives, and in `stem` the rest of that name.
Outcome test_outcome_of_name(const char *file_name, const char **stem);

// Reads the test in `path`. `name` may end in a file's name with folders before it.
Test *test_read(const char *path, const char *name, Kind kind, int week, GError **error);

// False for a program of gpu/ that was read as a kind which is not among its targets.
bool test_is_of_its_kind(const Test *test);

// What gpu_check needs to know of a cuda or wgsl test, but for the text.
GpuJob test_gpu_job(const Test *test, uint64_t seed);

// A number that depends on the run's seed and on the test's name, and on nothing else.
uint64_t test_seed(const Test *test, uint64_t seed);

// Whether a class must not see it: it is hidden, or was made from the seed.
bool test_is_secret(const Test *test);

// Takes a Test, in the form that GLib's containers want.
void test_free(void *pointer);

#endif
