// A program under study, and how the compiler fared on it.

#ifndef DEBUG_SPECIMEN_H
#define DEBUG_SPECIMEN_H

#include "debug/target.h"

typedef struct {
    char *name; // "render/mismatch_sum.uir": it gives the kind, the outcome and a kernel's inputs
    Kind kind;  // never KIND_TIMED
    GString *text;
    char *home;  // for a program that may name files with `url=`, its own path; or else NULL
    bool frozen; // a kernel that is called once, on the program's `data`, not on random inputs
    Result result;
} Specimen;

// Copies both texts. The result is not known yet.
Specimen *specimen_new(const char *name, Kind kind, const char *text, size_t length);

// The program and the result of a graded test.
Specimen *specimen_of_test(const Test *test, GError **error);

// A file that holds the program, and from which its urls lead where they should. It lasts until the
// next call. Free the path with g_free.
char *specimen_file(const Specimen *specimen, const Target *target, GError **error);

// Sets the result, as `uirlab grade` would unless the specimen is frozen.
void specimen_judge(Specimen *specimen, const Target *target);

// Whether a result is a failure that no unwritten exercise explains.
bool specimen_is_bug(const Result *result);

// Whether the values are right, and some count is above the test's limit.
bool specimen_is_wasteful(const Specimen *specimen);

// Whether the compiler gave an answer with wrong values in it.
bool specimen_has_wrong_values(const Specimen *specimen);

// Words that are equal for two specimens if they fail in the same way. Free them with g_free.
char *specimen_symptom(const Specimen *specimen);

// Prints the program without its opening comments, then what was expected and what came.
void specimen_print(const Specimen *specimen);

// How many lines are not blank or comments.
int specimen_line_count(const Specimen *specimen);

void specimen_free(Specimen *specimen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Specimen, specimen_free)

#endif
