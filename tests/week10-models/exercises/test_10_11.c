// Exercise 10.11: finding when each array is in use.
#include "placing.h"
#include "yard.h"

Exercise test_10_11;

static void runs_from_the_first_touch_to_the_last(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    Array *late = yard_array(yard, STORAGE_SCRATCH, DTYPE_F32, 8),
          *early = yard_array(yard, STORAGE_SCRATCH, DTYPE_F32, 8);
    Array *buffer = yard_array(yard, STORAGE_BUFFER, DTYPE_F32, 8),
          *own = yard_array(yard, STORAGE_PRIVATE, DTYPE_F32, 8);
    Block kernels[] = {
        YARD_BLOCK(yard, yard_store(yard, buffer, "0", "x"), yard_store(yard, own, "0", "x")),
        YARD_BLOCK(yard, YARD_LOOP(yard, VAR_K, yard_store(yard, early, "k", "x"))),
        YARD_BLOCK(yard, yard_store(yard, late, "0", "x"), yard_load(yard, VAR_OLD, late, "0")),
        YARD_BLOCK(yard, YARD_LOOP(yard, VAR_K, yard_load(yard, VAR_OLD, early, "k"))),
    };
    yard_set_kernels(yard, kernels, COUNT_OF(kernels));
    TenantList tenants = placing_find_tenants(yard->editor.program);
    check_number(tenants.count, 2,
                 "the tenants among two scratch arrays, a buffer and a private array");
    const Tenant expected[] = {{early, .first = 1, .last = 3}, {late, .first = 2, .last = 2}};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        CHECK(tenants.items[i].array == expected[i].array, "tenant %d is the wrong array", i);
        check_number(tenants.items[i].first, expected[i].first, "the first kernel of tenant %d", i);
        check_number(tenants.items[i].last, expected[i].last, "the last kernel of tenant %d", i);
    }
}

int test_10_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_from_the_first_touch_to_the_last),
    };
    return RUN_TESTS(tests);
}
