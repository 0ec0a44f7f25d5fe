// Exercise 2.1: a float's bits, and float literals.
#include <math.h>

#include "floats.h"
#include "integers.h"
#include "support.h"

Exercise test_2_01;

static void sees_a_float_as_bits(void **state) {
    (void)state;
    const struct {
        float value;
        uint32_t bits;
    } cases[] = {
        {0.0f, 0},          {-0.0f, 0x80000000}, {1.0f, 0x3f800000},    {-2.5f, 0xc0200000},
        {0.3f, 0x3e99999a}, {0x1p-149f, 1},      {INFINITY, 0x7f800000}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        float value = cases[i].value, back = float_from_bits(integer_wrap(cases[i].bits));
        uint32_t bits = (uint32_t)float_to_bits(value);
        CHECK(bits == cases[i].bits, "float_to_bits(%g): expected %08x, got %08x", value,
              cases[i].bits, bits);
        CHECK(back == value && !signbit(back) == !signbit(value),
              "float_from_bits(0x%08x): expected %g, got %g", cases[i].bits, value, back);
    }
    CHECK(isnan(float_from_bits(FLOAT_NAN_BITS)), "float_from_bits(FLOAT_NAN_BITS) is not a NaN");
}

static void check_word(Arena *arena, Slice word, LiteralStatus status, uint32_t expected) {
    const char *names[] = {"LITERAL_OK", "LITERAL_MALFORMED", "LITERAL_TOO_LARGE"};
    int32_t bits = 12345;
    LiteralStatus got = float_parse(word, &bits);
    const char *shown = slice_quote(arena, word);
    CHECK(got == status, "float_parse of %s: expected %s, got %s", shown, names[status],
          names[got]);
    CHECK(status != LITERAL_OK || (uint32_t)bits == expected,
          "the bits of %s: expected %08x, got %08x", shown, expected, (uint32_t)bits);
}

static void reads_literals(void **state) {
    const struct {
        const char *word;
        uint32_t bits;
    } cases[] = {
        {"1.0", 0x3f800000},       {"-2.5", 0xc0200000},          {"0.3", 0x3e99999a},
        {"-0.0", 0x80000000},      {"1e2", 0x42c80000},           {"1E+2", 0x42c80000},
        {"0025.0e-1", 0x40200000}, {"inf", 0x7f800000},           {"-inf", 0xff800000},
        {"nan", FLOAT_NAN_BITS},   {"3.4028235e38", 0x7f7fffff},  {"1e-45", 1},
        {"-1e-99", 0x80000000},    {"0e99999999999999999999", 0}, {"16777217.0", 0x4b800000},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_word(*state, slice_of(cases[i].word), LITERAL_OK, cases[i].bits);
    }
}

// Each is just past halfway between two floats, by less than a double can show.
static void rounds_once_whatever_the_length(void **state) {
    check_word(*state, slice_of("16777217.000000000001"), LITERAL_OK, 0x4b800001);
    check_word(*state, slice_of(text_format(*state, "16777217.%05000d", 1)), LITERAL_OK,
               0x4b800001);
}

static void knows_what_does_not_fit(void **state) {
    const char *words[] = {"3.4028236e38", "1e39", "-1e39", "1e99999999999999999999"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        check_word(*state, slice_of(words[i]), LITERAL_TOO_LARGE, 0);
    }
}

static void refuses_other_words(void **state) {
    const char *words[] = {"",      "-",     "1",        "-12",   "1.",    ".5",    "-.5",
                           "1.e2",  "+1.0",  "--1.0",    "1e",    "1e+",   "1e+-2", "e5",
                           "1e2.0", "1.0.0", "1.0f",     "0x1p3", "0x1.8", "-nan",  "NaN",
                           "Inf",   "+inf",  "infinity", "nano",  "1,5",   " 1.0"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        check_word(*state, slice_of(words[i]), LITERAL_MALFORMED, 0);
    }
}

static void reads_exactly_the_slice(void **state) {
    check_word(*state, (Slice){"1.0] 2.0", 3}, LITERAL_OK, 0x3f800000);
    check_word(*state, (Slice){"inf)", 3}, LITERAL_OK, 0x7f800000);
    check_word(*state, (Slice){"1 2.0", 1}, LITERAL_MALFORMED, 0);
    check_word(*state, (Slice){"1.0\0", 4}, LITERAL_MALFORMED, 0);
}

int test_2_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sees_a_float_as_bits),
        cmocka_unit_test(reads_literals),
        cmocka_unit_test(rounds_once_whatever_the_length),
        cmocka_unit_test(knows_what_does_not_fit),
        cmocka_unit_test(refuses_other_words),
        cmocka_unit_test(reads_exactly_the_slice),
    };
    return RUN_TESTS(tests);
}
