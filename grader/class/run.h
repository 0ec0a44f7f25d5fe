// Grades a class, from the download to the gradebook.

#ifndef CLASS_RUN_H
#define CLASS_RUN_H

#include "class/class.h"

// Returns the exit status of `uirlab class`. With EXIT_TROUBLE, it may also set `error`.
int class_run(const ClassOptions *options, GError **error);

#endif
