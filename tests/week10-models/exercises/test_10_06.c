// Exercise 10.6: updating in place.
#include "yard.h"

Exercise test_10_06;

static void knows_the_old_value(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    Idle idle = yard_idle(yard, "x");
    CHECK(idle_is_old(&idle, yard->variables[VAR_OLD]), "t[j] is what a store to t[j] overwrites");
    CHECK(!idle_is_old(&idle, yard->variables[VAR_NEXT]),
          "t[j + 1] is not what a store to t[j] overwrites");
    CHECK(!idle_is_old(&idle, yard->variables[VAR_X]), "x was not loaded from the array at all");
}

static void fences_the_turns_that_matter(void **state) {
    static const StoreCase cases[] = {
        {DTYPE_F32, "(where (cmplt j p) x old)", {0, 9}},
        {DTYPE_F32, "(where (cmplt j p) old x)", {10, 63}},
        {DTYPE_F32, "(where (cmplt j p) old (where (cmplt j 14) x old))", {10, 13}},
        {DTYPE_F32, "(where (cmplt j p) (add old x) old)", {0, 9}},
        {DTYPE_F32, "(where (cmplt j p) x next)", {0, 63}},
        {DTYPE_F32, "(where (cmplt j p) x (where (cmplt j 14) x old))", {0, 63}},
        {DTYPE_F32, "(add old x)", {0, 63}},
    };
    yard_check_stores(*state, idle_fence_update, cases, COUNT_OF(cases));
}

int test_10_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_the_old_value),
        cmocka_unit_test(fences_the_turns_that_matter),
    };
    return RUN_TESTS(tests);
}
