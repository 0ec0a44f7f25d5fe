// The course as data: where it is, and each week's tests/weekNN-topic/week.json.

#ifndef COURSE_COURSE_H
#define COURSE_COURSE_H

#include "kernels/speed.h"
#include "support/process.h"

#include <glib.h>

enum { MOST_WEEKS = 99, FIRST_GPU_WEEK = 8 };

typedef enum {
    KIND_RUN,
    KIND_SIMPLIFY,
    KIND_RENDER,
    KIND_TIMED,
    KIND_CUDA, // these three share their programs, each of which names its targets
    KIND_WGSL,
    KIND_WEBGPU,
    KIND_COUNT,
} Kind;

typedef struct {
    int number;
    char *name;   // "week02-runtime"
    char *folder; // of its tests
    char *title;
    char *libraries; // that its given code needs: pkg-config's names, between spaces; may be empty
    char *stretch_steps; // of the reference, that the lab's solution lacks; may be NULL
    bool lifts_counts;   // from here on, earlier weeks' limits on stores and scratch do not apply
    int points[KIND_COUNT];       // for all of this week's tests of a kind
    int earlier_points;           // for all tests of earlier weeks
    int random_tests[KIND_COUNT]; // how many to generate
    SpeedBands bands;             // for its timed tests; with none, speed is not scored
    Limits limits;                // on one run of the compiler
    Limits build_limits;          // on `make`
} Week;

typedef struct {
    char *root;
    char *reference;  // path of uirc
    GPtrArray *weeks; // of Week, in order
} Course;

// "render"
const char *kind_name(Kind kind);

// The kind of that name, or KIND_COUNT.
Kind kind_named(const char *name);

// Where a week keeps the kind's programs: "render", "gpu".
const char *kind_folder(Kind kind);

// The words that go before the file: "render --target cuda".
const char *kind_command(Kind kind);

// Whether that command is `run`, which gives a verdict and buffers.
bool kind_runs(Kind kind);

bool kind_is_gpu(Kind kind);

// The folder that UIRLAB_COURSE names, or else the one that this uirlab was built in.
char *course_find_root(void);

// Opens the course there, or in another folder. The reference is always the uirc beside us.
Course *course_open(GError **error);
Course *course_open_at(const char *root, GError **error);

// NULL, with an error that lists the weeks, if there is no such week.
const Week *course_week(const Course *course, int number, GError **error);

const Week *course_last_week(const Course *course);

// The stretch steps of weeks 1 to `week`, with commas between, as a new string.
char *course_stretch_steps(const Course *course, int week);

// Whether the limits on stores and scratch of a test from week `from` still hold in `week`.
bool course_keeps_counts(const Course *course, int from, int week);

// What pkg-config answers to `option` ("--cflags" or "--libs") for the libraries of weeks 1 to
// `week`, as words; NULL if one is not installed. Free them with g_strfreev.
char **course_library_flags(const Course *course, int week, const char *option, GError **error);

void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

#endif
