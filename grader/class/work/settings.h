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
    Limits limits;      // here and below, 0 stands for the usual limit
    int build_seconds, disk_mebibytes, processes;
    int last_borrowable_week;
    bool unconfined;

    char **secrets; // paths that no submission may read
    char *folder;   // of the results: OUT/private/results-HASH
} Settings;

// The hash for the folder's name. Free it with g_free.
char *settings_hash(const Settings *settings, const Course *course, GError **error);

// These keep the settings in their folder, for the processes that do the grading.
bool settings_save(const Settings *settings, GError **error);
bool settings_load(Settings *settings, const char *folder, GError **error);

// The options with which every submission is graded.
GradeOptions settings_options(const Settings *settings);

// Sets `confinement`, to NULL if the settings ask for none.
bool settings_confine(const Settings *settings, const Course *course, Confinement **confinement,
                      GError **error);

// The file in the results' folder for some sources, with an ending such as ".json"; and the zip of
// those sources. Free the paths with g_free.
char *settings_file(const Settings *settings, const char *digest, const char *ending);
char *settings_sources(const Settings *settings, const char *digest);

void settings_free(Settings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_free)

#endif
