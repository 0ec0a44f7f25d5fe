// A for loop whose turns run on several threads.

#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include <stddef.h>

// Calls `body` once for each index below `count`, at most `threads` at a time, and returns when all
// calls have. Turns start in order of index.
void parallel_for(size_t count, int threads, void (*body)(size_t index, void *context),
                  void *context);

#endif
