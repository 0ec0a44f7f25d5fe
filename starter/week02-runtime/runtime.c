// From a rendered kernel to its results. The contracts are in runtime.h.
#include "runtime.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "integers.h"
#include "render_c.h"

// Exercise 2.12: generate main.
void runtime_write_main(const Program *program, Text *out) {
    (void)program, (void)out;
    TODO("2.12");
}

// Exercise 2.13: read one array back.
bool runtime_read_slot(const char **cursor, int32_t slot, int64_t count, int32_t *elements) {
    (void)cursor, (void)slot, (void)count, (void)elements;
    TODO("2.13");
}

// Exercise 2.15: build and run in a folder that is always removed.
const char *runtime_execute(Text source, const char *const *const *commands, Text *output) {
    (void)source, (void)commands, (void)output;
    TODO("2.15");
}
