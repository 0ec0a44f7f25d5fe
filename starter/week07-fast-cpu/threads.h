// Threads: which of the free loops to share out. Waking threads and waiting for them takes a
// microsecond or two, and a loop of five turns keeps two threads busy for the time of three.
#ifndef THREADS_H
#define THREADS_H

#include "editor.h"

// The cycles until the last thread is done, when `turns` turns of `turn_cycles` each are dealt out
// as evenly as whole turns allow. Starting and stopping adds half of the machine's `thread_work`.
double threads_cycles(const Machine *machine, int64_t turns, double turn_cycles);

// One loop that does the turns of `outer` and of the loop that is all of its body, in order. It
// is AXIS_FREE, as both of them were, and its body is a copy.
Statement threads_flatten(Editor *editor, const Statement *outer);

// Makes some free loops in `block` AXIS_PARALLEL, never one inside another. A loop that is so
// already stays so.
void threads_assign(Editor *editor, Block block);

#endif
