// Keeps a failure that the fuzzer found as one of the student's own tests.

#ifndef DEBUG_SAVE_H
#define DEBUG_SAVE_H

#include "debug/specimen.h"

// Saves `small` under a new name, in a form that fails when it is graded, or else shrinks `whole`
// anew, on the inputs of a grade. No file is ever replaced. Returns the path, or NULL. Sets `fails`
// to whether the saved test did fail.
char *save_as_test(const Specimen *small, const Specimen *whole, const Target *target, bool *fails,
                   GError **error);

#endif
