// Exercise 10.10: cutting a kernel into pieces.
#include <string.h>

#include "pieces.h"
#include "yard.h"

Exercise test_10_10;

// In `kinds`, L is a loop and s a store. `ties` has a digit for each.
static void check(Arena *arena, const char *kinds, const char *ties, const char *expected) {
    Yard *yard = yard_new(arena, DTYPE_F32);
    Block whole = {0};
    int *tied_until = NEW(arena, int, strlen(kinds));
    for (int i = 0; kinds[i]; i++) {
        Statement statement =
            kinds[i] == 'L' ? yard->loop : yard_store(yard, yard->target, "0", "x");
        statement.count = i;
        PUSH(arena, &whole, statement);
        tied_until[i] = ties[i] - '0';
    }
    yard_set_kernels(yard, &whole, 1);
    const Program *program = yard->editor.program;
    pieces_cut(yard->editor.program, tied_until);
    Text got = text_new(arena);
    for (int k = 0; k < program->kernels.count; k++) {
        text_print(&got, "%s", k > 0 ? " " : "");
        for (int i = 0; i < program->kernels.items[k].count; i++) {
            text_print(&got, "%d", (int)program->kernels.items[k].items[i].count);
        }
    }
    CHECK(strcmp(got.data, expected) == 0,
          "the statements %s, tied until %s: expected the pieces '%s', got '%s'", kinds, ties,
          expected, got.data);
}

static void cuts_after_each_free_loop(void **state) {
    check(*state, "LLL", "012", "0 1 2");
    check(*state, "ssLsL", "01234", "012 34");
    check(*state, "Lss", "012", "0 12");
    check(*state, "sLLL", "2123", "012 3");
    check(*state, "sLsL", "2123", "012 3");
    check(*state, "sLsLLL", "314345", "01234 5");
    check(*state, "ssLLL", "32234", "0123 4");
}

int test_10_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_after_each_free_loop),
    };
    return RUN_TESTS(tests);
}
