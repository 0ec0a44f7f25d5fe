// Exercise 10.14: keeping one of each.
#include "twins.h"
#include "yard.h"

Exercise test_10_14;

static void keeps_the_first_of_each_kind(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    static const char *const values[] = {"1.0", "1.0", "2.0", "1.0", "3.0", "2.0"};
    static const int kinds[] = {0, 0, 1, 0, 2, 1}, firsts[] = {0, 2, 4};
    Array *arrays[COUNT_OF(values)];
    Block kernels[COUNT_OF(values)];
    for (int i = 0; i < COUNT_OF(values); i++) {
        arrays[i] = yard_array(yard, STORAGE_BUFFER, DTYPE_F32, 8);
        kernels[i] = YARD_BLOCK(yard, yard_store(yard, arrays[i], "0", values[i]));
    }
    yard_set_kernels(yard, kernels, COUNT_OF(kernels));
    const Program *program = yard->editor.program;
    twins_share(yard->editor.program);
    check_number(program->kernels.count, COUNT_OF(firsts),
                 "the kernels that are left of A A B A C B");
    for (int i = 0; i < COUNT_OF(firsts); i++) {
        CHECK(program->kernels.items[i].items->to.array == arrays[firsts[i]],
              "kernel %d must be what was kernel %d", i, firsts[i]);
    }
    check_number(program->calls.count, COUNT_OF(kinds), "the calls");
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        Call call = program->calls.items[i];
        check_number(call.kernel, kinds[i], "the kernel of call %d", i);
        CHECK(call.arrays.count == 1 && call.arrays.items[0] == arrays[i],
              "call %d must have its own array", i);
    }
}

int test_10_14(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_first_of_each_kind),
    };
    return RUN_TESTS(tests);
}
