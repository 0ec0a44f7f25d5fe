// Exercise 4.6: one element of a reduce.
#include "bench.h"

Exercise test_4_06;

static void knows_each_identity(void **state) {
    const Case cases[] = {
        {"reduce 5 op=add", "0"},           {"reduce 5 op=mul", "1"},
        {"reduce 5 op=max", "-2147483648"}, {"reduce 5.0 op=add", "0.0"},
        {"reduce 5.0 op=mul", "1.0"},       {"reduce 5.0 op=max", "-inf"},
    };
    Fixture *fixture = fixture_new(*state, 4);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Node *got = reduce_identity(fixture->graph, fixture_read(fixture, cases[i].text));
        CHECK(got == fixture_read(fixture, cases[i].expected),
              "reduce_identity of %s: expected %s, got %s", cases[i].text, cases[i].expected,
              fixture_show(fixture, got));
    }
}

static void folds_the_right_axes(void **state) {
    const Case cases[] = {
        {"reduce [1 2 3] op=add pop=1", "6"},
        {"reduce [2 3 4] op=mul pop=1", "24"},
        {"reduce [-5 -2 -9] op=max pop=1", "-2"},
        {"reduce " CUBE " op=add pop=1", "[[8 10] [12 14] [16 18]]"},
        {"reduce " CUBE " op=add outer=1 pop=1", "[[9 12] [27 30]]"},
        {"reduce " CUBE " op=add outer=2 pop=1", "[[3 7 11] [15 19 23]]"},
        {"reduce " CUBE " op=add pop=2", "[36 42]"},
        {"reduce " CUBE " op=max outer=1 pop=2", "[6 12]"},
        {"reduce [[4] [5]] op=mul outer=1 pop=1", "[4 5]"},
        {"reduce [4 5] op=add", "[4 5]"},
        {"reduce (reduce " CUBE " op=add outer=2 pop=1) op=max outer=1 pop=1", "[11 23]"},
        // The elements of %v that the loop asked for are gone when it ends.
        {"%v = add [1 2] [1 1]\n%sum = add (reduce (expand %v 3) op=add pop=1) %v", "[8 12]"},
    };
    bench_check_elements(*state, 4, cases, COUNT_OF(cases));
}

static void folds_in_order_from_the_identity(void **state) {
    const Case cases[] = {
        {"reduce [16777216.0 1.0 1.0] op=add pop=1", "16777216.0"},
        {"reduce [1.0 1.0 16777216.0] op=add pop=1", "16777218.0"},
        {"reduce [[16777216.0 1.0] [-16777216.0 1.0]] op=add pop=2", "1.0"},
        {"reduce [-0.0] op=add pop=1", "0.0"},
        {"reduce -0.0 op=add", "0.0"},
        {"reduce [-inf -inf] op=max pop=1", "-inf"},
        {"reduce [1.0 nan 2.0] op=max pop=1", "nan"},
        {"reduce [2147483647 1] op=add pop=1", "-2147483648"},
    };
    bench_check_elements(*state, 4, cases, COUNT_OF(cases));
}

static void needs_one_scalar_however_long_the_fold(void **state) {
    const char *text = "reduce (mul " VALUE("1000") " " VALUE("1000") ") op=add pop=1";
    Bench *bench = bench_new(*state, 4, text);
    bench_tensor(bench, text);
    check_number(bench_scratch(bench), 1, "%s\nthe elements of scratch memory", text);
    check_number(bench_count(bench, STATEMENT_LOOP), 1, "%s\nthe number of loops", text);
}

int test_4_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_each_identity),
        cmocka_unit_test(folds_the_right_axes),
        cmocka_unit_test(folds_in_order_from_the_identity),
        cmocka_unit_test(needs_one_scalar_however_long_the_fold),
    };
    return RUN_TESTS(tests);
}
