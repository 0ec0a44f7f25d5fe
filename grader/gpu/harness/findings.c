// Prints a finding, and makes one of each failed check for undefined behaviour.

#include "emulator.h"
#include "undefined.h"

#include <inttypes.h>
#include <stdarg.h>

void finding_open(const char *summary) {
    // Whatever goes wrong after a read of unset memory may be its doing.
    accesses_report_unset(SPACE_SHARED);
    accesses_report_unset(SPACE_GLOBAL);
    printf("finding %s\n", summary);
}

void finding_event(uintptr_t address, Turn turn, const char *format, ...) {
    // An address is one to return to, and the byte before it belongs to the call.
    printf("at %" PRIxPTR " %s ", address ? address - machine.library - 1 : 0, threads_name(turn));
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

noreturn void finding_close(const char *note) {
    if (machine.kernel) {
        printf("note in kernel %s%s%s\n", machine.kernel, note ? ". " : "", note ? note : "");
    }
    exit(1);
}

static noreturn void report_undefined(const Place *place, const char *description) {
    char summary[200];
    snprintf(summary, sizeof summary, "undefined behaviour: %s", description);
    finding_open(summary);
    if (machine.kernel) {
        printf("line %" PRIu32 " %s does it\n", place->line, threads_name(machine.turn));
    }
    finding_close(NULL);
}

#define HANDLER(name, description)                                                                 \
    void __ubsan_handle_##name(const Place *place);                                                \
    void __ubsan_handle_##name(const Place *place) {                                               \
        report_undefined(place, description);                                                      \
    }

UNDEFINED_BEHAVIOURS(HANDLER) // NOLINT(bugprone-reserved-identifier)
