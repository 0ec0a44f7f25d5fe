// Prints a program's counts, a name and a number to a line.
#include <inttypes.h>

#include "counts.h"

int64_t counts_bytes(Dtype dtype, int64_t elements) {
    return saturating_multiply(elements, dtype == DTYPE_BOOL ? 1 : 4);
}

static int64_t bytes_in(ArrayList arrays) {
    int64_t total = 0;
    for (int i = 0; i < arrays.count; i++) {
        const Array *array = arrays.items[i];
        if (array->is_used && array->storage != STORAGE_CONSTANT && !array->pool) {
            total += counts_bytes(array->dtype, array->count);
        }
    }
    return total;
}

void counts_show(Compilation *compilation, Text *out) {
    compilation_advance(compilation, NULL);
    const Program *program = compilation->program;
    Counts counts = {0};
    for (int i = 0; i < program->calls.count; i++) {
        counts_add_block(&counts, program->kernels.items[program->calls.items[i].kernel], 1);
    }
    for (int i = 0; program->calls.count == 0 && i < program->kernels.count; i++) {
        counts_add_block(&counts, program->kernels.items[i], 1);
    }
    text_print(out, "float_ops %" PRId64 "\n", counts.float_ops);
    text_print(out, "bytes_loaded %" PRId64 "\n", counts.bytes_loaded);
    text_print(out, "bytes_stored %" PRId64 "\n", counts.bytes_stored);
    text_print(out, "buffer_bytes %" PRId64 "\n", bytes_in(program->parameters));
    text_print(out, "scratch_bytes %" PRId64 "\n",
               bytes_in(program->locals) + bytes_in(program->pools));
}
