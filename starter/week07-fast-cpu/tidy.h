// Loops that were written by hand, brought into the form that a tensor op's loops have: nested
// directly, the independent ones outside, and running totals in private scalars.
#ifndef TIDY_H
#define TIDY_H

#include "copy.h"

// The result has no copy or clear, and no loop of one turn.
Block tidy_nest(Editor *editor, Statement nest);

#endif
