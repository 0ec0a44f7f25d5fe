// A class being graded: what the steps in run.c share.

#ifndef CLASS_CLASS_H
#define CLASS_CLASS_H

#include "class/policy.h"
#include "class/roster/roster.h"
#include "class/work/dispatch.h"

enum { NO_SCORE = -1 };

typedef struct State State; // see state.h

// The `status` in grades.csv. Those up to STANDING_OVERRIDDEN have a final score.
typedef enum {
    STANDING_GRADED,
    STANDING_LATE,
    STANDING_BUILD_ERROR,
    STANDING_OVERRIDDEN,
    STANDING_PENDING,
    STANDING_MISSING,
    STANDING_DUPLICATE,
    STANDING_UNMATCHED,
    STANDING_REFUSED,
    STANDING_COUNT,
} Standing;

// A hand-in that has been read. It has either a digest or a refusal.
typedef struct {
    const Handin *handin;
    char *digest;
    char *refusal;
} Entry;

// A row of the gradebook. Every string is safe text on one line.
typedef struct {
    char *id, *name;
    const Enrolled *enrolled; // NULL without a roster, or if it lacks this student
    GPtrArray *entries;       // of Entry; exactly one, if all is well
    Moment handed_in, extension;
    const cJSON *override;
    GPtrArray *flags; // of strings, for the instructor alone

    int test_points;     // for the tests that they wrote; NO_SCORE while those are pending
    char *test_feedback; // on those tests, in lines; or NULL

    // From marks_give.
    Standing standing;
    int earned, pending, correctness; // by the tests; NO_SCORE if none were run
    bool late;
    int days_late, penalty; // the penalty is in points
    int score;              // the final one, or NO_SCORE
    GPtrArray *notes;       // of strings, which the student is told too
    double speed;           // the geometric mean of the timed ratios; 0 unless all are right
} Student;

typedef struct {
    const char *command;                                              // "class" or "pool"
    const char *submissions, *out, *roster, *policy, *times, *column; // the last four may be NULL
    int week, jobs;
    bool unconfined, regrade, slurm;
    const char *const *sbatch_options;
} ClassOptions;

typedef struct {
    const ClassOptions *options;
    Course *course;
    const Week *week; // with the policy's weights
    Policy *policy;
    Roster *roster; // or NULL
    Download *download;
    bool has_times;
    GPtrArray *students; // of Student: those of the roster in its order, then any others
    GHashTable *by_key;  // see students_find
    GPtrArray *notices;  // of safe strings, about the class as a whole

    State *state;
    GPtrArray *digests; // of all different sources; the strings are the entries'
    Settings settings;
    Dispatch dispatch;       // under those settings
    GHashTable *void_groups; // for the name of each: the reason
    int max_score;
    int max_test_points;          // of those, for the tests that students wrote
    GPtrArray *confinements;      // the sentences of the transcripts, each once
    GHashTable *failures;         // for each test's name: how many students fail it
    size_t graded, reused, built; // counts of submissions
} Class;

// A class with nobody in it. An export has no `options`.
Class class_new(const ClassOptions *options);

// Sets the course, the week, the policy and the settings. `policy` is a path, or NULL.
bool class_read_rules(Class *class, int week, const char *policy, GError **error);

void class_free(Class *class);

// "build_error"
const char *standing_name(Standing standing);

// Adds a line, as safe text, to some flags, notes or notices.
void class_remark(GPtrArray *remarks, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The remarks with `separator` between them. Free the text with g_free.
char *class_join(const GPtrArray *remarks, const char *separator);

// A path in the --out folder. Free it with g_free.
char *class_path(const Class *class, const char *relative);

// Whether the roster is an LMS's sheet, and we know what full marks are there.
bool class_fills_roster(const Class *class);

// A score in hundredths of the LMS's points, rounded down; NO_SCORE stays as it is.
int class_scale(const Class *class, int score);

#endif
