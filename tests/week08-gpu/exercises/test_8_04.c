// Exercise 8.4: carrying values between kernels.
#include "simulate.h"
#include "survey.h"

Exercise test_8_04;

static int count_cell_stores(const Program *program, const char *source) {
    int count = 0;
    for (int i = 0; i < program->kernels.count; i++) {
        Survey survey = survey_of(program->graph, program->kernels.items[i]);
        for (int k = 0; k < survey.accesses.count; k++) {
            const Access *access = &survey.accesses.items[k];
            const Array *array = access->address.array;
            CHECK(!access->is_write || access->statement->value->type.dtype == array->dtype,
                  "%s\nstores a value to a cell of another dtype", source);
            count += access->is_write && array->storage == STORAGE_SCRATCH && array->count < 5;
        }
    }
    return count;
}

static void check_carry(Arena *arena, const char *source, const char *outline, int cells) {
    Compilation *compilation = simulate_compile(arena, source, "cuda", "carry");
    simulate_check(compilation, true);
    check_text(source, "the threads of each launch", simulate_outline(compilation->program),
               outline);
    check_number(count_cell_stores(compilation->program, source), cells, "%s\nthe stores to cells",
                 source);
}

static void a_total_goes_through_a_cell(void **state) {
    check_carry(*state, "%x = " INTS("9", 0) "\n%y = mul %x (reduce %x op=add pop=1)", "1 9", 1);
    check_carry(
        *state,
        "%x = " INTS("9", 0) "\n"
                             "%y = add (mul %x (reduce %x op=add pop=1)) (reduce %x op=max pop=1)",
        "1 9", 2);
}

static void a_cell_has_its_values_dtype(void **state) {
    check_carry(*state, "%x = buffer 9 slot=0 dtype=f32\n%y = max %x (reduce %x op=max pop=1)",
                "1 9", 1);
}

static void the_load_goes_inside_the_spread_loops(void **state) {
    check_carry(*state, "%y = mul " INTS("4 5", 0) " (reduce " INTS("9", 1) " op=add pop=1)",
                "1 4x5", 1);
}

static void what_nothing_writes_is_loaded_again(void **state) {
    check_carry(*state, "%y = mul " INTS("9", 0) " (index " INTS("3", 1) " 2)", "9", 0);
}

static void one_cell_serves_every_user(void **state) {
    check_carry(*state,
                "%x = " INTS("9", 0) "\n%y = " INTS(
                    "9", 1) "\n%old = load (index %x 5)\n"
                            "%a = store %x (add %x %old)\n%b = store %y (mul (after %x %a) %old)\n"
                            "%d = store (index (after %y %b) 0) %old",
                "1 9 9 1", 1);
}

static void counters_are_left_alone(void **state) {
    check_carry(*state,
                "%u = " INTS("40", 0) "\n%t = range 3 slot=0\n%seen = load (index %u %t)\n"
                                      "%d = end (store %u (add (after %u %t) (mul %seen %t))) %t",
                "repeat 3 { 1 40 }", 1);
}

int test_8_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_total_goes_through_a_cell),
        cmocka_unit_test(a_cell_has_its_values_dtype),
        cmocka_unit_test(the_load_goes_inside_the_spread_loops),
        cmocka_unit_test(what_nothing_writes_is_loaded_again),
        cmocka_unit_test(one_cell_serves_every_user),
        cmocka_unit_test(counters_are_left_alone),
    };
    return RUN_TESTS(tests);
}
