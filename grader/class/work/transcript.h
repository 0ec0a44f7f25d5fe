// One submission's results on the disk: every test's, hidden ones too, but no points. Those are
// worked out afresh each time, so that a new weight or a void test needs nothing to be run again.

#ifndef CLASS_WORK_TRANSCRIPT_H
#define CLASS_WORK_TRANSCRIPT_H

#include "class/work/settings.h"

typedef struct {
    Grade *grade;      // its tests have no paths or commands, and it has not been scored
    bool built;        // make gave a compiler
    char *confinement; // the sentence on what was in force
} Transcript;

// NULL if there is none that can be read.
Transcript *transcript_load(const Settings *settings, const char *digest, const Week *week);

// Replaces the file in one step.
bool transcript_save(const Transcript *transcript, const Settings *settings, const char *digest,
                     GError **error);

// Takes the seed out of the names of the grade's random tests, also where a notice has one.
void transcript_hide_seed(Grade *grade);

// The same for one name. Free it with g_free.
char *transcript_test_name(const char *name, uint64_t seed);

// The test of this name, of which the first folders and the .uir may be left out. It is an error if
// there is none, or more than one.
const Test *transcript_find_test(const Grade *grade, const char *name, GError **error);

// Whether only the timing of its kernel is left to do, or to do again.
bool transcript_awaits_timing(const Test *test);

void transcript_free(Transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)

#endif
