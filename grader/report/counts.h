// What CUDA kernels counted, for the report and for JSON.

#ifndef REPORT_COUNTS_H
#define REPORT_COUNTS_H

#include "grade/grade.h"
#include "report/style.h"

#include <cJSON.h>

// A table of the first of the week's tests whose memory traffic is limited, or with `verbose` of
// all that were counted. Prints nothing if there are none.
void counts_print(const Grade *grade, bool verbose, Style style, FILE *stream);

// Adds `counts`, if there are any, and `gpu_seconds`, if it was measured.
void counts_add_json(cJSON *object, const GpuFigures *figures);

#endif
