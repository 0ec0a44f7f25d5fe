// Exercise 2.2: the types and values of ops on floats.
#include <math.h>

#include "floats.h"
#include "machine.h"

Exercise test_2_02;

static void takes_the_larger(void **state) {
    const float cases[][3] = {{1, 2, 2},          {-1, -2, -1},         {3, 3, 3},
                              {-3, -3, -3},       {0.0f, -0.0f, 0.0f},  {-0.0f, -0.0f, -0.0f},
                              {-0.0f, -1, -0.0f}, {NAN, INFINITY, NAN}, {NAN, -1, NAN},
                              {-INFINITY, -5, -5}};
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        float x = cases[i / 2][i % 2], y = cases[i / 2][1 - i % 2];
        int32_t got = float_to_bits(float_max(x, y)), expected = float_to_bits(cases[i / 2][2]);
        CHECK(element_equals(DTYPE_F32, got, expected), "float_max(%g, %g): expected %s, got %s", x,
              y, element_show(*state, DTYPE_F32, expected), element_show(*state, DTYPE_F32, got));
    }
}

static void converts_to_an_integer(void **state) {
    (void)state;
    const struct {
        float value;
        int32_t expected;
    } cases[] = {{2.9f, 2},
                 {-2.9f, -2},
                 {-0.0f, 0},
                 {2147483520.0f, 2147483520},
                 {-2147483520.0f, -2147483520},
                 {0x1p31f, INT32_MAX},
                 {-0x1p31f, INT32_MIN},
                 {1e30f, INT32_MAX},
                 {-1e30f, INT32_MIN},
                 {INFINITY, INT32_MAX},
                 {-INFINITY, INT32_MIN},
                 {NAN, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_number(float_to_int(cases[i].value), cases[i].expected, "float_to_int(%.10g)",
                     cases[i].value);
    }
}

static void types_ops_on_floats(void **state) {
    Fixture *fixture = fixture_new(*state, 2);
    const char *cases[][2] = {
        {"add 1.0 2.0", "f32"},
        {"mul 1.0 2.0", "f32"},
        {"max 1.0 2.0", "f32"},
        {"cmplt 1.0 2.0", "bool"},
        {"recip 2.0", "f32"},
        {"where true 1.0 2.0", "f32"},
        {"cast 1 dtype=f32", "f32"},
        {"cast true dtype=f32", "f32"},
        {"cast 1.0 dtype=f32", "f32"},
        {"cast 1.0 dtype=i32", "i32"},
        {"cast 1.0 dtype=bool", "bool"},
        {"add 1.0 2", NULL},
        {"mul 1 2.0", NULL},
        {"cmplt 1 2.0", NULL},
        {"recip 2", NULL},
        {"recip true", NULL},
        {"div 1.0 2.0", NULL},
        {"mod 1.0 2.0", NULL},
        {"xor 1.0 2.0", NULL},
        {"shl 1.0 2.0", NULL},
        {"shl 1 2.0", NULL},
        {"where 1.0 1 2", NULL},
        {"where true 1.0 2", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_type(fixture, cases[i][0], cases[i][1]);
    }
}

static void computes_ops_on_floats(void **state) {
    Fixture *fixture = fixture_new(*state, 2);
    const char *cases[][2] = {
        {"add 1.5 2.25", "3.75"},        {"add 16777216.0 1.0", "16777216.0"},
        {"add -0.0 -0.0", "-0.0"},       {"add inf -inf", "nan"},
        {"mul -2.0 0.0", "-0.0"},        {"mul 1e38 10.0", "inf"},
        {"mul 1e-45 2.0", "3e-45"},      {"max -0.0 0.0", "0.0"},
        {"max 1.0 nan", "nan"},          {"max nan 1.0", "nan"},
        {"recip 4.0", "0.25"},           {"recip -0.0", "-inf"},
        {"cmplt -2.0 -1.0", "true"},     {"cmplt -0.0 0.0", "false"},
        {"cmplt nan 1.0", "false"},      {"cmplt 1.0 nan", "false"},
        {"cast -3 dtype=f32", "-3.0"},   {"cast 16777219 dtype=f32", "16777220.0"},
        {"cast true dtype=f32", "1.0"},  {"cast -2.5 dtype=f32", "-2.5"},
        {"cast -2.5 dtype=i32", "-2"},   {"cast 3e9 dtype=i32", "2147483647"},
        {"cast 0.5 dtype=bool", "true"}, {"cast -0.0 dtype=bool", "false"},
        {"cast nan dtype=bool", "true"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Node *expected = fixture_read(fixture, cases[i][1]);
        int32_t got = float_apply(fixture_read(fixture, cases[i][0]));
        CHECK(element_equals(expected->type.dtype, got, node_value(expected)),
              "float_apply of %s: expected %s, got %s", cases[i][0], cases[i][1],
              element_show(*state, expected->type.dtype, got));
    }
}

int test_2_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_larger),
        cmocka_unit_test(converts_to_an_integer),
        cmocka_unit_test(types_ops_on_floats),
        cmocka_unit_test(computes_ops_on_floats),
    };
    return RUN_TESTS(tests);
}
