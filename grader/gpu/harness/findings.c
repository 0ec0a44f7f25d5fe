// Prints a finding, and makes one of each failed check for undefined behaviour.

#include "emulator.h"
#include "undefined.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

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

// How clang describes a type to a handler. An integer's `info` is odd if it is signed.
typedef struct {
    uint16_t kind, info;
    char name[];
} TypeName;

// What follows the place when an index is out of bounds.
typedef struct {
    Place place;
    const TypeName *array, *index;
} Subscript;

static void describe_subscript(const Subscript *subscript, uintptr_t index) {
    // The index comes with zeros above its own bits.
    int spare_bits = 64 - (1 << (subscript->index->info >> 1));
    bool is_signed = subscript->index->info & 1;
    int64_t value = is_signed ? (int64_t)(index << spare_bits) >> spare_bits : (int64_t)index;
    printf("uses index %" PRId64 " of %s\n", value, subscript->array->name);
}

static noreturn void report_undefined(const char *handler, const char *description,
                                      const Place *place, uintptr_t operand) {
    char summary[200];
    snprintf(summary, sizeof summary, "undefined behaviour: %s", description);
    finding_open(summary);
    if (machine.kernel) {
        printf("line %" PRIu32 " %s ", place->line, threads_name(machine.turn));
        if (strcmp(handler, "out_of_bounds_abort") == 0) {
            describe_subscript((const Subscript *)place, operand);
        } else {
            puts("does it");
        }
    }
    finding_close(NULL);
}

#define HANDLER(name, description)                                                                 \
    void __ubsan_handle_##name(const Place *place, uintptr_t operand);                             \
    void __ubsan_handle_##name(const Place *place, uintptr_t operand) {                            \
        report_undefined(#name, description, place, operand);                                      \
    }

UNDEFINED_BEHAVIOURS(HANDLER) // NOLINT(bugprone-reserved-identifier)
