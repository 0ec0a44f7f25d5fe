// Loops in the back end. The schedule puts a loop's steps between its range and its end, so these
// two only have to open and close it.
#ifndef LOOPS_H
#define LOOPS_H

#include "backend.h"

// A range opens a STATEMENT_LOOP. Its value is the loop's variable, which has the range's bounds.
LowerRule lower_range;
LowerRule lower_end;

// A `for` over an int32_t from 0. Give its variable the letter 'i'.
RenderStatement c_loop;

#endif
