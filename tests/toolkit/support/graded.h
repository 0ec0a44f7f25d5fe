// Runs the real `uirlab grade` and reads what it wrote.

#ifndef TESTS_GRADED_H
#define TESTS_GRADED_H

#include "support/toolkit.h"

#include <cJSON.h>

// Programs for weeks 1 and up, with the outcomes that their names say.
#define MATCH_PROGRAM "%a = add 1 2\n%t = assert %a 3\n"
#define MISMATCH_PROGRAM "%a = add 1 2\n%t = assert %a 4\n"
#define REJECTED_PROGRAM "%a = add 1 true\n%t = assert %a 3\n"

typedef struct {
    Process process;
    const char *report; // its stdout
    cJSON *json;
} Graded;

// GRADE("--week", "1", ...) adds --json, and keeps the cache out of the user's. GRADE_COURSE takes
// first the folder of another course.
#define GRADE_COURSE(course, ...) graded_run(course, (const char *const[]){__VA_ARGS__, NULL})
#define GRADE(...) GRADE_COURSE(NULL, __VA_ARGS__)
Graded graded_run(const char *course, const char *const *arguments);

// A number at the top of the JSON, such as "score". It must be whole.
int graded_number(const Graded *graded, const char *key);

// A field of the test whose name is `name`, or ends in a slash and `name`.
const char *graded_field(const Graded *graded, const char *name, const char *key);

// How many tests have a status, or for NULL how many there are.
int graded_count(const Graded *graded, const char *status);

void graded_free(Graded *graded);

#define assert_status(graded, name, status)                                                        \
    assert_string_equal(graded_field(&(graded), name, "status"), status)
#define assert_message(graded, name, part)                                                         \
    assert_contains(graded_field(&(graded), name, "message"), part)

// Makes a folder whose `compile` is a shell script with this body, and returns the folder. In the
// script, $UIRC is the reference compiler.
const char *graded_submission(const char *body);

// The body of a script that does as the reference does.
#define HONEST "exec \"$UIRC\" \"$@\""

// Makes a folder with add.uir, mismatch_add.uir and rejected_add.uir.
const char *graded_three_tests(void);

// Writes the week.json of `week` ("week01-a") in a course, given the members of two of its objects.
// Returns the week's folder.
const char *graded_week(const char *course, const char *week, const char *points,
                        const char *random_tests);

// The same, with one more member at the top.
const char *graded_week_with(const char *course, const char *week, const char *points,
                             const char *random_tests, const char *member);

#endif
