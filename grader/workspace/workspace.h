// A student's project folder, and what .uirlab/workspace.json records about it.

#ifndef WORKSPACE_WORKSPACE_H
#define WORKSPACE_WORKSPACE_H

#include "confine/confine.h"
#include "course/course.h"

#include <cJSON.h>

#define WORKSPACE_STATE ".uirlab/workspace.json"

typedef struct {
    const char *name; // as typed, and as the folder of its templates
    const char *title;
    bool layered; // it is built from the course's C, a folder a week, and has exercise tests
} Language;

typedef struct {
    Course *course;
    char *root; // absolute
    const Language *language;
    int week;
    bool borrowed[MOST_WEEKS + 1];
    cJSON *given;    // for each given file, by path, a hash of it as it was delivered
    cJSON *starting; // the same for the files that became the student's
    // For someone else's workspace: of its build and its grade. Its mirror is then always fresh.
    const Confinement *confinement;
} Workspace;

// NULL, with an error that lists the languages, if there is no such one.
const Language *language_named(const char *name, GError **error);

// The root of the workspace that holds `folder` (NULL for here), or NULL. Free it with g_free.
char *workspace_find(const char *folder);

// A workspace in C at week 1, of which nothing is on disk yet.
Workspace *workspace_new(const char *root, GError **error);

// Opens the workspace that holds `folder` (NULL for here).
Workspace *workspace_open(const char *folder, GError **error);

// Records the state in one step. A command does this last, so that one which was cut short has not
// happened, and can be run again.
bool workspace_save(const Workspace *workspace, GError **error);

// The course's week of a number from 1 to the workspace's own.
const Week *workspace_week(const Workspace *workspace, int number);

// These return new strings. The second is the path as the user would type it, as safe text.
char *workspace_path(const Workspace *workspace, const char *relative);
char *workspace_shown_path(const Workspace *workspace, const char *relative);

void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

#endif
