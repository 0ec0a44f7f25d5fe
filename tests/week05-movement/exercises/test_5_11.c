// Exercise 5.11: the formulas of exp2 and log2.
#include <math.h>

#include "floats.h"
#include "integers.h"
#include "maths.h"
#include "meaning.h"
#include "week05.h"

Exercise test_5_11;

static float horner(float x, const float *c, int count) {
    return count == 1 ? c[0] : c[0] + x * horner(x, c + 1, count - 1);
}

static float expected_exp2(float x) {
    float y = x < -191.0f ? -191.0f : (129.0f < x ? 129.0f : x);
    float magic = x < 0.0f ? 12583103.0f : 12583038.0f;
    float sum = y + magic;
    float power = float_from_bits(integer_wrap((uint32_t)float_to_bits(sum) << 23));
    float p = horner(y + (magic - sum), exp2_coefficients, EXP2_TERMS);
    return (p * power) * (x < 0.0f ? 0x1p-64f : 2.0f);
}

static float expected_log2(float x) {
    if (!(0.0f < x && x < INFINITY)) {
        return x < 0.0f ? NAN : x == 0.0f ? -INFINITY : x;
    }
    bool is_tiny = x < 0x1p-126f;
    int64_t bits = float_to_bits(is_tiny ? x * 0x1p23f : x);
    int64_t e = integer_floor_divide(bits - 0x3f3504f3, 1 << 23);
    float f = float_from_bits((int32_t)(bits - e * (1 << 23))) - 1.0f;
    return (float)(is_tiny ? e - 23 : e) + (f + f * horner(f, log2_coefficients, LOG2_TERMS));
}

typedef struct {
    Meaning meaning;
    const Node *x;
} Formula;

static Formula formula_new(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 5);
    return (Formula){{.graph = fixture->graph},
                     fixture_read(fixture, "param [] slot=0 dtype=f32 addrspace=ALU")};
}

static void check_at(Formula *formula, const char *name, const Node *node, float x,
                     float expected) {
    Meaning *meaning = &formula->meaning;
    meaning->what = text_format(meaning->graph->arena, "%s at x = %.9g", name, x);
    meaning_give(meaning, formula->x, float_to_bits(x));
    meaning_check_type(meaning, node, formula->x->type);
    meaning_check_floats(meaning, node, &expected);
}

static void builds_a_polynomial(void **state) {
    Formula formula = formula_new(*state);
    const float c[] = {-0.0f, 0.3f, -1.7f, 2.9f, 0.011f};
    for (int count = 1; count <= COUNT_OF(c); count++) {
        const Node *node = maths_polynomial(formula.meaning.graph, formula.x, c, count);
        const char *name =
            text_format(*state, "the polynomial of the first %d of -0.0 0.3 -1.7 2.9 0.011", count);
        for (int i = -10; i <= 10; i++) {
            float x = i == 10 ? INFINITY : (float)i * 0.37f;
            check_at(&formula, name, node, x, horner(x, c, count));
        }
    }
}

static void check_formula(Arena *arena, const char *name,
                          const Node *(*build)(Graph *graph, const Node *x),
                          float (*expected)(float x)) {
    const float edges[] = {0,           1,          0.5f,
                           1.5f,        2.5f,       10,
                           126,         127.99f,    128,
                           129,         130,        140.3f,
                           149,         149.5f,     150,
                           191,         192,        1e30f,
                           INFINITY,    NAN,        0x1p-149f,
                           0x1p-126f,   3e-40f,     0x1p-127f,
                           0.70710677f, 0.7071067f, 0x1.fffffep127f};
    Formula formula = formula_new(arena);
    const Node *node = build(formula.meaning.graph, formula.x);
    CHECK(node && !meaning_find(&formula.meaning, node, OP_EXP2) &&
              !meaning_find(&formula.meaning, node, OP_LOG2),
          "%s must build its formula from other ops than exp2 and log2", name);
    for (int i = 0; i < 2 * COUNT_OF(edges); i++) {
        float x = i % 2 ? -edges[i / 2] : edges[i / 2];
        check_at(&formula, name, node, x, expected(x));
    }
    for (uint64_t i = 0; i < 900; i++) {
        uint64_t bits = hash_mix(1, i);
        float fraction = (float)(bits >> 40) * 0x1p-24f;
        const float samples[] = {0.5f + fraction, fraction * 290 - 155,
                                 float_from_bits((int32_t)(bits % 0x7f800000))};
        check_at(&formula, name, node, samples[i % 3], expected(samples[i % 3]));
    }
}

static void builds_exp2(void **state) {
    check_formula(*state, "maths_exp2", maths_exp2, expected_exp2);
}

static void builds_log2(void **state) {
    check_formula(*state, "maths_log2", maths_log2, expected_log2);
}

int test_5_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builds_a_polynomial),
        cmocka_unit_test(builds_exp2),
        cmocka_unit_test(builds_log2),
    };
    return RUN_TESTS(tests);
}
