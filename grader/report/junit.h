// A grade as JUnit XML, which CI services show.

#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "grade/grade.h"

// Writes as files_write_report does. A pending test is skipped, and the grader's fault an error.
bool report_junit_write(const Grade *grade, const char *path, GError **error);

#endif
