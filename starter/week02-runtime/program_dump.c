// The loop form as pseudocode, for `show`.
#include <inttypes.h>

#include "backend.h"
#include "printer.h"

enum { EXPRESSION_DEPTH = 5 };

typedef struct {
    Graph *graph;
    Text *out;
    NodeMap names; // of the values that a STATEMENT_LET has named so far
} Dump;

static const char *expression(Dump *dump, const Node *node) {
    Text text = text_new(dump->graph->arena);
    printer_expression(dump->graph, node, EXPRESSION_DEPTH, &dump->names, &text);
    return text.data;
}

static const char *address(Dump *dump, Address at) {
    return text_format(dump->graph->arena, "%s[%s]", at.array->name, expression(dump, at.offset));
}

// From week 7, a load or a store may move a vector.
static const char *elements(Dump *dump, Address at, int64_t count) {
    return count > 0
               ? text_format(dump->graph->arena, "%" PRId64 " at %s", count, address(dump, at))
               : address(dump, at);
}

static void dump_let(Dump *dump, const Node *value) {
    const char *name = text_format(dump->graph->arena, "value%zu", dump->names.count);
    text_print(dump->out, "%s = %s\n", name, expression(dump, value));
    node_map_put(dump->graph->arena, &dump->names, value, name);
}

static void dump_statement(Dump *dump, const Statement *statement) {
    Text *out = dump->out;
    switch (statement->kind) {
    case STATEMENT_LET:
        dump_let(dump, statement->value);
        break;
    case STATEMENT_LOAD:
        text_print(out, "%s = %s\n", expression(dump, statement->variable),
                   elements(dump, statement->from, statement->count));
        break;
    case STATEMENT_STORE:
        text_print(out, "%s = %s\n", elements(dump, statement->to, statement->count),
                   expression(dump, statement->value));
        break;
    case STATEMENT_COPY:
        text_print(out, "copy %" PRId64 " from %s to %s\n", statement->count,
                   address(dump, statement->from), address(dump, statement->to));
        break;
    case STATEMENT_CLEAR:
        text_print(out, "clear %" PRId64 " at %s\n", statement->count,
                   address(dump, statement->to));
        break;
    case STATEMENT_LOOP: {
        const char *note = dump->graph->language->backend->axis_notes[statement->axis];
        text_print(out, "for %s below %s%s%s\n", expression(dump, statement->variable),
                   expression(dump, statement->value), note ? ", " : "", note ? note : "");
        break;
    }
    case STATEMENT_LAUNCH:
        text_print(out, "launch kernel %" PRId64 "\n", statement->count);
        break;
    case STATEMENT_IF:
        text_print(out, "if %s\n", expression(dump, statement->value));
        break;
    case STATEMENT_PREFETCH:
        text_print(out, "prefetch %s\n", address(dump, statement->from));
        break;
    case STATEMENT_DECLARE:
        text_print(out, "declare %s\n", statement->to.array->name);
        break;
    default:
        text_print(out, "barrier\n");
    }
}

static void dump_block(Dump *dump, Block block, int depth) {
    for (int i = 0; i < block.count; i++) {
        text_print(dump->out, "%*s", 4 * depth, "");
        dump_statement(dump, &block.items[i]);
        dump_block(dump, block.items[i].body, depth + 1);
    }
}

static void dump_arrays(Dump *dump, ArrayList arrays) {
    static const char *const storages[] = {
        [STORAGE_BUFFER] = "buffer",   [STORAGE_RESULT] = "output",
        [STORAGE_SCRATCH] = "scratch", [STORAGE_CONSTANT] = "constant",
        [STORAGE_PRIVATE] = "private", [STORAGE_SHARED] = "shared",
    };
    for (int i = 0; i < arrays.count; i++) {
        const Array *array = arrays.items[i];
        if (array->is_used || array->storage == STORAGE_BUFFER) {
            text_print(dump->out, "%s %s: %s[%" PRId64 "]", storages[array->storage], array->name,
                       dump->graph->language->dtypes[array->dtype].name, array->count);
            if (array->pool) {
                text_print(dump->out, " at %s", program_array_start(dump->graph->arena, array));
            }
            text_print(dump->out, "\n");
        }
    }
}

static void dump_call(Dump *dump, Call call) {
    text_print(dump->out, "call kernel %d", call.kernel);
    for (int i = 0; i < call.arrays.count; i++) {
        text_print(dump->out, "%s %s", i > 0 ? "," : " on",
                   program_array_start(dump->graph->arena, call.arrays.items[i]));
    }
    text_print(dump->out, "\n");
}

void program_dump(Compilation *compilation, Text *out) {
    const Program *program = compilation->program;
    Dump dump = {.graph = compilation->graph, .out = out};
    dump_arrays(&dump, program->parameters);
    dump_arrays(&dump, program->locals);
    dump_arrays(&dump, program->pools);
    for (int i = 0; i < program->calls.count; i++) {
        dump_call(&dump, program->calls.items[i]);
    }
    if (program->host.count > 0) {
        text_print(out, "host\n");
        dump_block(&dump, program->host, 1);
    }
    for (int i = 0; i < program->kernels.count; i++) {
        text_print(out, "kernel %d\n", i);
        dump.names = (NodeMap){0};
        dump_block(&dump, program->kernels.items[i], 1);
    }
}
