// Exercise 10.1: recognising a table.
#include "tables.h"
#include "yard.h"

Exercise test_10_01;

static void check(Yard *yard, Statement statement, bool expected, const char *what) {
    Table table = {0};
    bool got = tables_match(&yard->editor, &statement, &table);
    CHECK(got == expected, "%s: expected %s", what, expected ? "a table" : "no table");
    Perfect nest = perfect_of(yard->editor.arena, &statement);
    CHECK(!got || (table.array == nest.body.items->to.array &&
                   table.formula == nest.body.items->value &&
                   table.nest.loops.count == nest.loops.count),
          "%s: the table is not described rightly", what);
}

static Statement fill(Yard *yard, Array *array, const char *offset, const char *value) {
    return YARD_LOOP(yard, VAR_J, YARD_LOOP(yard, VAR_K, yard_store(yard, array, offset, value)));
}

static void accepts_whole_tables(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    Array *mask = yard_array(yard, STORAGE_SCRATCH, DTYPE_BOOL, 512);
    check(yard, fill(yard, mask, "(add (mul j 8) k)", "(cmplt j p)"), true, "t[8j + k] = j < p");
    check(yard, fill(yard, mask, "(add k (mul j 8))", "(cmplt j p)"), true,
          "t[k + 8j] = j < p, whose offset is 8j + k with its terms in another order");
    Array *one = yard_array(yard, STORAGE_SCRATCH, DTYPE_I32, 1);
    check(yard, yard_store(yard, one, "0", "(add p 1)"), true, "t[0] = p + 1, in no loop");
}

static void refuses_all_else(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    const char *offset = "(add (mul j 8) k)";
    Array *table = yard_array(yard, STORAGE_SCRATCH, DTYPE_I32, 512);
    check(yard, fill(yard, table, "(add (mul k 64) j)", "j"), false, "a table filled by columns");
    check(yard, fill(yard, yard_array(yard, STORAGE_SCRATCH, DTYPE_I32, 513), offset, "j"), false,
          "an array that is not filled to its end");
    check(yard, fill(yard, yard_array(yard, STORAGE_BUFFER, DTYPE_I32, 512), offset, "j"), false,
          "a buffer");
    check(yard, fill(yard, yard_array(yard, STORAGE_SCRATCH, DTYPE_F32, 512), offset, "x"), false,
          "an array of f32");
    Statement store = yard_store(yard, table, offset, "j"),
              load = yard_load(yard, VAR_MARK, table, "0");
    check(yard, YARD_LOOP(yard, VAR_J, YARD_LOOP(yard, VAR_K, store, load)), false,
          "a store and a load");
    check(yard, load, false, "a load alone");
}

int test_10_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_whole_tables),
        cmocka_unit_test(refuses_all_else),
    };
    return RUN_TESTS(tests);
}
