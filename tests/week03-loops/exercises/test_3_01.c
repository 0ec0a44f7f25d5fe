// Exercise 3.1: the type and bounds of a range, and the type of an end.
#include "fixture.h"
#include "week03.h"

Exercise test_3_01;

static void types_a_range(void **state) {
    Fixture *fixture = fixture_new(*state, 3);
    fixture_check_type(fixture, "range 1 slot=0", "i32");
    const char *lengths[] = {"0", "-3", "true", "4.0", "[4]", "[]", "(add 2 2)"};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        fixture_check_type(fixture, text_format(*state, "range %s slot=0", lengths[i]), NULL);
    }
}

static void bounds_a_range(void **state) {
    Fixture *fixture = fixture_new(*state, 3);
    const int32_t lengths[] = {1, 10, INT32_MAX};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        const char *text = text_format(*state, "range %d slot=0", lengths[i]);
        check_interval(text_format(*state, "the bounds of %s", text),
                       fixture_read(fixture, text)->bounds, (Interval){0, lengths[i] - 1});
    }
}

static void types_an_end(void **state) {
    Fixture *fixture = fixture_new(*state, 3);
    fixture->language->ops[OP_END].build = NULL; // that is the next exercise
    fixture_read(fixture, "%range = range 4 slot=0\n%memory = alloc [] slot=0 dtype=i32\n%effect = "
                          "store %memory %range");
    fixture_check_type(fixture, "end %effect %range", "an effect");
    const char *refused[] = {"%effect 4",
                             "%effect (add %range 0)",
                             "%effect (after %range %effect)",
                             "%effect %effect",
                             "%range %range",
                             "%memory %range",
                             "(load %memory) %range",
                             "[] %range"};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        fixture_check_type(fixture, text_format(*state, "end %s", refused[i]), NULL);
    }
}

int test_3_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_a_range),
        cmocka_unit_test(bounds_a_range),
        cmocka_unit_test(types_an_end),
    };
    return RUN_TESTS(tests);
}
