// Exercise 8.11: literals and integers in WGSL.
#include <math.h>

#include "floats.h"
#include "shader.h"

Exercise test_8_11;

static void literals_keep_their_bits(void **state) {
    Shader shader = shader_new(*state);
    const int32_t integers[] = {0, 5, -5, INT32_MAX, INT32_MIN};
    const float floats[] = {0.0f,        1.0f,        -3.0f,     0.1f,
                            1.00000012f, 16777216.0f, 1e20f,     0x1.fffffep127f,
                            0x1p-126f,   INFINITY,    -INFINITY, NAN};
    for (int i = 0; i < COUNT_OF(integers); i++) {
        shader_try_literal(&shader, DTYPE_I32, integers[i]);
    }
    for (int i = 0; i < COUNT_OF(floats); i++) {
        shader_try_literal(&shader, DTYPE_F32, float_to_bits(floats[i]));
    }
    shader_try_literal(&shader, DTYPE_F32, float_to_bits(10.0000105f)); // needs all nine digits
    shader_try_literal(&shader, DTYPE_BOOL, 0);
    shader_try_literal(&shader, DTYPE_BOOL, 1);
    shader_finish(&shader);
}

static void integers_follow_uir(void **state) {
    shader_check(*state, "add %x %y; mul %x %y; max %x %y; xor %x %y; cmplt %x %y; "
                         "add %x -1; cmplt %x -3; max -2147483648 %x");
}

static void so_do_quotients_and_remainders(void **state) {
    shader_check(*state, "mod %x %y");
    shader_check(*state, "div %x %y; div %x 0; mod %x 0; div %x -1; div %x 7; mod %x 7; mod %x -7; "
                         "div %n 7; mod %n 7; div %n %m; mod %n %m");
}

static void and_shifts(void **state) {
    shader_check(*state, "shl %x %y; shl %x 33; shl %x -1; shl 1 %y");
}

static void bools_have_no_arithmetic(void **state) {
    shader_check(*state, "add %p %q; mul %p %q; max %p %q; xor %p %q; cmplt %p %q");
}

int test_8_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(literals_keep_their_bits),       cmocka_unit_test(integers_follow_uir),
        cmocka_unit_test(so_do_quotients_and_remainders), cmocka_unit_test(and_shifts),
        cmocka_unit_test(bools_have_no_arithmetic),
    };
    return RUN_TESTS(tests);
}
