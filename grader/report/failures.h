// The part of a report that says what went wrong, and what to do about it.

#ifndef REPORT_FAILURES_H
#define REPORT_FAILURES_H

#include "grade/grade.h"
#include "report/style.h"

// Prints the tests that did not pass, gathered by cause. Unless `verbose`, it prints only the first
// few causes, and of each only the smallest programs. Returns whether it left anything out.
bool failures_print(const Grade *grade, bool verbose, Style style, FILE *stream);

// Prints one test in full: what it is for, what was expected, what came, and the command.
void failures_print_test(const Test *test, Style style, FILE *stream);

#endif
