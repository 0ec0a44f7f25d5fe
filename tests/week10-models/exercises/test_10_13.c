// Exercise 10.13: describing a kernel without its names.
#include <string.h>

#include "twins.h"
#include "yard.h"

Exercise test_10_13;

static Likeness likeness_of(Yard *yard, Block block) {
    Likeness likeness = likeness_new(yard->editor.graph);
    likeness_add_block(&likeness, block);
    return likeness;
}

static bool are_twins(Yard *yard, Block a, Block b) {
    return strcmp(likeness_of(yard, a).text.data, likeness_of(yard, b).text.data) == 0;
}

static Block moving(Yard *yard, Array *from, const char *read, Array *to, const char *written) {
    return YARD_BLOCK(yard, YARD_LOOP(yard, VAR_K, yard_load(yard, VAR_OLD, from, read),
                                      yard_store(yard, to, written, "old")));
}

static void names_do_not_matter(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    Array *a = yard->target, *b = yard_array(yard, STORAGE_SCRATCH, DTYPE_F32, a->count);
    Block copy = {0};
    Copy renaming = copy_new(&yard->editor);
    copy_block(&renaming, moving(yard, b, "k", a, "k"), &copy);
    CHECK(are_twins(yard, moving(yard, a, "k", b, "k"), copy),
          "b = a and a = b, with new variables, are twins");
    Array *own = yard_array(yard, STORAGE_PRIVATE, DTYPE_F32, 8);
    Block both = moving(yard, b, "k", own, "k");
    editor_emit_all(&yard->editor, &both, moving(yard, b, "k", a, "k"));
    ArrayList arrays = likeness_of(yard, both).arrays;
    CHECK(arrays.count == 2 && arrays.items[0] == b && arrays.items[1] == a,
          "the arrays must be listed once each, in order, without the private one");
}

static void all_else_does(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    Array *a = yard->target, *b = yard_array(yard, STORAGE_SCRATCH, DTYPE_F32, a->count);
    Block plain = moving(yard, a, "k", b, "k"), threaded = moving(yard, a, "k", b, "k");
    threaded.items->axis = 1;
    Array *padded = yard_array(yard, STORAGE_SCRATCH, DTYPE_F32, a->count);
    padded->is_padded = true;
    const struct {
        Block other;
        const char *difference;
    } cases[] = {
        {moving(yard, a, "0", b, "k"), "where they read"},
        {moving(yard, a, "k", b, "0"), "where they write"},
        {moving(yard, a, "k", a, "k"), "whether their two arrays are one"},
        {threaded, "a loop's axis"},
        {moving(yard, a, "k", yard_array(yard, STORAGE_SCRATCH, DTYPE_F32, 8), "k"),
         "an array's count"},
        {moving(yard, a, "k", yard_array(yard, STORAGE_SCRATCH, DTYPE_I32, a->count), "k"),
         "an array's dtype"},
        {moving(yard, a, "k", yard_array(yard, STORAGE_PRIVATE, DTYPE_F32, a->count), "k"),
         "an array's storage"},
        {moving(yard, a, "k", padded, "k"), "whether an array is padded"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        CHECK(!are_twins(yard, plain, cases[i].other), "kernels that differ in %s are not twins",
              cases[i].difference);
    }
    Array *one = yard_array(yard, STORAGE_CONSTANT, DTYPE_F32, 8),
          *two = yard_array(yard, STORAGE_CONSTANT, DTYPE_F32, 8);
    CHECK(!are_twins(yard, moving(yard, one, "k", b, "k"), moving(yard, two, "k", b, "k")),
          "kernels that read different constant tables are not twins");
    Statement store = yard_store(yard, a, "0", "x"),
              clear = {STATEMENT_CLEAR, .to = store.to, .count = 4}, longer = clear;
    longer.count++;
    CHECK(!are_twins(yard, YARD_BLOCK(yard, clear), YARD_BLOCK(yard, longer)),
          "clears of different lengths are not twins");
    CHECK(!are_twins(yard, YARD_BLOCK(yard, store),
                     YARD_BLOCK(yard, yard_store(yard, a, "0", "1.0"))),
          "stores of different values are not twins");
    CHECK(!are_twins(yard, YARD_BLOCK(yard, YARD_LOOP(yard, VAR_K, store), store),
                     YARD_BLOCK(yard, YARD_LOOP(yard, VAR_K, store, store))),
          "a statement after a loop is not like one inside it");
}

int test_10_13(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_do_not_matter),
        cmocka_unit_test(all_else_does),
    };
    return RUN_TESTS(tests);
}
