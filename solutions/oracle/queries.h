// `uirc oracle QUERY ...`: what the grader asks the reference. docs/oracle.md specifies each query.
#ifndef QUERIES_H
#define QUERIES_H

#include "language.h"

// Exits with 0 when the query was answered, whatever the answer, and otherwise with EXIT_FAULT.
int queries_answer(const Language *language, Arguments arguments);

#endif
