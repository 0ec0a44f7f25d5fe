// The result of one test: a status, and what to tell the student.

#ifndef SUPPORT_RESULT_H
#define SUPPORT_RESULT_H

#include "support/process.h"

#include <glib.h>

typedef enum {
    STATUS_SKIPPED, // first, so that a result which nobody set is neither a pass nor a failure
    STATUS_INCONCLUSIVE,
    STATUS_GRADER_ERROR,
    STATUS_PASS,
    STATUS_WRONG,
    STATUS_TODO,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_MEMORY,
    STATUS_OUTPUT_LIMIT,
    STATUS_BUILD_ERROR,
    STATUS_COUNT,
} Status;

// Every string is NULL or owned, and has been through text_safe. All but `summary` may span lines.
typedef struct {
    Status status;
    char *summary;  // the cause, without this test's values: equal summaries are reported together
    char *expected; // what should have happened
    char *came;     // what did
    char *detail;   // anything else of use, such as stderr
} Result;

// The name in reports: "output_limit".
const char *status_name(Status status);

// Whether the test earned or lost nothing yet.
bool status_is_pending(Status status);

// Whether the test lost its points.
bool status_is_failure(Status status);

Result result_pass(void);

// A result with a summary, such as "the kernel wrote past the end of a buffer".
Result result_new(Status status, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The result for a process that did not end as it should have: a timeout, a crash and so on, with
// its stderr as the detail. `subject` opens the summary: "the compiler".
Result result_from_process(const Process *process, const char *subject);

// Our own fault, with an error's message. It frees the error.
Result result_from_error(GError *error);

// Each sets one field.
void result_expected(Result *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
void result_came(Result *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
void result_detail(Result *result, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Sets the detail to an excerpt of `output`, unless that is blank.
void result_quote(Result *result, const Output *output);

// All of the fields as one text; empty for a plain pass. Free it with g_free.
char *result_message(const Result *result);

Result result_copy(const Result *result);
void result_free(Result *result);

#endif
