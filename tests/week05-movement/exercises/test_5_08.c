// Exercise 5.8: simplifying the div and mod of a sum.
#include "sums.h"

Exercise test_5_08;

static void splits_a_sum(void **state) {
    const char *cases[][3] = {
        {"12 %i 1 %j 0", "3 %i 0", "1 %j 0"},
        {"14 %i 4 %j 9", "3 %i 1 %j 2", "2 %i 1"},
        {"-1 %i -9 %j 0", "-2 %j 0", "-1 %i -1 %j 0"},
        {"-8 %i -1", "-2 %i -1", "3"},
        {"-2147483648", "-536870912", "0"},
    };
    Fixture *fixture = sums_fixture(*state);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        // The two results start as rubbish.
        Linear sum = sums_read(fixture, cases[i][0]), quotient = sum, rest = sum;
        const char *text = sums_show(fixture, &sum);
        linear_split(&sum, 4, &quotient, &rest);
        sums_check(fixture, text_format(*state, "the quotient of %s, split by 4", text), &quotient,
                   cases[i][1]);
        sums_check(fixture, text_format(*state, "the rest of %s, split by 4", text), &rest,
                   cases[i][2]);
    }
}

static const char *describe(Fixture *fixture, Op op, const Linear *sum, int32_t divisor) {
    return text_format(fixture->arena,
                       "(%s) %s %d, with %%i in [0, 4], %%j in [0, 3], %%k in [0, 1] and %%n in "
                       "[-3, 2],",
                       sums_show(fixture, sum), op == OP_DIV ? "div" : "mod", divisor);
}

// Checks that what comes, if anything does, is right and is not what went in.
static const Node *divide(Fixture *fixture, Op op, const Linear *sum, int32_t divisor) {
    Graph *graph = fixture->graph;
    const Node *got = linear_divide(graph, op, sum, divisor);
    const Node *plain =
        graph_binary(graph, op, linear_build(graph, sum), graph_int(graph, divisor));
    if (got) {
        const char *what = describe(fixture, op, sum, divisor);
        CHECK(got != plain, "%s\ncame back unchanged; return NULL if it is no simpler", what);
        sums_check_value(fixture, what, got, plain);
    }
    return got;
}

// `left` is the divisor of the div or mod that may remain, or 0. `gone` is not in its dividend.
static void check_simpler(Arena *arena, const char *text, int32_t divisor, int32_t left,
                          const char *gone) {
    Fixture *fixture = sums_fixture(arena);
    Linear sum = sums_read(fixture, text);
    for (Op op = OP_DIV; op <= OP_MOD; op++) {
        const Node *got = divide(fixture, op, &sum, divisor);
        Meaning meaning = {fixture->graph, .what = describe(fixture, op, &sum, divisor)};
        CHECK(got, "%s\ncan be simplified, but gave NULL", meaning.what);
        for (Op kind = OP_DIV; kind <= OP_MOD; kind++) {
            const Node *division = meaning_find(&meaning, got, kind);
            if (!division) {
                continue;
            }
            CHECK(left > 0, "%s\nneeds no div or mod, but gave %s", meaning.what,
                  fixture_show(fixture, got));
            CHECK(*meaning_of(&meaning, division->sources[1]) == left &&
                      !meaning_uses(&meaning, division, fixture_read(fixture, gone)),
                  "%s\nneeds only a division by %d of something without %s, but gave %s",
                  meaning.what, left, gone, fixture_show(fixture, got));
        }
    }
}

static void removes_a_division_whose_rest_has_one_quotient(void **state) {
    check_simpler(*state, "4 %i 1 %j 0", 4, 0, NULL);
    check_simpler(*state, "12 %n 1 %j 8", 6, 0, NULL);
    check_simpler(*state, "8 %i -1 %j -1", 4, 0, NULL);
    check_simpler(*state, "10 %i 1 (add %k 11) 0", 5, 0, NULL);
    check_simpler(*state, "10 %i -1 (add %k 1) 0", 5, 0, NULL);
    check_simpler(*state, "-7", 4, 0, NULL);
}

static void divides_by_a_part_of_the_divisor(void **state) {
    check_simpler(*state, "4 %i 1 %j 0", 12, 3, "%j");
    check_simpler(*state, "1 %j 4 %i 0", 12, 3, "%j");
    check_simpler(*state, "24 %n 10 %i 1 %k 4", 12, 6, "%k");
    check_simpler(*state, "-4 %i 1 %j 0", 8, 2, "%j");
}

static void takes_whole_multiples_out(void **state) {
    check_simpler(*state, "6 %i 1 %j 0", 3, 3, "%i");
    check_simpler(*state, "-14 %n 3 %i 1 %j 2", 7, 7, "%n");
}

static void check_declines(Fixture *fixture, const char *text, int32_t divisor) {
    Linear sum = sums_read(fixture, text);
    for (Op op = OP_DIV; op <= OP_MOD; op++) {
        const Node *got = linear_divide(fixture->graph, op, &sum, divisor);
        CHECK(!got, "%s\nfits none of the cases, so it must give NULL, not %s",
              describe(fixture, op, &sum, divisor), fixture_show(fixture, got));
    }
}

static void declines_when_nothing_is_gained(void **state) {
    Fixture *fixture = sums_fixture(*state);
    check_declines(fixture, "1 %i 0", 3);
    check_declines(fixture, "1 %i 7", 3);
    check_declines(fixture, "3 %i 1 %j 0", 6);
    check_declines(fixture, "2 %i -1 %k 0", 4);
    fixture_param(fixture, "%large", 0, INT32_MAX);
    check_declines(fixture, "7 %i 3 %large 0", 7);
}

static void is_right_on_many_sums(void **state) {
    Fixture *fixture = sums_fixture(*state);
    const int factors[] = {1, -1, 2, 3, 4, -4, 6, 8, 12, -12, 20, 24};
    for (uint64_t seed = 1; seed <= 150; seed++) {
        uint64_t bits = hash_mix(0, seed);
        const char *text = text_format(*state, "%d %s %d %s %d", factors[bits % 12],
                                       seed % 2 ? "%i" : "%n", factors[(bits >> 16) % 12],
                                       seed % 3 ? "%j" : "%k", (int)((bits >> 32) % 31) - 15);
        Linear sum = sums_read(fixture, text);
        divide(fixture, OP_DIV, &sum, 2 + (int32_t)((bits >> 48) % 11));
        divide(fixture, OP_MOD, &sum, 2 + (int32_t)((bits >> 48) % 11));
    }
}

int test_5_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_a_sum),
        cmocka_unit_test(removes_a_division_whose_rest_has_one_quotient),
        cmocka_unit_test(divides_by_a_part_of_the_divisor),
        cmocka_unit_test(takes_whole_multiples_out),
        cmocka_unit_test(declines_when_nothing_is_gained),
        cmocka_unit_test(is_right_on_many_sums),
    };
    return RUN_TESTS(tests);
}
