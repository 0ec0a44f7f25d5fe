// A bundle: the course, the policy and the settings that a grading platform needs, as a folder.
//
//   bundle.json   the settings below
//   policy.json   of the instructor's policy, the rules that name no student; it always has a seed
//   hidden/       the policy's hidden tests
//   course/       the source of uirlab and uirc, and the tests

#ifndef EXPORT_BUNDLE_H
#define EXPORT_BUNDLE_H

#include "class/policy.h"

#define BUNDLE_POLICY "policy.json"

typedef enum { PLATFORM_GRADESCOPE, PLATFORM_AUTOLAB, PLATFORM_COUNT } Platform;

typedef struct {
    const char *name, *title;
    int seconds;          // the default limit on a whole run
    int jobs;             // how many tests to run at once
    int memory_mebibytes; // the most that a test may have by default, or 0 for the week's own
    int processes;        // likewise
} PlatformFacts;

extern const PlatformFacts platforms[PLATFORM_COUNT];

typedef struct {
    Platform platform;
    int week;
    int seconds;         // the platform's limit, as the instructor has set it
    bool unconfined;     // grade even where programs cannot be confined
    const char *problem; // Autolab's name for the score; an interned string
} Bundle;

// Returns the bundle as a tar file whose one folder is bundle/, or NULL.
GBytes *bundle_pack(const Bundle *bundle, const Course *course, const Policy *policy,
                    GError **error);

bool bundle_read(Bundle *bundle, const char *folder, GError **error);

#endif
