// Exercise 5.9: putting a quotient and its remainder back together.
#include "sums.h"

Exercise test_5_09;

static Fixture *with_y(Arena *arena) {
    Fixture *fixture = sums_fixture(arena);
    fixture_read(fixture, "%y = add (mul %n 5) %i");
    return fixture;
}

static void recombines(void **state) {
    const Case cases[] = {
        {"4 (div %y 4) 1 (mod %y 4) 0", "1 %y 0"},
        {"1 (mod %y 4) 4 (div %y 4) 0", "1 %y 0"},
        {"3 (mod %y 4) 7 %j 12 (div %y 4) 5", "3 %y 7 %j 5"},
        {"-2 (mod %y 3) -6 (div %y 3) 0", "-2 %y 0"},
        {"2 %y 4 (div %y 4) 1 (mod %y 4) 0", "3 %y 0"},
        {"1 (mod %j 3) 4 (div %y 4) 1 (mod %y 4) 0", "1 (mod %j 3) 1 %y 0"},
        {"2 (mod (div %y 2) 3) 6 (div %y 6) 0", "2 (div %y 2) 0"},
    };
    Fixture *fixture = with_y(*state);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Linear sum = sums_read(fixture, cases[i].text), before = sum;
        Linear expected = sums_read(fixture, cases[i].expected);
        const char *what = text_format(*state, "linear_recombine of %s", sums_show(fixture, &sum));
        const Node *got = linear_recombine(fixture->graph, &sum);
        const Node *wanted = linear_build(fixture->graph, &expected);
        sums_check_value(fixture, what, got, wanted);
        Meaning meaning = {fixture->graph, .what = what};
        for (int k = 0; k < before.count; k++) {
            const Node *term = before.terms[k].node;
            CHECK(meaning_uses(&meaning, wanted, term) || !meaning_uses(&meaning, got, term),
                  "%s\nmust be rid of %s, but gave %s", what, fixture_show(fixture, term),
                  fixture_show(fixture, got));
        }
    }
}

static void declines_anything_else(void **state) {
    const char *cases[] = {
        "5",
        "1 (mod %y 4) 0",
        "4 (div %y 4) 1 %j 0",
        "3 (div %y 4) 1 (mod %y 4) 0",
        "8 (div %y 4) 1 (mod %y 4) 0",
        "4 (div %y 4) -1 (mod %y 4) 0",
        "4 (div %y 3) 1 (mod %y 4) 0",
        "4 (div %i 4) 1 (mod %y 4) 0",
        "4 (div %y 4) 1 (max %y 4) 0",
        "4 (div %y %j) 1 (mod %y %j) 0",
        "-4 (div %y -4) 1 (mod %y -4) 0",
        "1 (div %y 0) 1 (mod %y 0) 0",
        // The new factor of %y would not fit an i32.
        "2147483647 %y 4 (div %y 4) 1 (mod %y 4) 0",
    };
    Fixture *fixture = with_y(*state);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Linear sum = sums_read(fixture, cases[i]);
        const Node *got = linear_recombine(fixture->graph, &sum);
        CHECK(!got, "linear_recombine of %s: expected NULL, got %s", sums_show(fixture, &sum),
              fixture_show(fixture, got));
    }
}

// With this exercise, all the rules for indices are in place.
static void a_reshape_of_memory_needs_no_division(void **state) {
    const char *text = "load (reshape " MEMORY("2 3 4") " 24)";
    Bench *bench = bench_new(*state, 5, text);
    PUSH(*state, &bench->fixture->language->rule_sets, &linear_rules);
    Tensor *tensor = bench_tensor(bench, text);
    tensor_element(&bench->fusion, tensor, bench_indices(bench, tensor->node->type.shape));
    const Node *offset = bench->fusion.lowering.builder.top.items[0].from.offset;
    Meaning meaning = {bench->fixture->graph, .what = text};
    CHECK(!meaning_find(&meaning, offset, OP_DIV) && !meaning_find(&meaning, offset, OP_MOD),
          "%s\nstill divides to find its element, which is at %s", text,
          fixture_show(bench->fixture, offset));
}

int test_5_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recombines),
        cmocka_unit_test(declines_anything_else),
        cmocka_unit_test(a_reshape_of_memory_needs_no_division),
    };
    return RUN_TESTS(tests);
}
