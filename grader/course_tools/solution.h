// A week's solution files, and the exercises in them.

#ifndef COURSE_TOOLS_SOLUTION_H
#define COURSE_TOOLS_SOLUTION_H

#include "course_tools/material.h"

// One function that a student writes. An exercise has one or more.
typedef struct {
    char *exercise, *name, *path;
    bool is_stretch;
} ExerciseFunction;

// The paths of the week's solution files.
GPtrArray *solution_files(const Material *material, int week);

// An array of ExerciseFunction, in the order of their exercises' numbers.
GArray *solution_functions(Material *material, int week);

// The numbers of the week's exercises, stretch ones too, in order: "2.1", "2.2", ...
GPtrArray *solution_exercises(Material *material, int week);

// Whether the file at `path` holds one of these functions that is stretch work.
bool solution_is_stretch_file(const GArray *functions, const char *path);

// Adds to a table for Recipe.changes the stubs of all stretch work in weeks 1 to `last_week`.
void solution_drop_stretch(Material *material, int last_week, GHashTable *changes);

// A table for Recipe.changes that puts stubs_add_probes's probes into the week's exercises.
GHashTable *solution_with_probes(Material *material, int week);

// Adds the lines of code in a C file to `lines`, without any white space. Blank lines, comments
// and #include lines are left out.
void solution_add_code_lines(Material *material, const char *path, GPtrArray *lines);

// One line as solution_add_code_lines has it, or NULL if it would be left out.
char *solution_code_line(const char *line);

#endif
