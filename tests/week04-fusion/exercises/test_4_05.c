// Exercise 4.5: the loops that write a value.
#include "bench.h"

Exercise test_4_05;

static void opens_and_closes_loops(void **state) {
    Bench *bench = bench_new(*state, 4, "loops over [2 1 3]");
    Shape shape = {3, (int32_t[]){2, 1, 3}};
    const Block *open = &bench->fusion.lowering.builder.open;
    Indices indices = tensor_open_loops(&bench->fusion, shape);
    check_number(open->count, 2, "the loops that tensor_open_loops opens for [2 1 3]");
    CHECK(indices[1] == graph_int(bench->fixture->graph, 0),
          "the index of an axis of extent 1 must be the literal 0");
    for (int axis = 0; axis < 3; axis += 2) {
        const Statement *loop = &open->items[axis / 2];
        CHECK(loop->kind == STATEMENT_LOOP && loop->variable == indices[axis],
              "index %d of [2 1 3] must be the variable of its loop, outermost first", axis);
        check_number(machine_evaluate(&bench->machine, loop->value), shape.extents[axis],
                     "the length of the loop over axis %d of [2 1 3]", axis);
        check_interval("the bounds of a loop's variable", indices[axis]->bounds,
                       (Interval){0, shape.extents[axis] - 1});
    }
    Shape single = {1, (int32_t[]){1}};
    tensor_open_loops(&bench->fusion, single);
    tensor_close_loops(&bench->fusion, single);
    check_number(open->count, 2, "the open loops, after opening and closing [1] inside two");
    tensor_close_loops(&bench->fusion, shape);
    check_number(open->count, 0, "the open loops, after tensor_close_loops");
}

static void a_nest_is_one_scope(void **state) {
    const Shape shapes[] = {{2, (int32_t[]){2, 3}}, {0}};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        const char *shape = typing_show_shape(*state, shapes[i]);
        Fusion *fusion = &bench_new(*state, 4, shape)->fusion;
        const struct Scope *outer = fusion->scope;
        tensor_open_loops(fusion, shapes[i]);
        CHECK(fusion->scope != outer, "tensor_open_loops on %s must open a scope", shape);
        tensor_close_loops(fusion, shapes[i]);
        CHECK(fusion->scope == outer, "tensor_close_loops on %s must close that one scope", shape);
    }
}

static Array *new_grid(Bench *bench) {
    return bench_tensor(bench, "%grid = buffer [2 3] slot=0 dtype=i32 data=[1 2 3 4 5 6]")
        ->address.array;
}

static void check_prefix(Arena *arena, int count, const char *value, const char *expected) {
    const char *what = text_format(
        arena,
        "tensor_write_loops of %s to [[1 2 3] [4 5 6]], with the first %d of [1 2] as prefix",
        value, count);
    Bench *bench = bench_new(arena, 4, what);
    Array *grid = new_grid(bench);
    const Node *prefix[] = {graph_int(bench->fixture->graph, 1),
                            graph_int(bench->fixture->graph, 2)};
    tensor_write_loops(&bench->fusion, bench_tensor(bench, "%grid"), count > 0 ? prefix : NULL,
                       count, bench_tensor(bench, value));
    bench_run(bench);
    bench_check_array(bench, grid, expected);
    CHECK(!bench->fusion.is_clashing,
          "%s\nreads only the element that it writes, but clashed: "
          "call tensor_aim before you ask for the element",
          what);
}

static void writes_after_a_prefix(void **state) {
    check_prefix(*state, 0, "expand [7 8 9] 2", "[[7 8 9] [7 8 9]]");
    check_prefix(*state, 1, "[7 8 9]", "[[1 2 3] [7 8 9]]");
    check_prefix(*state, 2, "0", "[[1 2 3] [4 5 0]]");
    check_prefix(*state, 1, "mul (load (index %grid 1)) [2 2 2]", "[[1 2 3] [8 10 12]]");
}

static void writes_a_stack_whole_or_in_rows(void **state) {
    const char *text = "[(expand 7 3) (add [1 2 3] [1 1 1])]";
    for (int is_in_rows = 0; is_in_rows < 2; is_in_rows++) {
        const char *what =
            text_format(*state, "tensor_write of %s, with is_in_rows = %d", text, is_in_rows);
        Bench *bench = bench_new(*state, 4, what);
        Array *grid = new_grid(bench);
        Tensor *value = bench_tensor(bench, text);
        value->is_in_rows = is_in_rows;
        tensor_write(&bench->fusion, bench_tensor(bench, "%grid"), value);
        bench_run(bench);
        bench_check_array(bench, grid, "[[7 7 7] [2 3 4]]");
        check_number(bench_count(bench, STATEMENT_STORE), is_in_rows ? 2 : 1,
                     "%s\nthe number of store statements", what);
    }
}

