// Exercise 4.10: sharing scratch arrays.
#include "scratch.h"
#include "support.h"

Exercise test_4_10;

static void widens_by_the_outermost_loop_that_it_leaves(void **state) {
    (void)state;
    const Span loops[] = {{10, 50}, {20, 40}, {25, 30}};
    const struct {
        Span touches;
        int loop_count;
        Span expected;
    } cases[] = {
        {{5, 27}, 0, {5, 27}},   {{26, 28}, 3, {26, 28}}, {{26, 30}, 3, {26, 30}},
        {{22, 27}, 3, {22, 30}}, {{27, 35}, 3, {25, 35}}, {{15, 27}, 3, {15, 40}},
        {{27, 50}, 3, {20, 50}}, {{5, 27}, 3, {5, 50}},   {{27, 51}, 3, {10, 51}},
        {{5, 60}, 3, {5, 60}},   {{15, 27}, 1, {15, 27}}, {{25, 28}, 3, {25, 28}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Span touches = cases[i].touches, expected = cases[i].expected;
        Span got = scratch_widen(touches, loops, cases[i].loop_count);
        CHECK(got.first == expected.first && got.last == expected.last,
              "touches %d-%d, in the first %d of the loops 10-50, 20-40 and 25-30: "
              "expected %d-%d, got %d-%d",
              touches.first, touches.last, cases[i].loop_count, expected.first, expected.last,
              got.first, got.last);
    }
}

typedef struct {
    Dtype dtype;
    int count;
    Span span;
    int home, final_count; // expected; the count matters only for a home
} Row;

static void check_homes(Arena *arena, const Row *rows, int count) {
    Array *arrays = NEW(arena, Array, count);
    Lifetime *lifetimes = NEW(arena, Lifetime, count);
    Text what = text_new(arena);
    for (int i = 0; i < count; i++) {
        arrays[i] = (Array){STORAGE_SCRATCH, rows[i].dtype, rows[i].count, .number = i};
        lifetimes[i] = (Lifetime){&arrays[i], rows[i].span, NULL};
        text_print(&what, "array %d: %d of %s, in use from %d to %d\n", i, rows[i].count,
                   rows[i].dtype == DTYPE_F32 ? "f32" : "i32", rows[i].span.first,
                   rows[i].span.last);
    }
    scratch_assign(arena, lifetimes, count);
    for (int i = 0; i < count; i++) {
        CHECK(lifetimes[i].home, "%sarray %d was given no home", what.data, i);
        check_number(lifetimes[i].home->number, rows[i].home, "%sthe home of array %d", what.data,
                     i);
        if (rows[i].home == i) {
            check_number(arrays[i].count, rows[i].final_count, "%sthe count of array %d afterwards",
                         what.data, i);
        }
    }
}

static void shares_only_what_is_free(void **state) {
    const Row touching[] = {{DTYPE_F32, 20, {1, 5}, 0, 20},
                            {DTYPE_F32, 20, {5, 9}, 1, 20},
                            {DTYPE_F32, 20, {6, 12}, 0, 0},
                            {DTYPE_F32, 20, {10, 14}, 1, 0},
                            {DTYPE_F32, 20, {11, 14}, 4, 20}};
    const Row mixed[] = {{DTYPE_F32, 20, {1, 2}, 0, 20},
                         {DTYPE_I32, 20, {3, 4}, 1, 20},
                         {DTYPE_I32, 20, {5, 6}, 1, 0}};
    check_homes(*state, touching, COUNT_OF(touching));
    check_homes(*state, mixed, COUNT_OF(mixed));
    check_homes(*state, NULL, 0);
}

static void chooses_the_best_fit(void **state) {
    const int sizes[] = {20, 40, 60};
    const int choices[][2] = {{18, 20}, {20, 20}, {30, 40}, {40, 40}, {50, 60}, {90, 60}};
    for (int order = 0; order < 6; order++) {
        for (int k = 0; k < COUNT_OF(choices); k++) {
            int wanted = choices[k][0];
            Row rows[4] = {[3] = {DTYPE_F32, wanted, {8, 9}, 0, 0}};
            for (int i = 0; i < 3; i++) {
                int size = sizes[(order + (order < 3 ? i : 2 * i)) % 3];
                bool is_chosen = size == choices[k][1];
                rows[i] =
                    (Row){DTYPE_F32, size, {i, 5}, i, is_chosen && wanted > size ? wanted : size};
                rows[3].home = is_chosen ? i : rows[3].home;
            }
            check_homes(*state, rows, COUNT_OF(rows));
        }
    }
}

static void a_home_keeps_the_size_that_it_grew_to(void **state) {
    const Row rows[] = {{DTYPE_F32, 20, {1, 2}, 0, 90},
                        {DTYPE_F32, 90, {3, 5}, 0, 0},
                        {DTYPE_F32, 50, {4, 5}, 2, 50},
                        {DTYPE_F32, 70, {6, 7}, 0, 0}};
    check_homes(*state, rows, COUNT_OF(rows));
}

int test_4_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widens_by_the_outermost_loop_that_it_leaves),
        cmocka_unit_test(shares_only_what_is_free),
        cmocka_unit_test(chooses_the_best_fit),
        cmocka_unit_test(a_home_keeps_the_size_that_it_grew_to),
    };
    return RUN_TESTS(tests);
}
