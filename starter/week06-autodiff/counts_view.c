// Prints a program's counts, a name and a number to a line.
#include <inttypes.h>

#include "backend.h"
#include "counts.h"

int64_t counts_bytes(Dtype dtype, int64_t elements) {
    return saturating_multiply(elements, dtype == DTYPE_BOOL ? 1 : 4);
}

static bool is_register(const Array *array) {
    return array && array->storage == STORAGE_PRIVATE && (array->count == 1 || array->is_vector);
}

static int64_t bytes_in(ArrayList arrays) {
    int64_t total = 0;
    for (int i = 0; i < arrays.count; i++) {
        const Array *array = arrays.items[i];
        if (array->is_used && array->storage != STORAGE_CONSTANT && !array->pool &&
            !is_register(array)) {
            total += counts_bytes(array->dtype, array->count);
        }
    }
    return total;
}

// From week 7, a kernel has statements that counts_add_block's contract does not cover. Totals in
// private registers and shuffles of lanes are left out, and part of a vector counts as that part.
static Block countable(Program *program, Block block) {
    Graph *graph = program->graph;
    Block out = {0};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        bool is_load = statement.kind == STATEMENT_LOAD;
        if ((is_load || statement.kind == STATEMENT_STORE) && statement.count > 0) {
            const Node **moved = is_load ? &statement.variable : &statement.value;
            Type part = type_scalar((*moved)->type.dtype);
            part.shape = shape_prepend(graph->arena, (int32_t)statement.count, part.shape);
            *moved = program_variable(program, part, (*moved)->bounds);
        }
        bool is_free = statement.kind == STATEMENT_LET
                           ? !graph->language->ops[statement.value->op].is_alu
                           : statement.kind == STATEMENT_PREFETCH ||
                                 is_register(statement.from.array) ||
                                 is_register(statement.to.array);
        statement.body = countable(program, statement.body);
        if (!is_free) {
            PUSH(graph->arena, &out, statement);
        }
    }
    return out;
}

static void add_kernel(Counts *counts, Program *program, int kernel) {
    counts_add_block(counts, countable(program, program->kernels.items[kernel]), 1);
}

void counts_show(Compilation *compilation, Text *out) {
    backend_require_c(compilation);
    compilation_advance(compilation, NULL);
    Program *program = compilation->program;
    Counts counts = {0};
    for (int i = 0; i < program->calls.count; i++) {
        add_kernel(&counts, program, program->calls.items[i].kernel);
    }
    for (int i = 0; program->calls.count == 0 && i < program->kernels.count; i++) {
        add_kernel(&counts, program, i);
    }
    text_print(out, "float_ops %" PRId64 "\n", counts.float_ops);
    text_print(out, "bytes_loaded %" PRId64 "\n", counts.bytes_loaded);
    text_print(out, "bytes_stored %" PRId64 "\n", counts.bytes_stored);
    text_print(out, "buffer_bytes %" PRId64 "\n", bytes_in(program->parameters));
    text_print(out, "scratch_bytes %" PRId64 "\n",
               bytes_in(program->locals) + bytes_in(program->pools));
}
