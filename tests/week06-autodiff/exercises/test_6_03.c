// Exercise 6.3: broadcasting.
#include "backward.h"
#include "shapes.h"
#include "sugar.h"

Exercise test_6_03;

static Shape read_shape(Fixture *fixture, const char *extents) {
    return fixture_read(fixture, text_format(fixture->arena, "expand 0 [%s]", extents))->type.shape;
}

static void finds_the_common_shape(void **state) {
    const char *cases[][3] = {
        {"", "", ""},        {"", "2 3", "2 3"},      {"2 3", "2 3", "2 3"},
        {"3", "2 3", "2 3"}, {"2 1", "1 3", "2 3"},   {"4 1 3", "2 1", "4 2 3"},
        {"1 1", "1", "1 1"}, {"1 1 1", "5", "1 1 5"}, {"2", "3", NULL},
        {"2", "2 3", NULL},  {"2 3", "4 3", NULL},    {"2 4", "2 2", NULL},
    };
    Fixture *fixture = fixture_new(*state, 6);
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char *a = cases[i / 2][i % 2], *b = cases[i / 2][1 - i % 2];
        const char *expected = cases[i / 2][2];
        Shape common = {1, (int32_t[]){99}};
        bool fits =
            sugar_common_shape(*state, read_shape(fixture, a), read_shape(fixture, b), &common);
        CHECK(fits == (expected != NULL), "[%s] and [%s] %s", a, b,
              expected ? "broadcast, but it returned false"
                       : "do not broadcast, but it returned true");
        CHECK(!fits || shapes_equal(common, read_shape(fixture, expected)),
              "the common shape of [%s] and [%s]: expected [%s], got %s", a, b, expected,
              typing_show_shape(*state, common));
    }
}

static void broadcasts_with_three_ops(void **state) {
    const char *cases[][3] = {
        {"", "", "%x"},
        {"2 1 3", "2 1 3", "%x"},
        {"", "2 3", "expand %x [2 3]"},
        {"3", "2 3", "expand %x [2]"},
        {"3", "1 3", "expand %x [1]"},
        {"1", "4", "expand (reshape %x []) [4]"},
        {"1 3", "2 3", "expand (reshape %x [3]) [2]"},
        {"1 3", "2 1 3", "expand %x [2]"},
        {"2 1", "2 3", "permute (expand (reshape %x [2]) [3]) [1 0]"},
        {"2 3 1", "2 3 4", "permute (expand (reshape %x [2 3]) [4]) [1 2 0]"},
        {"2 1 3 1", "5 2 2 3 4", "permute (expand (reshape %x [2 3]) [5 2 4]) [0 3 1 4 2]"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Fixture *fixture = fixture_new(*state, 6);
        const Node *x = fixture_read(fixture, text_format(*state, VALUE("%s"), cases[i][0]));
        check_chain(
            fixture,
            text_format(*state, "%%x of shape [%s], broadcast to [%s],", cases[i][0], cases[i][1]),
            sugar_broadcast(fixture->graph, x, read_shape(fixture, cases[i][1])), x, cases[i][2]);
    }
}

int test_6_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_common_shape),
        cmocka_unit_test(broadcasts_with_three_ops),
    };
    return RUN_TESTS(tests);
}
