// Exercise 1.2: integer literals.
#include "integers.h"
#include "support.h"

Exercise test_1_02;

static const char *status_name(LiteralStatus status) {
    return status == LITERAL_OK          ? "LITERAL_OK"
           : status == LITERAL_MALFORMED ? "LITERAL_MALFORMED"
                                         : "LITERAL_TOO_LARGE";
}

static void check_word(Arena *arena, Slice word, LiteralStatus status, int32_t expected) {
    int32_t value = 12345;
    LiteralStatus got = integer_parse(word, &value);
    const char *shown = slice_quote(arena, word);
    CHECK(got == status, "integer_parse of %s: expected %s, got %s", shown, status_name(status),
          status_name(got));
    if (status == LITERAL_OK) {
        check_number(value, expected, "the value of %s", shown);
    }
}

static void reads_decimal_and_hex(void **state) {
    const struct {
        const char *word;
        int32_t value;
    } cases[] = {{"0", 0},
                 {"7", 7},
                 {"1234567890", 1234567890},
                 {"-15", -15},
                 {"-0", 0},
                 {"010", 10},
                 {"-089", -89},
                 {"2147483647", INT32_MAX},
                 {"-2147483648", INT32_MIN},
                 {"0000000000000000000000000000042", 42},
                 {"0x0", 0},
                 {"0x10", 16},
                 {"0xabcdef", 0xabcdef},
                 {"0xABCDEF", 0xabcdef},
                 {"0x7fffFFFF", INT32_MAX},
                 {"0x00000000000000000000001f", 31}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_word(*state, slice_of(cases[i].word), LITERAL_OK, cases[i].value);
    }
}

static void knows_what_does_not_fit(void **state) {
    const char *words[] = {"2147483648",           "-2147483649",
                           "4294967296",           "0x80000000",
                           "0xffffffff",           "0x10000000000000001",
                           "18446744073709551617", "-18446744073709551617",
                           "9223372036854775808"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        check_word(*state, slice_of(words[i]), LITERAL_TOO_LARGE, 0);
    }
}

static void refuses_other_words(void **state) {
    const char *words[] = {"",    "-",    "0x",   "+1",   "--1", "1-",   "-0x1", "0X1",  "0x-1",
                           "0xg", "0xG",  "12a",  "1e3",  "1.0", " 1",   "1 ",   "true", "1_000",
                           "1:",  "1x10", "00x1", "0x1@", "/",   "\xb2", "0x0x1"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        check_word(*state, slice_of(words[i]), LITERAL_MALFORMED, 0);
    }
}

// Week 2 tries a word as a float only if it is malformed as an integer.
static void malformed_comes_before_too_large(void **state) {
    check_word(*state, slice_of("99999999999999999999999.0"), LITERAL_MALFORMED, 0);
}

static void reads_exactly_the_slice(void **state) {
    check_word(*state, (Slice){"12345", 2}, LITERAL_OK, 12);
    check_word(*state, (Slice){"0x1f", 1}, LITERAL_OK, 0);
    check_word(*state, (Slice){"-5", 0}, LITERAL_MALFORMED, 0);
    check_word(*state, (Slice){"1\0", 2}, LITERAL_MALFORMED, 0);
}

int test_1_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_decimal_and_hex),
        cmocka_unit_test(knows_what_does_not_fit),
        cmocka_unit_test(refuses_other_words),
        cmocka_unit_test(malformed_comes_before_too_large),
        cmocka_unit_test(reads_exactly_the_slice),
    };
    return RUN_TESTS(tests);
}
