// What the libFuzzer targets share.
#include "fuzz.h"

#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>

// The product's own stderr is closed, and the sanitizers' is not.
void fuzz_fail(const char *property, const char *file, int line) {
    char message[1024];
    snprintf(message, sizeof message, "%s:%d: this does not hold: %s", file, line, property);
    __sanitizer_report_error_summary(message);
    abort();
}
