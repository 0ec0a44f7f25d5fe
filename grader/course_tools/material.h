// The course's checkout as its own checks see it, and the problems that they find there.
//
// Paths start at the top of the checkout. A function that fails has reported
// a problem, so its caller only has to stop. All may be called from any thread.

#ifndef COURSE_TOOLS_MATERIAL_H
#define COURSE_TOOLS_MATERIAL_H

#include "grade/test.h"
#include "support/json_file.h"

#include <glib.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Process, process_free)

typedef struct {
    const Course *course;
    const char *root;            // the course's
    char *programs, *scratch;    // the folder of uirlab and uirc; ours
    char *objects;               // the cache of compiled files
    char *weeks[MOST_WEEKS + 1]; // by number: "week01-graphs", or NULL
    int last_week;               // weeks 1 to this one have exercises; week 0 has only lessons
    int jobs;
    atomic_int problems;
} Material;

// Also makes the top of the checkout the current folder. Close the material even if this fails.
bool material_open(Material *material, const Course *course, int jobs);
void material_close(Material *material);

// Prints "PATH:LINE: message", without the line if it is 0. Returns false.
bool material_problem(Material *material, const char *path, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// "tests/week01-graphs/NAME". With no name, the folder.
char *material_path(const Material *material, const char *part, int week, const char *name);

// The week that a path such as "lessons/week02-runtime/lab.md" belongs to, or -1.
int material_week_of(const Material *material, const char *path);

bool material_has(const char *path);

// The paths of the files in a folder whose names match `pattern` ("*.c"), sorted. A missing folder
// has none.
GPtrArray *material_list(const char *folder, const char *pattern);

// The week's test programs, as an array of Test.
GPtrArray *material_programs(Material *material, int week);

// A file's text, with LF line endings and no byte-order mark; NULL on failure.
char *material_read(Material *material, const char *path);

// A JSON object of format 1; NULL on failure.
cJSON *material_read_json(Material *material, const char *path);

// Makes a generated file hold `text`. With `only_check` it writes nothing, and a difference is a
// problem that `uirlab course COMMAND` mends.
bool material_update(Material *material, const char *path, const char *text, bool only_check,
                     const char *command);

// A new empty folder that lasts until material_close.
char *material_scratch(Material *material);

// Runs a command in `folder` (NULL for the top), with uirc and uirlab on PATH and nothing in the
// environment that would change their output. `variable` is NULL or one more "NAME=value".
Process material_run(const Material *material, const char *folder, const char *variable,
                     const char *const *arguments);

// Reports that `what` ended as it did, and what it printed. Returns false.
bool material_process_problem(Material *material, const char *path, int line, const char *what,
                              const Process *process);

#endif
