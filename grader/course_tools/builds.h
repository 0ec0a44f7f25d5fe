// Builds variants of the compiler. Objects are cached by content, so a variant costs only its
// changed files and a link. A file sees the headers of no week after its own.

#ifndef COURSE_TOOLS_BUILDS_H
#define COURSE_TOOLS_BUILDS_H

#include "course_tools/material.h"
#include "grade/grade.h"

typedef struct {
    int weeks;           // the layers of weeks 1 to this one
    bool is_starter;     // the last of them has its stubs, and not its solutions
    bool is_sanitized;   // by ASan and UBSan
    GHashTable *changes; // NULL, or from paths to new texts; other files must give no warning
} Recipe;

// Links the compiler as FOLDER/compile.
bool builds_compiler(Material *material, const Recipe *recipe, const char *folder);

// Grades FOLDER/compile with the seed that students get. `only` is "run/NAME" for one test of the
// week and its twins, "" for all of the week's own, and NULL for earlier weeks' too. NULL on
// failure.
Grade *builds_grade(Material *material, const char *folder, int week, const char *only, int jobs);

// Links the cmocka tests of the recipe's last week as FOLDER/exercises.
bool builds_exercise_tests(Material *material, const Recipe *recipe, const char *folder);

// Runs FOLDER/exercises on one exercise ("2.7"), or on all if that is NULL. It prints "pass 2.7",
// "todo 2.7" or "fail 2.7" for each. `variable` is as for material_run.
Process builds_run_exercise_test(const Material *material, const char *folder, const char *exercise,
                                 const char *variable);

// "test_2_07" for exercise 2.7.
char *builds_test_name(const char *exercise);

// "run/NAME" for the name or the path of a test program.
char *builds_short_name(const char *test);

// An empty table for Recipe.changes, which owns its keys and values.
GHashTable *builds_no_changes(void);

#endif
