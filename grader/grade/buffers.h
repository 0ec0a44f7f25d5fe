// Judges what `run` printed: the final buffers, an element a line.

#ifndef GRADE_BUFFERS_H
#define GRADE_BUFFERS_H

#include "support/oracle.h"

// Passes if `printed` has the bits of `answer->output`. Blank lines, CRLF, the case of hex digits
// and the choice of NaN do not matter.
Result buffers_judge(const Answer *answer, const Output *printed);

#endif
