// A grade as JSON. docs/grading.md describes the format.

#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include "grade/grade.h"

#include <cJSON.h>

cJSON *report_json(const Grade *grade);

// Replaces the file at `path` in one step, so that it is never seen half written. "-" is stdout.
bool report_json_write(const Grade *grade, const char *path, GError **error);

// As result_message, but only the summary once the messages of a report have grown too long.
// `written` starts at 0, and counts them.
char *report_bounded_message(const Result *result, size_t *written);

#endif
