// Exercise 2.13: reading an array back.
#include <string.h>

#include "runtime.h"
#include "support.h"

Exercise test_2_13;

// Reads two elements, which must be 0x3e99999a and -2, and must then have come to `rest`.
static void check_reads(Arena *arena, const char *text, int32_t slot, const char *rest) {
    const char *cursor = text, *shown = slice_quote(arena, slice_of(text));
    int32_t elements[] = {0, 0, 12345};
    CHECK(runtime_read_slot(&cursor, slot, 2, elements),
          "reading 2 elements of slot %d from %s gave false", slot, shown);
    check_number(elements[0], 0x3e99999a, "the first element in %s", shown);
    check_number(elements[1], -2, "the second element in %s", shown);
    CHECK(elements[2] == 12345, "reading 2 elements from %s wrote a third", shown);
    CHECK(cursor >= text && cursor <= text + strlen(text),
          "after reading %s, *cursor is outside the text", shown);
    CHECK(strcmp(cursor + strspn(cursor, "\r\n"), rest) == 0,
          "after reading 2 elements from %s, *cursor is at %s", shown,
          slice_quote(arena, slice_of(cursor)));
}

static void reads_its_own_lines(void **state) {
    check_reads(*state, "0 3e99999a\n0 fffffffe\n", 0, "");
    check_reads(*state, "-1 3e99999a\n-1 fffffffe\n", RESULT_SLOT, "");
    check_reads(*state, "2147483647 3e99999a\n2147483647 fffffffe\n", INT32_MAX, "");
    check_reads(*state, "3 3e99999a\n3 fffffffe\n3 00000000", 3, "3 00000000");
}

static void takes_any_line_ending(void **state) {
    check_reads(*state, "0 3e99999a\n0 fffffffe", 0, "");
    check_reads(*state, "0 3e99999a\r\n0 fffffffe\r\n", 0, "");
    check_reads(*state, "\n\r\n0 3e99999a\n\n\r\n0 fffffffe\r\n\r\nnext", 0, "next");
}

static void refuses_other_text(void **state) {
    const char *seconds[] = {
        "",           "\r\n\n",       "2 00000000",          "10 00000000",       "-1 00000000",
        "1",          "1 ",           "100000000",           "1\n00000000",       "1 \n00000000",
        "1 0000000",  "1 0000000\n",  "1 000000000",         "1 0000000g",        "1 0x000000",
        "1 -0000001", "1 00000000 x", "4294967297 00000000", "Segmentation fault"};
    for (int i = 0; i < COUNT_OF(seconds); i++) {
        const char *text = text_format(*state, "1 00000000\n%s", seconds[i]), *cursor = text;
        int32_t elements[2];
        CHECK(!runtime_read_slot(&cursor, 1, 2, elements),
              "reading 2 elements of slot 1 from %s must give false",
              slice_quote(*state, slice_of(text)));
    }
}

// sscanf and strlen look at all of the remaining text, which is too slow to do for each line.
static void reads_large_arrays_one_after_another(void **state) {
    enum { COUNT = 200000 };
    Text text = text_new(*state);
    for (int i = 0; i < 2 * COUNT; i++) {
        text_print(&text, "%d %08x\r\n", i / COUNT, (unsigned)i);
    }
    const char *cursor = text.data;
    int32_t *elements = NEW(*state, int32_t, COUNT);
    for (int slot = 0; slot < 2; slot++) {
        CHECK(runtime_read_slot(&cursor, slot, COUNT, elements),
              "reading slot %d of two, each of %d lines, gave false", slot, COUNT);
        check_number(elements[COUNT - 1], (slot + 1) * COUNT - 1, "the last element of slot %d",
                     slot);
    }
}

int test_2_13(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_its_own_lines),
        cmocka_unit_test(takes_any_line_ending),
        cmocka_unit_test(refuses_other_text),
        cmocka_unit_test(reads_large_arrays_one_after_another),
    };
    return RUN_TESTS(tests);
}
