// Putting some of a generated program's bindings into scopes, which leave no trace in its graph.
#ifndef SCOPES_H
#define SCOPES_H

#include "random.h"
#include "text.h"

// `program` is as writer_program wrote it. The result is the same program, with a NUL after it.
Slice scopes_add(Arena *arena, Slice program, Random *random);

#endif