static void holds_a_value(void **state) {
    const char *text = "cast (add [[1 2] [3 4]] (expand [10 20] 2)) dtype=f32";
    Bench *bench = bench_new(*state, 4, text_format(*state, "tensor_hold of %s", text));
    Tensor *value = bench_tensor(bench, text);
    const Tensor *held = tensor_hold(&bench->fusion, value);
    const Array *array = held ? held->address.array : NULL;
    CHECK(array && array->storage == STORAGE_SCRATCH && array->dtype == DTYPE_F32 && !held->inputs,
          "tensor_hold of an f32 value must return a tensor that lies in f32 scratch memory");
    fixture_check_node_type(bench->fixture, bench->machine.source, held->node, "f32[2 2]");
    bench_run(bench);
    bench_check_array(bench, array, "[[11.0 22.0] [13.0 24.0]]");
}

static void check_store(Arena *arena, const char *target, const char *value, bool is_in_place,
                        const char *expected) {
    const char *row = "%row = buffer 4 slot=0 dtype=i32 data=[1 2 3 4]";
    const char *what = text_format(arena, "%s\nstore %s %s", row, target, value);
    Bench *bench = bench_new(arena, 4, what);
    const Array *array = bench_tensor(bench, row)->address.array;
    Tensor *to = bench_tensor(bench, target);
    bench->fusion.is_clashing = true; // as an earlier store may leave it
    tensor_store(&bench->fusion, to, bench_tensor(bench, value));
    bench_run(bench);
    bench_check_array(bench, array, expected);
    CHECK(!is_in_place || bench_scratch(bench) == 0,
          "%s\ncan be written in place, but used scratch memory", what);
    check_number(machine_array(&bench->machine, array)->writes, shape_size(to->node->type.shape),
                 "%s\nthe number of elements written to %%row", what);
}

static void stores_in_place_when_it_can(void **state) {
    check_store(*state, "%row", "(expand 9 4)", true, "[9 9 9 9]");
    check_store(*state, "%row", "(mul (load %row) (load %row))", true, "[1 4 9 16]");
    check_store(*state, "(shrink %row " UNKNOWN(1, 2) " 2)", "[8 9]", true, "[1 8 9 4]");
    check_store(*state, "(shrink %row 0 1)", "(load (shrink %row 3 1))", true, "[4 2 3 4]");
    check_store(*state, "(index %row 2)", "9", true, "[1 2 9 4]");
}

static void stores_a_value_that_reads_its_target(void **state) {
    check_store(*state, "(shrink %row 1 3)", "(load (shrink %row 0 3))", false, "[1 1 2 3]");
    check_store(*state, "(shrink %row 0 3)", "(load (shrink %row 1 3))", false, "[2 3 4 4]");
    check_store(*state, "(shrink %row " UNKNOWN(1, 2) " 3)", "(load (shrink %row 0 3))", false,
                "[1 1 2 3]");
}

static void stores_inside_a_loop(void **state) {
    Bench *bench = bench_new(*state, 4, "doubling [[1 2 3] [4 5 6]] in a loop of three turns");
    Array *grid = new_grid(bench);
    Shape turns = {1, (int32_t[]){3}};
    tensor_open_loops(&bench->fusion, turns);
    tensor_store(&bench->fusion, bench_tensor(bench, "%grid"),
                 bench_tensor(bench, "add (load %grid) (load %grid)"));
    check_number(bench->fusion.lowering.builder.open.count, 1,
                 "the open loops, after a tensor_store inside one");
    tensor_close_loops(&bench->fusion, turns);
    bench_run(bench);
    bench_check_array(bench, grid, "[[8 16 24] [32 40 48]]");
}

int test_4_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_and_closes_loops),
        cmocka_unit_test(a_nest_is_one_scope),
        cmocka_unit_test(writes_after_a_prefix),
        cmocka_unit_test(writes_a_stack_whole_or_in_rows),
        cmocka_unit_test(holds_a_value),
        cmocka_unit_test(stores_in_place_when_it_can),
        cmocka_unit_test(stores_a_value_that_reads_its_target),
        cmocka_unit_test(stores_inside_a_loop),
    };
    return RUN_TESTS(tests);
}
