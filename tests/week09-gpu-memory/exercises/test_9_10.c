// Exercise 9.10: the rows and columns of a product.
#include <string.h>

#include "rig.h"

Exercise test_9_10;

static void splits_the_axes(void **state) {
    const char *source = INTS(a, "8 2 4 32", 0) "%r = add %a 1";
    const Job *job = rig_job(*state, source);
    const struct {
        const char *a, *b, *rows, *columns;
    } cases[] = {
        {"0", "3", "0", "3"},     {"3", "0", "0", "3"},     {"01", "13", "0", "3"},
        {"012", "3", "012", "3"}, {"123", "0", "0", "123"}, {"12", "3", "12", "3"},
        {"03", "03", NULL, NULL}, {"03", "3", NULL, NULL},  {"", "3", NULL, NULL},
        {"2", "3", NULL, NULL},   {"03", "01", NULL, NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Split split = {0};
        bool found =
            product_split(job, rig_axes(job, cases[i].a), rig_axes(job, cases[i].b), &split);
        const char *rows = rig_positions(job, split.rows),
                   *columns = rig_positions(job, split.columns);
        check_number(found, cases[i].rows != NULL, "%s\nproduct_split of axes '%s' and '%s'",
                     source, cases[i].a, cases[i].b);
        CHECK(!found || !cases[i].rows ||
                  (!strcmp(rows, cases[i].rows) && !strcmp(columns, cases[i].columns)),
              "%s\nproduct_split of axes '%s' and '%s': expected rows '%s' and columns '%s', got "
              "'%s' and '%s'",
              source, cases[i].a, cases[i].b, cases[i].rows, cases[i].columns, rows, columns);
    }
}

static Tally check_product(Arena *arena, const char *source) {
    const Job *job = rig_job(arena, source);
    Blocking *blocking = blocking_for_product(job);
    CHECK(blocking, "%s\nwas not taken for a product", source);
    return rig_check(job, source, blocking_emit(job, blocking));
}

static void tiles_a_matmul(void **state) {
    const char *source = MATMUL(32, 32, 32);
    Tally tally = check_product(*state, source);
    check_at_most(tally.loads, 2L * 32 * 32, source, "the loads from global memory");
    check_at_most(tally.shared_loads, 32L * 32 * 32, source, "the loads from shared memory");
    check_at_most(tally.conflicts, 0, source, "the bank conflicts");
    check_product(*state, MATMUL(33, 19, 9));
}

int test_9_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_the_axes),
        cmocka_unit_test(tiles_a_matmul),
    };
    return RUN_TESTS(tests);
}
