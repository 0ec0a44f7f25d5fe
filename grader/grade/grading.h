// A grade in progress: what the steps of grade_run share.

#ifndef GRADE_GRADING_H
#define GRADE_GRADING_H

#include "confine/confined_oracle.h"
#include "grade/grade.h"
#include "grade/handover.h"
#include "grade/submission.h"

typedef struct Reuse Reuse;

typedef struct {
    const Course *course;
    const GradeOptions *options;
    Grade *grade;
    Oracle oracle;
    ConfinedOracle judge; // of what `simplify` prints; open only if a test needs it
    Limits limits;
    Submission submission;
    char *shared_folder;  // the compiler's: programs handed to it, and unless confined its TMPDIR
    char *private_folder; // ours: random tests under their telling names, and the compiler's output
    Reuse *reuse;         // or NULL
    bool built_kernels;
    atomic_bool could_not_keep;

    GMutex lock; // guards what follows, and the callbacks
    GradeProgress progress;
    int timeouts_in_a_row[KIND_COUNT];
    bool stopped;
} Grading;

// Gives a test its result, which it takes over, and tells the caller of grade_run.
void grading_finish(Grading *grading, Test *test, Result result);

// Finishes a test as skipped if it should not be started now. Returns whether it did.
bool grading_skip(Grading *grading, Test *test);

// As handover_open, to a place where the compiler can read it.
bool grading_hand_over(const Grading *grading, const Test *test, Handover *handover,
                       GError **error);

// Whether a test is secret, and is to be kept from the others.
bool grading_is_last(const Grading *grading, const Test *test);

// Makes room among the random tests that earlier grades have kept.
void grading_prune_kept_programs(void);

// Copies a random test to where it will outlast this run, and makes that its path.
void grading_keep_program(Grading *grading, Test *test);

void grading_enter_stage(Grading *grading, Stage stage);

// Adds a line to the grade's notices.
void grading_notice(Grading *grading, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A file in the private folder that is this test's own. Free the path with g_free.
char *grading_scratch_file(const Grading *grading, const Test *test);

// What that file holds, to be freed with g_free. If it cannot be read, finishes the test as our
// fault and returns NULL.
char *grading_read_scratch_file(Grading *grading, Test *test, size_t *length);

// The options that every checker of rendered text starts from.
KernelOptions grading_kernel_options(const Grading *grading);

// The result for a failure of the oracle or of our own files.
Result grading_fault(const GError *error);

// The subcommand that a test's program is given to, or NULL in the batch protocol.
const char *grading_subcommand(const Grading *grading, const Test *test);

#endif
