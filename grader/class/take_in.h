// The steps that `uirlab class` and `uirlab pool` both begin with.

#ifndef CLASS_TAKE_IN_H
#define CLASS_TAKE_IN_H

#include "class/class.h"

// Reads and checks all that the options name, takes the --out folder, and stores everybody's
// sources there. After it the class has its students, `state`, `digests` and `dispatch`.
bool class_take_in(Class *class, GError **error);

// For a command whose steps did not all succeed: says so if that was an interruption, and returns
// the exit status.
int class_give_up(GError **error);

#endif
