// A tiny course and a class to grade on it, for the tests of `uirlab class`.

#ifndef TESTS_CLASSROOM_H
#define TESTS_CLASSROOM_H

#include "support/student.h"

// The course's week 1 has two pairs of twins, `add` and `mul`, for 1,000 points. These are bodies
// of scripts that get both pairs right, and only `add`.
#define RIGHT_SCRIPT                                                                               \
    "case $(cat \"$2\") in\n"                                                                      \
    "*true*) echo \"$2:1: rejected: a bool\" >&2; exit 2;;\n"                                      \
    "esac\n"
#define HALF_SCRIPT "if grep -q mul \"$2\"; then exit 9; fi\n" RIGHT_SCRIPT

// Whether programs can be confined here. If not, it prints why the tests are skipped.
bool classroom_can_confine(void);

// Makes a folder with the course in course/, and an empty class/.
const char *classroom_new(void);

// Adds a week 2 with one timed test, for 1,000 points. Returns the body of a script that passes it.
const char *classroom_add_timed_week(const char *room);

// Writes a script as `compile` in a folder of the room, such as "class/ada". No two are the same.
void classroom_submit(const char *room, const char *folder, const char *body);

// Writes policy.json, given its members other than the format, with ' for each ".
void classroom_policy(const char *room, const char *members);

// Runs a shell command in the room, with its course, as student_runs does.
#define IN_ROOM(room, status, command)                                                             \
    student_runs(room, status, "export UIRLAB_COURSE=\"$PWD/course\"; " command)

// The usual command, to which options may be added.
#define GRADE_CLASS "uirlab class class --week 1 --out out"

// A file of the room. It is kept until the program ends.
const char *classroom_read(const char *room, const char *path);

// Checks that a row of out/grades.csv starts with this text.
#define assert_row(room, start) assert_contains(classroom_read(room, "out/grades.csv"), "\n" start)

// Writes a zip or, for a name that ends in .tar, a tar. `members` has a path and then a text for
// each, and ends with NULL. The texts "<link>" and "<device>" stand for those.
void classroom_archive(const char *room, const char *name, const char *const *members);
#define ARCHIVE(room, name, ...) classroom_archive(room, name, (const char *[]){__VA_ARGS__, NULL})

#endif
