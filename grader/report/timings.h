// The report's table of timed kernels.

#ifndef REPORT_TIMINGS_H
#define REPORT_TIMINGS_H

#include "grade/grade.h"
#include "report/style.h"

// Prints nothing if no kernel was timed.
void timings_print(const Grade *grade, Style style, FILE *stream);

// "1.250 ms ( 3%)". Free it with g_free.
char *timings_describe(double seconds, double spread);

// "1.25x" for the timing's `ratio` or `full_ratio`, or "same C" if that compares a text with
// itself. Free it with g_free.
char *timings_ratio(const KernelTiming *timing, double ratio);

// "matmul": the test's name without its folders or its ending. Free it with g_free.
char *timings_name(const Test *test);

#endif
