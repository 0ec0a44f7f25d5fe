// Judges the way a compiler ended: its exit status and the line that it wrote on stderr.

#ifndef GRADE_VERDICT_H
#define GRADE_VERDICT_H

#include "grade/handover.h"

// Passes if the process gave the test's outcome as the contract says to. Stdout is not looked at.
// May rewrite the process's stderr.
Result verdict_judge(const Handover *handover, Process *process);

// The result for a process that gave no verdict: an unwritten exercise, a crash, a timeout...
Result verdict_missing(const Handover *handover, Process *process);

// If a line of stderr names an unwritten exercise, sets `result` to say so and returns true.
bool verdict_find_todo(const Output *errors, Result *result);

// The result for a verdict that is not the test's.
Result verdict_wrong(const Handover *handover, Process *process, Outcome came);

#endif
