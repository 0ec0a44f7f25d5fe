// Exercise 2.11: statements in C, and the kernel's first line.
#include "native.h"

Exercise test_2_11;

static void computes_loads_and_stores(void **state) {
    Machine machine =
        machine_compile(*state, 2,
                        "%ints = buffer 3 slot=7 dtype=i32 data=[5 6 7]\n"
                        "%floats = buffer 2 slot=1 dtype=f32 data=[0.5 0.1]\n"
                        "%bools = buffer 2 slot=4 dtype=bool\n"
                        "%n = load (index %ints 0)\n"
                        "%x = add (mul (load (index %floats (mod %n 2))) 10.0) -1.0\n"
                        "%flag = store (index %bools 1) (cmplt %x 1.0)\n"
                        "%root = after (add %x %x) %flag (store (index %ints 2) (mul %n -3))");
    native_check_kernel(&machine);
}

// One statement on the middle of an array of each dtype, so that too much or too little shows.
static void check_in_the_middle(Arena *arena, StatementKind kind, const char *what) {
    static const int32_t from[] = {1, 0, 1, 0, 0, 1, 1, 0}, to[] = {1, 1, 1, 1, 1, 1, 1, 1};
    Graph *graph = fixture_new(arena, 2)->graph;
    Program *program = program_new(graph);
    Builder builder = {.arena = arena};
    for (Dtype dtype = DTYPE_BOOL; dtype <= DTYPE_F32; dtype++) {
        Statement statement = {kind, .count = 3};
        statement.to =
            (Address){program_array(program, STORAGE_BUFFER, dtype, 8), graph_int(graph, 1)};
        statement.to.array->contents = to;
        if (kind == STATEMENT_COPY) {
            statement.from =
                (Address){program_array(program, STORAGE_BUFFER, dtype, 8), graph_int(graph, 2)};
            statement.from.array->contents = from;
        }
        builder_emit(&builder, statement);
    }
    PUSH(arena, &program->kernels, builder.top);
    Machine machine = machine_new(program, what);
    native_check_kernel(&machine);
}

static void copies_elements(void **state) {
    check_in_the_middle(*state, STATEMENT_COPY,
                        "for each dtype, a copy of 3 elements from offset 2 to offset 1");
}

static void clears_elements(void **state) {
    check_in_the_middle(*state, STATEMENT_CLEAR,
                        "for each dtype, a clear of 3 elements at offset 1");
}

static void a_kernel_may_have_no_parameters(void **state) {
    Machine machine = machine_compile(*state, 2, "%root = store (alloc [] slot=0 dtype=i32) 1");
    native_check_kernel(&machine);
}

int test_2_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computes_loads_and_stores),
        cmocka_unit_test(copies_elements),
        cmocka_unit_test(clears_elements),
        cmocka_unit_test(a_kernel_may_have_no_parameters),
    };
    return RUN_TESTS(tests);
}
