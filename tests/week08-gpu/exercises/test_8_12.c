// Exercise 8.12: floats, choices and casts in WGSL.
#include "shader.h"

Exercise test_8_12;

static void exact_floats_are_right(void **state) {
    shader_check(*state, "add %f %g; mul %f %g; max %f %g; cmplt %f %g; mul %f -2.0; max %f -inf");
    shader_check(*state, "recip %square; sqrt %square");
}

static void where_chooses(void **state) {
    shader_check(*state, "where %p %x %y; where %p %f 1.0; where %p %q false; where %p 1 2");
}

static void casts_go_every_way(void **state) {
    shader_check(*state, "cast %f dtype=i32; cast %large dtype=i32; cast %f dtype=bool; "
                         "cast %n dtype=f32; cast %x dtype=bool; cast %p dtype=i32; "
                         "cast %p dtype=f32; cast %x dtype=i32");
}

static void bitcasts_keep_the_bits(void **state) {
    shader_check(*state, "bitcast %square dtype=i32; bitcast %bits dtype=f32");
}

int test_8_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_floats_are_right),
        cmocka_unit_test(where_chooses),
        cmocka_unit_test(casts_go_every_way),
        cmocka_unit_test(bitcasts_keep_the_bits),
    };
    return RUN_TESTS(tests);
}
