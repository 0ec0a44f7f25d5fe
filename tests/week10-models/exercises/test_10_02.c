// Exercise 10.2: from an offset back to the counters.
#include "tables.h"
#include "yard.h"

Exercise test_10_02;

static Table table_of(Yard *yard, const Statement *nest) {
    return (Table){yard->target, perfect_of(yard->editor.arena, nest),
                   yard_parse(yard, "(add (mul j 100) k)")};
}

static void finds_each_element(void **state) {
    Yard *yard = yard_new(*state, DTYPE_I32);
    Statement nest =
        YARD_LOOP(yard, VAR_J, YARD_LOOP(yard, VAR_K, yard_store(yard, yard->target, "0", "0")));
    Table table = table_of(yard, &nest);
    const Node *element = tables_element(&yard->editor, &table, yard_parse(yard, "(mod q 512)"));
    for (int offset = 0; offset < 512; offset += 7) {
        check_number(yard_value(yard, element, VAR_Q, offset), offset / 8 * 100 + offset % 8,
                     "element %d of t[8j + k] = 100j + k", offset);
    }
}

static void keeps_the_formula_of_a_scalar(void **state) {
    Yard *yard = yard_new(*state, DTYPE_I32);
    Table table = {yard->target, .formula = yard_parse(yard, "(add p 1)")};
    const Node *element = tables_element(&yard->editor, &table, yard_parse(yard, "0"));
    check_number(yard_value(yard, element, VAR_P, 4), 5, "t[0] = p + 1, at p = 4");
}

int test_10_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_element),
        cmocka_unit_test(keeps_the_formula_of_a_scalar),
    };
    return RUN_TESTS(tests);
}
