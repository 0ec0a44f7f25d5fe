// Every access to each array, for questions that one loop cannot answer by itself.
#ifndef CENSUS_H
#define CENSUS_H

#include "survey.h"

typedef LIST(const Statement *) StatementList;

typedef struct {
    StatementList reads, writes; // a copy is in both lists if it stays within the array
} Touches;

typedef struct {
    NodeMap touches; // by array key
} Census;

Census census_of(const Survey *survey);

// Both lists are empty for an array that the surveyed block does not touch.
const Touches *census_touches(const Census *census, const Array *array);

#endif
