// A graded week, as its tests/weekNN-topic/week.json describes it.

#ifndef COURSE_WEEK_H
#define COURSE_WEEK_H

#include "course/kind.h"
#include "kernels/speed.h"
#include "support/process.h"

#include <glib.h>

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

// Fills in the fields that the week.json at `path` gives.
bool week_read(Week *week, const char *path, GError **error);

// Frees a Week and its strings.
void week_free(void *pointer);

#endif
