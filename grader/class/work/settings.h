// Everything besides a submission's sources that its results depend on.
//
// Results are kept in a folder that is named by a hash of all this, of the tests and of the
// toolkit, each in a file that is named by a hash of the sources. So whatever is found there may be
// used again, and a change to anything leads to another file.

#ifndef CLASS_WORK_SETTINGS_H
#define CLASS_WORK_SETTINGS_H

#include "grade/grade.h"

typedef struct {
    int week;
    uint64_t seed;
    char *hidden_tests; // or NULL
    char *pool_tests; // NULL, or a folder of students' tests, which are run in place of the week's
    Limits limits;    // here and below, 0 stands for the usual limit
    int build_seconds, disk_mebibytes, processes;
    int last_borrowable_week;
    bool unconfined;

    char **secrets; // paths that no submission may read
    char *store;    // OUT/private, for sources_store and sources_load
    char *folder;   // of the results: OUT/private/results-HASH
} Settings;

// Sets `folder`, and saves the settings there for the processes that do the grading.
bool settings_save(Settings *settings, const Course *course, GError **error);
bool settings_load(Settings *settings, const char *folder, GError **error);

// Whether the tests and the toolkit are still those that `folder` was named for.
bool settings_are_current(const Settings *settings, const Course *course);

// For the end of a run: unless they are, it removes the results, which are then of two kinds.
bool settings_confirm(const Settings *settings, const Course *course, GError **error);

// Removes the results in a store, under all settings.
void settings_remove_results(const char *store);

// The options with which every submission is graded.
GradeOptions settings_options(const Settings *settings);

// Sets `confinement`, to NULL if the settings ask for none.
bool settings_confine(const Settings *settings, const Course *course, Confinement **confinement,
                      GError **error);

// A file in the results' folder, such as a digest's with the ending ".json". Free it with g_free.
char *settings_file(const Settings *settings, const char *name, const char *ending);

void settings_free(Settings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_free)

#endif
