// A store first fetches the line that it changes. For a whole line of a buffer too large for any
// cache, that is wasted, and a streaming store sends the line straight to memory instead.
#ifndef STREAM_H
#define STREAM_H

#include "editor.h"

// Whether `access`, of a nest with this survey, writes such a buffer, which the nest does not read.
bool stream_suits(const Editor *editor, const Survey *survey, const Access *access);

// Marks those stores in `kernel` that write exactly one line, and jump from turn to turn. Other
// cores may see streaming stores late, so each turn of an outermost loop that has any ends with a
// barrier.
void stream_stores(Editor *editor, Block kernel);

#endif
