// Grades one compiler on one week: options in, results out. Nothing here prints.
//
// Several grades may run at once, from different threads.

#ifndef GRADE_GRADE_H
#define GRADE_GRADE_H

#include "confine/confine.h"
#include "grade/test.h"

typedef enum {
    STAGE_PREPARING, // building the submission and asking the oracle
    STAGE_TESTING,
    STAGE_TIMING,
} Stage;

typedef struct Grade Grade;

typedef struct {
    Stage stage;
    size_t tests, finished, failed; // `tests` is 0 while preparing
    const Grade *grade; // with all of its tests; only those given to on_result have a result
} GradeProgress;

enum { GRADE_DEFAULT_SEED = 1 };

// Only `week` and `jobs` are required.
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): the order is for readers
    int week;
    int jobs;
    const char *folder;        // the submission; by default, the current folder
    const char *compiler;      // grade this program as it is, rather than build `folder`
    const char *outside_tests; // a folder of .uir files to use instead of the course's
    bool batch;                // the compiler speaks only `compile FILE...`
    const char *filter;        // run only tests whose names hold this text, and their twins
    uint64_t seed;             // of the random tests, the inputs and the order
    Limits limits;             // each that is not 0 replaces the week's
    bool exhaustive;           // never skip tests because so many before them timed out
    bool reuses_work;          // see reuse.h; never for a grade that counts, nor with `confinement`
    bool gives_up_on_hangs;    // see hangs.h
    const char *keep_folder;   // for random tests that fail; by default, in the user's cache
    const int *unscored_weeks; // their tests run, but earn nothing; ends with 0

    // Confines the build, the compiler, its kernels and the oracle that reads its output. They work
    // in a copy of `folder`, unless `built` or `disposable` says that there is one already.
    const Confinement *confinement;
    bool disposable; // `folder` is as a SandboxSpec's must be

    const Oracle *oracle; // asked in place of the course's, about tests that nobody vouches for

    const Result *built;  // `compiler` was built elsewhere from `folder`, with this result
    bool kinds_by_folder; // outside tests in a folder such as render/ are of that kind

    const Test *outside_as; // `outside_tests` is one file, which gets this name and kind

    // More tests for the week, in folders such as run/. Their names have /hidden/ in them.
    const char *hidden_tests;
    // Secret tests run after all others, so that nothing printed for the others can tell of them.
    bool secret_tests_last;
    const char *postponed_folder; // see postponed.h
    bool resumes_postponed;       // this is the second half; `choose` must pick the timed tests

    int earlier_one_in; // if above 1, the seed picks about one in so many of earlier weeks' tests
    bool without_speed; // leave out the tests whose speed would be scored
    bool times_briefly; // spend little on a speed that is not scored
    bool benchmark;     // run only timed tests, and do not score their speed
    const char *const *programs; // with `benchmark`: files to time instead; ends with NULL

    // As `filter`, but runs the tests for which it is true. Their results are not yet known.
    bool (*choose)(const Test *test, void *context);
    // Both are called from any thread, one call at a time. If on_result returns false, the tests
    // that have not started are skipped.
    bool (*on_result)(const Test *test, void *context);
    void (*on_progress)(const GradeProgress *progress, void *context);
    void *context;
} GradeOptions;

// Counts and points for some of the tests.
typedef struct {
    const char *name; // a kind of test, or "earlier weeks"
    size_t tests, passed, failed;
    int score, pending, max_score;
} Tally;

struct Grade {
    const Week *week; // belongs to the course
    uint64_t seed;
    GPtrArray *tests; // of Test, all finished, by week, kind and name
    bool partial;     // these are not the week's tests, or not all: each group counts one point
    bool interrupted;
    int borrowed[MOST_WEEKS + 1]; // the unscored weeks; ends with 0
    const char *confinement;      // its name
    GArray *sections;             // of Tally
    Tally total;
    size_t counts[STATUS_COUNT];
    GPtrArray *notices; // of safe strings: what the reader should know about this run
    double seconds;
};

// Returns NULL if grading could not start, as for a missing folder. A compiler that does not build
// is no such error: it gets a grade.
Grade *grade_run(const Course *course, const GradeOptions *options, GError **error);

// A grade with no tests yet.
Grade *grade_new(const Week *week, uint64_t seed);

void grade_free(Grade *grade);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grade, grade_free)

#endif
