// Exercise 2.10: ops on floats, and casts, in C.
#include "native.h"

Exercise test_2_10;

static void computes_with_floats(void **state) {
    Native native = native_new(*state, 2);
    native_variable(&native, "%x", DTYPE_F32, INTERVAL_FULL);
    native_variable(&native, "%y", DTYPE_F32, INTERVAL_FULL);
    const char *texts[] = {"add %x %y",   "mul %x %y",   "max %x %y",     "cmplt %x %y",
                           "recip %x",    "add %x -1.5", "mul %x -inf",   "max %x 0.0",
                           "max %x -0.0", "max %x nan",  "cmplt -1.5 %x", "recip -4.0"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        native_try(&native, texts[i]);
    }
    native_finish(&native);
}

static void casts_between_all_dtypes(void **state) {
    Native native = native_new(*state, 2);
    native_variable(&native, "%bool", DTYPE_BOOL, (Interval){0, 1});
    native_variable(&native, "%i32", DTYPE_I32, INTERVAL_FULL);
    native_variable(&native, "%f32", DTYPE_F32, INTERVAL_FULL);
    const char *dtypes[] = {"bool", "i32", "f32"};
    for (int i = 0; i < 9; i++) {
        if (i / 3 != i % 3) {
            native_try(&native,
                       text_format(*state, "cast %%%s dtype=%s", dtypes[i / 3], dtypes[i % 3]));
        }
    }
    native_finish(&native);
}

int test_2_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computes_with_floats),
        cmocka_unit_test(casts_between_all_dtypes),
    };
    return RUN_TESTS(tests);
}
