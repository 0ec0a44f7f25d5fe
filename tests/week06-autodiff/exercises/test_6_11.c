// Exercise 6.11: counting operations and bytes.
#include <inttypes.h>

#include "counts.h"
#include "typing.h"

Exercise test_6_11;

static Block block_of(Statement *statements, int count) {
    return (Block){statements, count, count};
}

// The counts start at 1000, since they are to be added to.
static void check_counts(const char *what, Statement statement, int64_t turns, Counts expected) {
    enum { START = 1000 };
    Counts got = {START, START, START};
    counts_add_block(&got, block_of(&statement, 1), turns);
    const char *names[] = {"float_ops", "bytes_loaded", "bytes_stored"};
    const int64_t pairs[][2] = {{got.float_ops, expected.float_ops},
                                {got.bytes_loaded, expected.bytes_loaded},
                                {got.bytes_stored, expected.bytes_stored}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        check_number(pairs[i][0], saturating_add(START, pairs[i][1]),
                     "%s, run %" PRId64 " time(s): %s, which started at %d", what, turns, names[i],
                     START);
    }
}

static void counts_float_operations(void **state) {
    const struct {
        const char *text;
        int count;
    } cases[] = {{"add 1.0 2.0", 1},        {"add 1 2", 0},
                 {"cmplt 1.0 2.0", 1},      {"cmplt 1 2", 0},
                 {"cast 1 dtype=f32", 1},   {"cast 1.0 dtype=i32", 1},
                 {"where true 1.0 2.0", 1}, {"mul [1.0 2.0 3.0] [4.0 5.0 6.0]", 3}};
    Fixture *fixture = fixture_new(*state, 6);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Statement let = {STATEMENT_LET, .value = fixture_read(fixture, cases[i].text)};
        check_counts(text_format(*state, "a let of %s", cases[i].text), let, 5,
                     (Counts){.float_ops = INT64_C(5) * cases[i].count});
    }
}

static Address new_array(Program *program, Storage storage, Dtype dtype, int64_t count) {
    return (Address){program_array(program, storage, dtype, count), graph_int(program->graph, 0)};
}

static void check_access(Fixture *fixture, const char *what, Address at, const char *value,
                         int64_t bytes) {
    const Node *node = fixture_read(fixture, value);
    const Node *variable = program_variable(program_new(fixture->graph), node->type, node->bounds);
    check_counts(text_format(fixture->arena, "a load of %s", what),
                 (Statement){STATEMENT_LOAD, variable, .from = at}, 3,
                 (Counts){.bytes_loaded = 3 * bytes});
    check_counts(text_format(fixture->arena, "a store of %s", what),
                 (Statement){STATEMENT_STORE, .value = node, .to = at}, 3,
                 (Counts){.bytes_stored = 3 * bytes});
}

static void counts_loads_and_stores(void **state) {
    Fixture *fixture = fixture_new(*state, 6);
    Program *program = program_new(fixture->graph);
    check_access(fixture, "an f32, in a buffer of one",
                 new_array(program, STORAGE_BUFFER, DTYPE_F32, 1), "add 1.0 2.0", 4);
    check_access(fixture, "a bool", new_array(program, STORAGE_BUFFER, DTYPE_BOOL, 8), "true", 1);
    check_access(fixture, "a vector of two i32s", new_array(program, STORAGE_RESULT, DTYPE_I32, 8),
                 "[1 2]", 8);
    check_access(fixture, "an i32, in a scratch array of two",
                 new_array(program, STORAGE_SCRATCH, DTYPE_I32, 2), "1", 4);
    check_access(fixture, "an i32, in a scratch array of one",
                 new_array(program, STORAGE_SCRATCH, DTYPE_I32, 1), "1", 0);
}

static void counts_copies_and_clears(void **state) {
    Program *program = program_new(fixture_new(*state, 6)->graph);
    Address buffer = new_array(program, STORAGE_BUFFER, DTYPE_F32, 9);
    Address table = new_array(program, STORAGE_CONSTANT, DTYPE_F32, 9);
    Address total = new_array(program, STORAGE_SCRATCH, DTYPE_F32, 1);
    check_counts("a copy of 6 f32s",
                 (Statement){STATEMENT_COPY, .to = buffer, .from = table, .count = 6}, 2,
                 (Counts){0, 48, 48});
    check_counts("a copy of an f32 from a buffer to a scratch array of one",
                 (Statement){STATEMENT_COPY, .to = total, .from = buffer, .count = 1}, 2,
                 (Counts){0, 8, 0});
    check_counts("a clear of 6 f32s", (Statement){STATEMENT_CLEAR, .to = buffer, .count = 6}, 2,
                 (Counts){0, 0, 48});
}

static Statement loop_of(Program *program, Interval length, Block body) {
    Type type = type_scalar(DTYPE_I32);
    return (Statement){STATEMENT_LOOP,
                       program_variable(program, type, (Interval){0, INT32_MAX - 1}),
                       interval_is_fixed(length) ? graph_int(program->graph, (int32_t)length.low)
                                                 : program_variable(program, type, length),
                       .body = body};
}

static void multiplies_by_the_turns_of_loops(void **state) {
    Fixture *fixture = fixture_new(*state, 6);
    Program *program = program_new(fixture->graph);
    Address buffer = new_array(program, STORAGE_BUFFER, DTYPE_F32, 9);
    Statement work[] = {{STATEMENT_LET, .value = fixture_read(fixture, "add 1.0 2.0")},
                        {STATEMENT_COPY, .to = buffer,
                         .from = new_array(program, STORAGE_BUFFER, DTYPE_F32, 9), .count = 1}};
    Block body = block_of(work, COUNT_OF(work));
    check_counts("a loop of up to 7 turns over an add and a copy of one f32",
                 loop_of(program, (Interval){2, 7}, body), 2, (Counts){14, 56, 56});
    check_counts("a loop whose length is negative", loop_of(program, (Interval){-5, -2}, body), 2,
                 (Counts){0});
    check_counts("an if that is false, over an add and a copy of one f32",
                 (Statement){STATEMENT_IF, .value = fixture_read(fixture, "false"), .body = body},
                 2, (Counts){2, 8, 8});

    Statement mixed[] = {loop_of(program, (Interval){10, 10}, body), work[0]};
    check_counts("a loop of 3 over: a loop of 10 over an add and a copy of one f32, then an add",
                 loop_of(program, (Interval){3, 3}, block_of(mixed, COUNT_OF(mixed))), 1,
                 (Counts){33, 120, 120});

    Interval longest = {INT32_MAX, INT32_MAX};
    Statement inner = loop_of(program, longest, body);
    check_counts("two nested loops of 2^31 - 1 turns, whose counts stop at INT64_MAX",
                 loop_of(program, longest, block_of(&inner, 1)), 4,
                 (Counts){INT64_MAX, INT64_MAX, INT64_MAX});
}

int test_6_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_float_operations),
        cmocka_unit_test(counts_loads_and_stores),
        cmocka_unit_test(counts_copies_and_clears),
        cmocka_unit_test(multiplies_by_the_turns_of_loops),
    };
    return RUN_TESTS(tests);
}
