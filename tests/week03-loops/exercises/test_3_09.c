// Exercise 3.9: lowering a loop, and writing it in C.
#include "native.h"

Exercise test_3_09;

static const char nested[] =
    "%grid = buffer [2 3] slot=0 dtype=i32\n"
    "%i = range 2 slot=0\n"
    "%j = range 3 slot=1\n"
    "%filled = end (store (index %grid %i %j) (add (mul %i 10) (add %j -1))) %j %i\n"
    "%k = range 3 slot=2\n"
    "%cell = index (after %grid %filled) 1 %k\n"
    "%root = after %grid (end (store %cell (mul (load %cell) 2)) %k)";

static void lowers_loops(void **state) {
    machine_check(*state, 3,
                  "%row = buffer 4 slot=0 dtype=i32 data=[9 9 9 9]\n%i = range 3 slot=0\n"
                  "%root = end (store (index %row %i) %i) %i",
                  "0 1 2 9");
    machine_check(*state, 3, nested, "-1 0 1 18 20 22");
}

// Without them, the rules cannot simplify an index.
static void the_variable_has_the_bounds_of_its_range(void **state) {
    Machine machine = machine_compile(
        *state, 3, "%i = range 5 slot=0\n%root = end (store (buffer [] slot=0 dtype=i32) %i) %i");
    Block top = machine.program->kernels.items[0];
    CHECK(top.count == 1 && top.items[0].kind == STATEMENT_LOOP,
          "%s\nmust be lowered to one STATEMENT_LOOP", machine.source);
    check_interval("the bounds of the variable of range 5", top.items[0].variable->bounds,
                   (Interval){0, 4});
}

static void renders_loops(void **state) {
    Machine machine = machine_compile(*state, 3, nested);
    native_check_kernel(&machine);
}

// Later weeks make loops whose length is computed, and may be zero.
static void renders_a_loop_of_any_length(void **state) {
    Graph *graph = fixture_new(*state, 3)->graph;
    Program *program = program_new(graph);
    Array *array = program_array(program, STORAGE_BUFFER, DTYPE_I32, 4);
    array->contents = (int32_t[]){9, 9, 9, 9};
    const Node *outer = program_variable(program, type_scalar(DTYPE_I32), (Interval){0, 3});
    const Node *inner = program_variable(program, type_scalar(DTYPE_I32), (Interval){0, 2});
    Builder builder = {.arena = *state};
    builder_open(&builder, (Statement){STATEMENT_LOOP, outer, .value = graph_int(graph, 4)});
    builder_open(&builder, (Statement){STATEMENT_LOOP, inner, .value = outer});
    builder_emit(&builder, (Statement){STATEMENT_STORE, .value = inner, .to = {array, outer}});
    builder_close(&builder);
    builder_close(&builder);
    PUSH(*state, &program->kernels, builder.top);
    Machine machine =
        machine_new(program, "a loop whose length is the variable of the loop around it");
    native_check_kernel(&machine);
}

int test_3_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lowers_loops),
        cmocka_unit_test(the_variable_has_the_bounds_of_its_range),
        cmocka_unit_test(renders_loops),
        cmocka_unit_test(renders_a_loop_of_any_length),
    };
    return RUN_TESTS(tests);
}
