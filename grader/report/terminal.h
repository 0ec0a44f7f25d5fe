// A grade as a person reads it: failures first, then timings, then points.

#ifndef REPORT_TERMINAL_H
#define REPORT_TERMINAL_H

#include "grade/grade.h"

#include <stdio.h>

void report_terminal(const Grade *grade, bool verbose, FILE *stream);

// Only the grade's notices.
void report_notices(const Grade *grade, FILE *stream);

#endif
