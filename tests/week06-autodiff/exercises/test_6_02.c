// Exercise 6.2: which sources must be values.
#include "fixture.h"
#include "sugar.h"

Exercise test_6_02;

static void check_op(const Language *language, const char *name, const char *needs) {
    Op op = 0;
    while (!language->ops[op].name || !slice_equals(slice_of(name), language->ops[op].name)) {
        op++;
    }
    for (int position = 0; needs[position]; position++) {
        bool expected = needs[position] == 'V';
        CHECK(sugar_needs_value(op, position) == expected, "memory as source %d of %s must %s",
              position, name, expected ? "be loaded" : "stay memory");
    }
}

// A V for each source that needs a value.
static void some_sources_stay_memory(void **state) {
    const char *cases[][2] = {{"load", "-"},     {"after", "---"},  {"assert", "--"},
                              {"reshape", "--"}, {"permute", "--"}, {"index", "-VVV"},
                              {"shrink", "-VV"}, {"store", "-V"},   {"gradient", "V-"}};
    const Language *language = language_new(*state, 6);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_op(language, cases[i][0], cases[i][1]);
    }
}

static void all_others_are_loaded(void **state) {
    const char *cases[][2] = {{"stack", "VVVV"}, {"call", "VVV"}, {"expand", "VV"},
                              {"reduce", "V"},   {"stage", "V"},  {"pad", "VVV"},
                              {"gather", "VV"},  {"detach", "V"}};
    const Language *language = language_new(*state, 6);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_op(language, cases[i][0], cases[i][1]);
    }
    for (Op op = 0; op < OP_LIMIT; op++) {
        const OpInfo *info = &language->ops[op];
        if (info->is_alu && !info->is_internal) {
            check_op(language, info->name, text_format(*state, "%.*s", info->max_sources, "VVV"));
        }
    }
}

int test_6_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(some_sources_stay_memory),
        cmocka_unit_test(all_others_are_loaded),
    };
    return RUN_TESTS(tests);
}
