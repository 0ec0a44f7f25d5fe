// Sums of multiples, for the tests of linear.h.
#ifndef SUMS_H
#define SUMS_H

#include "linear.h"
#include "meaning.h"

// A fixture with the params %i in [0, 4], %j in [0, 3], %k in [0, 1] and %n in [-3, 2].
Fixture *sums_fixture(Arena *arena);

// Reads a sum written as pairs of a factor and an atom, and then the constant: "12 %i -1 %j 5".
Linear sums_read(Fixture *fixture, const char *text);

// "12*%i + -1*%j + 5".
const char *sums_show(const Fixture *fixture, const Linear *sum);

// Checks that `got` has the terms and the constant of `expected`, in any order.
void sums_check(Fixture *fixture, const char *what, const Linear *got, const char *expected);

// Checks that `got` has the value of `expected`, whatever the four params are.
void sums_check_value(Fixture *fixture, const char *what, const Node *got, const Node *expected);

#endif
