// Exercise 10.7: knowing what changes nothing.
#include "yard.h"

Exercise test_10_07;

static void knows_each_identity(void **state) {
    static const struct {
        const char *term;
        Op op;
        bool usually, with_minus_zero;
    } cases[] = {
        {"0.0", OP_ADD, true, false},        {"-0.0", OP_ADD, true, true},
        {"1.0", OP_ADD, false, false},       {"x", OP_ADD, false, false},
        {"1.0", OP_MUL, true, true},         {"0.0", OP_MUL, false, false},
        {"-inf", OP_MAX, true, true},        {"0.0", OP_MAX, false, false},
        {"0", OP_ADD, true, true},           {"q", OP_ADD, false, false},
        {"1", OP_MUL, true, true},           {"0", OP_MAX, false, false},
        {"-2147483648", OP_MAX, true, true}, {"-2147483648", OP_ADD, false, false},
    };
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        Yard *yard = yard_new(*state, DTYPE_F32);
        Idle idle = yard_idle(yard, "x");
        idle.avoids_minus_zero = i % 2;
        Op op = cases[i / 2].op;
        check_number(idle_is_identity(&idle, op, yard_parse(yard, cases[i / 2].term)),
                     idle.avoids_minus_zero ? cases[i / 2].usually : cases[i / 2].with_minus_zero,
                     "whether %s is an identity of %s, if the total %s be -0.0", cases[i / 2].term,
                     yard->compilation->language->ops[op].name,
                     idle.avoids_minus_zero ? "cannot" : "may");
    }
}

static bool avoids(Yard *yard, Statement first) {
    Array *total = yard->target;
    Survey survey =
        survey_of(yard->editor.graph, YARD_BLOCK(yard, first, yard_load(yard, VAR_OLD, total, "0"),
                                                 yard_store(yard, total, "0", "(add old x)")));
    Census census = census_of(&survey);
    return idle_avoids_minus_zero(total, census_touches(&census, total));
}

static void knows_which_totals_may_be_minus_zero(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    static const char *const starts[] = {"0.0", "2.5",       "(add x old)", "-0.0",
                                         "x",   "(add x x)", "(mul old x)"};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        check_number(avoids(yard, yard_store(yard, yard->target, "0", starts[i])), i < 3,
                     "whether a total avoids -0.0 if %s is stored to it", starts[i]);
    }
    Address total = {yard->target, yard_parse(yard, "0")},
            other = {yard_array(yard, STORAGE_BUFFER, DTYPE_F32, 1), total.offset};
    CHECK(avoids(yard, (Statement){STATEMENT_CLEAR, .to = total, .count = 1}),
          "a clear writes 0.0");
    CHECK(!avoids(yard, (Statement){STATEMENT_COPY, .to = total, .from = other, .count = 1}),
          "a copy may bring -0.0");
    yard->target = other.array;
    CHECK(!avoids(yard, yard_store(yard, other.array, "0", "0.0")), "a buffer may come with -0.0");
}

int test_10_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_each_identity),
        cmocka_unit_test(knows_which_totals_may_be_minus_zero),
    };
    return RUN_TESTS(tests);
}
