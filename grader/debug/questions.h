// The oracle's queries as debugging needs them. On failure each sets an error.

#ifndef DEBUG_QUESTIONS_H
#define DEBUG_QUESTIONS_H

#include "course/course.h"
#include "support/oracle.h"

#include <cJSON.h>

// What the command of that kind must make of the program. Free the answer, even after a failure.
bool questions_outcome(const Oracle *oracle, Kind kind, const char *file, Answer *answer,
                       GError **error);

// The program with a trial's inputs as its `data`.
GString *questions_freeze(const Oracle *oracle, uint64_t seed, bool edge_values, const char *file,
                          GError **error);

// What a right compiler makes of the program, and what each faulty one does.
cJSON *questions_suspect(const Oracle *oracle, uint64_t seed, const char *file, GError **error);

// The smallest program found on which `command`, a list that ends with NULL, exits with 0.
GString *questions_shrink(const Oracle *oracle, const char *file, const char *const *command,
                          GError **error);

#endif
