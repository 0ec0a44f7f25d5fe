// The instructor's rules for one week's grading, from one JSON file: see docs/policy.md.

#ifndef CLASS_POLICY_H
#define CLASS_POLICY_H

#include "class/intake/unpack.h"
#include "class/roster/moment.h"
#include "course/course.h"
#include "pool/rules.h"
#include "support/json_file.h"

#include <stdint.h>

enum { NOT_SET = -1 };

typedef struct {
    cJSON *json; // the whole file, or an empty policy. The members below point into it
    char *path;  // for messages

    // What the tests' results depend on.
    bool has_seed;
    uint64_t seed;
    char *hidden_tests;            // absolute, or NULL
    Limits limits;                 // each is 0 unless it is set
    int build_seconds;             // likewise
    int disk_mebibytes, processes; // likewise
    int last_borrowable_week;      // or NOT_SET
    Quota quota;
    bool has_student_tests;
    PoolRules student_tests;

    // What only the scores depend on.
    const cJSON *weights;     // by kind of test, and "earlier_weeks": points
    const cJSON *voided;      // by test: the reason
    const cJSON *overrides;   // by student: "score" and "reason"
    const cJSON *extensions;  // by student: a deadline
    const cJSON *submissions; // by hand-in's label: a student, or null to set it aside
    bool missing_is_zero;
    Moment deadline;
    GTimeZone *zone;                 // or NULL
    char *times;                     // the absolute path of the file of hand-in times, or NULL
    int percent_a_day, flat_percent; // each may be NOT_SET
    int grace_minutes;
    const char *column; // of the LMS's sheet, or NULL
    int hundredths;     // of the LMS's points for full marks, or 0
} Policy;

// With no path, gives the defaults. A misspelt key or a doubtful value is an error.
Policy *policy_read(const char *path, GError **error);

// The seed that a phrase stands for.
uint64_t policy_seed_from(const char *phrase);

// Replaces the week's points with the policy's weights.
void policy_weigh(const Policy *policy, Week *week);

void policy_free(Policy *policy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Policy, policy_free)

#endif
