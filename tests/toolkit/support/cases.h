// A hand-written kernel, and what the grader must make of it.

#ifndef TESTS_TOOLKIT_CASES_H
#define TESTS_TOOLKIT_CASES_H

#include "support/result.h"
#include "support/toolkit.h"

typedef struct {
    const char *source;
    Status status;
    const char *message; // a part of it, or NULL
    const char *program; // a file beside jobs.h, or NULL for its usual one
} Case;

// Keeps the tests out of the user's cache.
static inline int use_fresh_cache(void **state) {
    (void)state;
    return !g_setenv("UIRLAB_CACHE", toolkit_folder(), TRUE);
}

// Frees the result. If it is not what the case says, prints both and returns true.
static inline bool case_surprises(const Case *test, Result *result) {
    g_autofree char *message = result_message(result);
    bool surprises =
        result->status != test->status || (test->message && !strstr(message, test->message));
    if (surprises) {
        print_error("%s\nwanted %s: %s\n", test->source, status_name(test->status),
                    test->message ? test->message : "");
        print_error("got %s: %s\n\n", status_name(result->status), message);
    }
    result_free(result);
    return surprises;
}

#endif
