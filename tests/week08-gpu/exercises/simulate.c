// An interpreter of kernels and launches, for tests. See simulate.h.
#include "simulate.h"

#include <string.h>

#include "survey.h"

Compilation *simulate_compile(Arena *arena, const char *source, const char *target,
                              const char *pass) {
    Language *language = language_new(arena, 8);
    Compilation *compilation =
        compilation_new(arena, language, PURPOSE_TRANSLATE, slice_of(source));
    compilation->target = backend_find_target(language, target);
    compilation->path = source;
    const Verdict *verdict = compilation_check(compilation);
    CHECK(!verdict, "%s\nwas refused at line %d: %s", source, verdict->place.line, verdict->why);
    compilation_advance(compilation, pass);
    return compilation;
}

void simulate_fill(Program *program) {
    for (int i = 0; i < program->parameters.count; i++) {
        Array *array = program->parameters.items[i];
        int32_t *contents = NEW(program->graph->arena, int32_t, array->count);
        for (int32_t k = 0; k < array->count; k++) {
            int32_t number = (k * 37 + i * 11) % 101;
            contents[k] = array->dtype == DTYPE_BOOL ? number % 2 : number - 50;
        }
        array->contents = contents;
    }
}

static void set_counter(Machine *machine, const Statement *loop, int32_t turn) {
    Graph *graph = machine->program->graph;
    CHECK(loop->variable, "%s\nhas a loop with no counter", machine->source);
    node_map_put(graph->arena, &machine->variables, loop->variable, graph_int(graph, turn));
}

void simulate_block(Machine *machine, Block block) {
    for (int i = 0; i < block.count; i++) {
        Statement *statement = &block.items[i];
        if (statement->kind == STATEMENT_LOOP) {
            int32_t turns = machine_evaluate(machine, statement->value);
            for (int32_t k = 0; k < turns; k++) {
                set_counter(machine, statement, statement->axis >= AXIS_SPREAD ? turns - 1 - k : k);
                simulate_block(machine, statement->body);
            }
        } else if (statement->kind == STATEMENT_IF) {
            if (machine_evaluate(machine, statement->value)) {
                simulate_block(machine, statement->body);
            }
        } else if (statement->kind != STATEMENT_DECLARE) {
            machine_run(machine, (Block){statement, 1, 1});
        }
    }
}

Machine simulate_plainly(Arena *arena, const char *source) {
    Program *program = simulate_compile(arena, source, "cuda", "lower")->program;
    simulate_fill(program);
    Machine machine = machine_new(program, source);
    simulate_block(&machine, program->kernels.items[0]);
    return machine;
}

// `repeats` holds the open ones, each with its turn as its `count`.
static void run_host(Machine *machine, Block host, Block *repeats, bool forgets) {
    for (int i = 0; i < host.count; i++) {
        const Statement *step = &host.items[i];
        if (step->kind == STATEMENT_LAUNCH) {
            machine->variables = forgets ? (NodeMap){0} : machine->variables;
            for (int k = 0; k < repeats->count; k++) {
                set_counter(machine, &repeats->items[k], (int32_t)repeats->items[k].count);
            }
            simulate_block(machine, machine->program->kernels.items[step->count]);
            continue;
        }
        CHECK(step->kind == STATEMENT_LOOP, "%s\nhas a host step that is no launch or repeat",
              machine->source);
        PUSH(machine->program->graph->arena, repeats, *step);
        for (int32_t turn = 0; turn < loop_turns(step); turn++) {
            repeats->items[repeats->count - 1].count = turn;
            run_host(machine, step->body, repeats, forgets);
        }
        repeats->count--;
    }
}

void simulate_check(Compilation *compilation, bool forgets) {
    const char *source = compilation->source.start;
    Program *program = compilation->program;
    simulate_fill(program);
    Machine machine = machine_new(program, source);
    if (program->host.count > 0) {
        run_host(&machine, program->host, &(Block){0}, forgets);
    } else if (program->kernels.count > 0) {
        simulate_block(&machine, program->kernels.items[0]);
    }
    Machine plain = simulate_plainly(compilation->arena, source);
    for (int i = 0; i < program->parameters.count; i++) {
        const Array *array = program->parameters.items[i];
        const int32_t *got = machine_array(&machine, array)->elements;
        const int32_t *expected =
            machine_array(&plain, plain.program->parameters.items[i])->elements;
        for (int k = 0; k < array->count; k++) {
            check_number(got[k], expected[k], "%s\n%s[%d] afterwards", source, array->name, k);
        }
    }
}

const char *simulate_show_loops(Arena *arena, Block loops) {
    Text text = text_new(arena);
    for (int i = 0; i < loops.count; i++) {
        text_print(&text, "%s%d", i > 0 ? "x" : "", loop_turns(&loops.items[i]));
    }
    return loops.count > 0 ? text.data : "1";
}

static void outline(const Program *program, Block host, Text *out) {
    for (int i = 0; i < host.count; i++) {
        const Statement *step = &host.items[i];
        if (step->kind == STATEMENT_LAUNCH) {
            Spread spread = spread_unwrap(out->arena, program->kernels.items[step->count]);
            text_print(out, " %s", simulate_show_loops(out->arena, spread.loops));
        } else {
            text_print(out, " repeat %d {", step->value ? loop_turns(step) : 0);
            outline(program, step->body, out);
            text_print(out, " }");
        }
    }
}

const char *simulate_outline(const Program *program) {
    Text text = text_new(program->graph->arena);
    outline(program, program->host, &text);
    return text.length > 0 ? text.data + 1 : "";
}

void check_text(const char *source, const char *what, const char *got, const char *expected) {
    CHECK(strcmp(got, expected) == 0, "%s\n%s:\nexpected %s\ngot      %s", source, what, expected,
          got);
}
