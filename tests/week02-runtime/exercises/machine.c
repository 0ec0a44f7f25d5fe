// An interpreter of the loop form, for tests. See machine.h.
#include "machine.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "floats.h"
#include "integers.h"
#include "week02.h"

enum { RUBBISH = 777777777 };

Machine machine_new(Program *program, const char *source) {
    return (Machine){.source = source, .program = program};
}

Machine machine_compile(Arena *arena, int week, const char *source) {
    Compilation *compilation =
        compilation_new(arena, language_new(arena, week), PURPOSE_TRANSLATE, slice_of(source));
    const Verdict *verdict = compilation_check(compilation);
    CHECK(!verdict, "%s\nwas refused at line %d: %s", source, verdict->place.line, verdict->why);
    compilation_advance(compilation, "name");
    return machine_new(compilation->program, source);
}

MachineArray *machine_array(Machine *machine, const Array *array) {
    CHECK(array, "%s\nwas lowered to an address that has no array", machine->source);
    for (int i = 0; i < machine->arrays.count; i++) {
        if (machine->arrays.items[i]->array == array) {
            return machine->arrays.items[i];
        }
    }
    Arena *arena = machine->program->graph->arena;
    MachineArray *state = NEW(arena, MachineArray, 1);
    *state = (MachineArray){array, NEW(arena, int32_t, array->count), 0};
    int32_t fill = array->storage == STORAGE_BUFFER ? 0 : RUBBISH;
    for (int64_t i = 0; i < array->count; i++) {
        state->elements[i] = array->contents ? array->contents[i] : fill;
    }
    PUSH(arena, &machine->arrays, state);
    return state;
}

int32_t machine_apply(Graph *graph, const Node *node, const int32_t *values) {
    if (node->op == OP_WHERE || !float_is_involved(node)) {
        return integer_apply(node->op, node->type.dtype, values);
    }
    const Node *literals[3];
    for (int i = 0; i < node->source_count; i++) {
        literals[i] = graph_literal(graph, node->sources[i]->type.dtype, values[i]);
    }
    return float_apply(graph_rebuild(graph, node, literals));
}

int32_t machine_evaluate(Machine *machine, const Node *expression) {
    CHECK(expression, "%s\nwas lowered to a NULL where a scalar is needed", machine->source);
    if (expression->op == OP_VARIABLE) {
        const Node *value = node_map_get(&machine->variables, expression);
        CHECK(value, "%s\nwas lowered to code that uses a variable before it is set",
              machine->source);
        return node_value(value);
    }
    if (node_is_literal(expression)) {
        return node_value(expression);
    }
    Graph *graph = machine->program->graph;
    CHECK(graph->language->ops[expression->op].is_alu,
          "%s\nwas lowered to an expression that holds a %s; use `inputs`, not the node's sources",
          machine->source, graph_op_name(graph, expression));
    int32_t values[3] = {0};
    for (int i = 0; i < expression->source_count; i++) {
        values[i] = machine_evaluate(machine, expression->sources[i]);
    }
    return machine_apply(graph, expression, values);
}

static void set_variable(Machine *machine, const Node *variable, int32_t value) {
    CHECK(variable, "%s\nwas lowered to a statement that lacks its variable", machine->source);
    CHECK(interval_contains(variable->bounds, (Interval){value, value}),
          "%s\nput %d into a variable whose bounds are [%" PRId64 ", %" PRId64 "]", machine->source,
          value, variable->bounds.low, variable->bounds.high);
    Graph *graph = machine->program->graph;
    node_map_put(graph->arena, &machine->variables, variable,
                 graph_literal(graph, variable->type.dtype, value));
}

static int32_t *elements_at(Machine *machine, Address address, int64_t count) {
    MachineArray *state = machine_array(machine, address.array);
    int64_t offset = machine_evaluate(machine, address.offset);
    CHECK(offset >= 0 && offset + count <= address.array->count,
          "%s\nuses %" PRId64 " element(s) from offset %" PRId64 " of %s, which has %" PRId64,
          machine->source, count, offset, address.array->name, address.array->count);
    return state->elements + offset;
}

static void run_write(Machine *machine, const Statement *statement) {
    int64_t count = statement->kind == STATEMENT_STORE ? 1 : statement->count;
    int32_t *to = elements_at(machine, statement->to, count);
    machine_array(machine, statement->to.array)->writes += count;
    if (statement->kind == STATEMENT_STORE) {
        *to = machine_evaluate(machine, statement->value);
    } else if (statement->kind == STATEMENT_CLEAR) {
        memset(to, 0, count * sizeof *to);
    } else {
        const int32_t *from = elements_at(machine, statement->from, count);
        CHECK(statement->to.array != statement->from.array || to + count <= from ||
                  from + count <= to,
              "%s\nwas lowered to a copy whose two sides overlap", machine->source);
        memcpy(to, from, count * sizeof *to);
    }
}

void machine_run(Machine *machine, Block block) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->kind == STATEMENT_LOAD) {
            set_variable(machine, statement->variable, *elements_at(machine, statement->from, 1));
        } else if (statement->kind == STATEMENT_LOOP) {
            int32_t length = machine_evaluate(machine, statement->value);
            for (int32_t turn = 0; turn < length; turn++) {
                set_variable(machine, statement->variable, turn);
                machine_run(machine, statement->body);
            }
        } else if (statement->kind != STATEMENT_LET) { // an expression is computed where it is used
            run_write(machine, statement);
        }
    }
}

void machine_check(Arena *arena, int week, const char *source, const char *expected) {
    Machine machine = machine_compile(arena, week, source);
    machine_run(&machine, machine.program->kernels.items[0]);
    ArrayList arrays = machine.program->parameters;
    const Array *last = arrays.items[arrays.count - 1];
    const int32_t *elements = machine_array(&machine, last)->elements;
    Text got = text_new(arena);
    for (int64_t i = 0; i < last->count; i++) {
        text_print(&got, "%s%s", i > 0 ? " " : "",
                   elements[i] == RUBBISH ? "(never written)"
                                          : element_show(arena, last->dtype, elements[i]));
    }
    CHECK(strcmp(got.data, expected) == 0, "%s\nexpected: %s\ngot:      %s", source, expected,
          got.data);
}

const char *element_show(Arena *arena, Dtype dtype, int32_t value) {
    if (dtype == DTYPE_F32) {
        return text_format(arena, "%.9g (bits %08" PRIx32 ")", float_from_bits(value),
                           (uint32_t)value);
    }
    if (dtype == DTYPE_BOOL && (value == 0 || value == 1)) {
        return value ? "true" : "false";
    }
    return text_format(arena, "%" PRId32, value);
}

bool element_equals(Dtype dtype, int32_t a, int32_t b) {
    return a == b || (dtype == DTYPE_F32 && isnan(float_from_bits(a)) && isnan(float_from_bits(b)));
}
