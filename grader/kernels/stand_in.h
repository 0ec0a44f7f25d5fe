// Stand-ins for clang, cc and gcc, which answer from the cache when they have seen the same input.
//
// Most of a grade is the compiler's own calls of these, on C that has not changed since the last
// grade. A stand-in keeps only a silent success, of a command whose every word it knows.
#ifndef KERNELS_STAND_IN_H
#define KERNELS_STAND_IN_H

#include "kernels/toolchain.h"

// A stand-in is a script that runs `uirlab STAND_IN_WORD RECIPE TOOL ARGUMENT...`.
#define STAND_IN_WORD "--stand-in"

// Writes them in the toolchain's folder. Returns a value for PATH that finds them first, or NULL if
// we have no PATH. Free it with g_free.
char *stand_in_install(Toolchain *toolchain, const char *uirlab);

// Does what the tool would, given the words from RECIPE on. Returns the exit status.
int stand_in_run(char **words);

#endif
