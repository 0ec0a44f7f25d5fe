// Running the shrinker's command on a candidate. Nothing else in the oracle starts a process.
#ifndef SPAWN_H
#define SPAWN_H

#include "text.h"

// Whether a command exits with 0 when a temporary file that holds `program` is added to its
// arguments. It has no input, and its output is thrown away. `command` is a `char **` that ends
// with NULL; it is passed as a `void *` so that this can be the shrinker's Predicate.
bool spawn_succeeds(void *command, Slice program);

#endif
