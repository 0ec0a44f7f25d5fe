// What the libFuzzer targets share. docs/fuzzing.md says what each one checks.
#ifndef FUZZ_H
#define FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each target defines this, and libFuzzer calls it with one input after another.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Ends the run, so that libFuzzer saves the input, unless the property holds.
#define REQUIRE(property) ((property) ? (void)0 : fuzz_fail(#property, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *property, const char *file, int line);

#endif
