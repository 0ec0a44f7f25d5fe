// Exercise 5.7: seeing an expression as a sum of multiples.
#include <inttypes.h>

#include "sums.h"

Exercise test_5_07;

enum { PLENTY = 1000 };

static void collects_terms(void **state) {
    const Case cases[] = {
        {"7", "7"},
        {"%i", "1 %i 0"},
        {"add (add (mul %i 12) (mul %j 4)) (add %k 1)", "12 %i 4 %j 1 %k 1"},
        {"mul (add (mul %i 3) (add %j -2)) -5", "-15 %i -5 %j 10"},
        {"add (mul %i 2) (add %j %i)", "3 %i 1 %j 0"},
        {"add (add %i %j) (mul %i -1)", "1 %j 0"},
        {"add (mul %i %j) (mul (div (add %i 1) 2) 3)", "1 (mul %i %j) 3 (div (add %i 1) 2) 0"},
        // These may wrap, so they stay whole.
        {"add %i 2147483647", "1 (add %i 2147483647) 0"},
        {"mul %i 1073741824", "1 (mul %i 1073741824) 0"},
    };
    Fixture *fixture = sums_fixture(*state);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Linear sum = {0};
        int effort = PLENTY;
        const char *what = text_format(*state, "linear_collect of %s", cases[i].text);
        CHECK(linear_collect(&sum, fixture_read(fixture, cases[i].text), 1, &effort),
              "%s returned false", what);
        sums_check(fixture, what, &sum, cases[i].expected);
    }
}

static void adds_to_what_is_there(void **state) {
    Fixture *fixture = sums_fixture(*state);
    Linear sum = sums_read(fixture, "1 %i 2 %k 5");
    int effort = PLENTY;
    linear_collect(&sum, fixture_read(fixture, "add (mul %i 2) (add %j 1)"), -3, &effort);
    const char *what = "collecting -3 times add (mul %i 2) (add %j 1) into %i + 2*%k + 5";
    sums_check(fixture, what, &sum, "-5 %i -3 %j 2 %k 2");
    check_number(PLENTY - effort, 3, "%s: the effort used", what);
}

static void check_gives_up(const Node *node, int effort, const char *why) {
    Linear sum = {0};
    CHECK(!linear_collect(&sum, node, 1, &effort), "linear_collect must return false %s", why);
}

static void gives_up(void **state) {
    Fixture *fixture = sums_fixture(*state);
    const Node *doubled = fixture_param(fixture, "%zero", 0, 0), *many = doubled;
    for (int i = 0; i < TERM_LIMIT; i++) {
        many = graph_binary(fixture->graph, OP_ADD, many, fixture_param(fixture, "%x", 0, 1));
        doubled = graph_binary(fixture->graph, OP_ADD, doubled, doubled);
    }
    check_gives_up(fixture_read(fixture, "add (add (mul %i 2) %j) %k"), 2,
                   "on add (add (mul %i 2) %j) %k, with an effort of 2");
    check_gives_up(fixture_read(fixture, "add %k (add (mul %i 2) %j)"), 2,
                   "on add %k (add (mul %i 2) %j), with an effort of 2");
    check_gives_up(doubled, PLENTY, "on a value that is added to itself again and again");
    check_gives_up(many, PLENTY, "on a sum of more than TERM_LIMIT terms");
    check_gives_up(fixture_read(fixture, "mul (mul (mul %zero 1073741824) 1073741824) 1073741824"),
                   PLENTY, "on a factor of 2^90, and must not overflow on the way");
}

static void finds_bounds(void **state) {
    const struct {
        const char *sum;
        Interval expected;
    } cases[] = {{"7", {7, 7}},
                 {"4 %i 1 %j 2", {2, 21}},
                 {"-4 %i 1 %j 0", {-16, 3}},
                 {"-2 %n 1", {-3, 7}},
                 {"2147483647 %k -2147483648", {INT32_MIN, -1}}};
    Fixture *fixture = sums_fixture(*state);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Linear sum = sums_read(fixture, cases[i].sum);
        check_interval(text_format(*state,
                                   "the bounds of %s, with %%i in [0, 4], %%j in [0, 3], %%k in "
                                   "[0, 1] and %%n in [-3, 2]",
                                   sums_show(fixture, &sum)),
                       linear_bounds(&sum), cases[i].expected);
    }
}

// Sixteen of these terms make 2^64, which wraps to 0.
static void huge_bounds_stay_outside_i32(void **state) {
    Fixture *fixture = sums_fixture(*state);
    for (int sign = -1; sign <= 1; sign += 2) {
        Linear sum = {0};
        while (sum.count < TERM_LIMIT) {
            linear_add_term(&sum, fixture_param(fixture, "%x", 0, 1 << 30),
                            sign * (INT64_C(1) << 30));
            Interval got = linear_bounds(&sum);
            CHECK(sign > 0 ? got.high > INT32_MAX : got.low < INT32_MIN,
                  "%d terms that each reach %s2^60 must have bounds that leave i32 on that side, "
                  "not [%" PRId64 ", %" PRId64 "]",
                  sum.count, sign < 0 ? "-" : "", got.low, got.high);
        }
    }
}

int test_5_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collects_terms),
        cmocka_unit_test(adds_to_what_is_there),
        cmocka_unit_test(gives_up),
        cmocka_unit_test(finds_bounds),
        cmocka_unit_test(huge_bounds_stay_outside_i32),
    };
    return RUN_TESTS(tests);
}
