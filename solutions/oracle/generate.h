// Seeded random tests, written as files like the course's own.
#ifndef GENERATE_H
#define GENERATE_H

#include "language.h"

typedef struct Draft Draft;

typedef struct {
    const char *name;
    int first_week, last_week; // a later week gets the last week's tests

    // Tries once to make a test, and says whether it is good enough.
    bool (*attempt)(Draft *draft);
} TestKind;

// The kind of that name, or NULL.
const TestKind *generate_find_kind(const char *name);

// Writes `random_SEED_NUMBER.uir` in `folder`, and its twin if its kind has one. The text depends
// on the week, the kind, the seed and the number, and on nothing else.
void generate_test(const Language *language, const TestKind *kind, uint64_t seed, int number,
                   const char *folder);

#endif
