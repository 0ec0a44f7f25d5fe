// Exercise 8.1: copies and clears as loops.
#include "simulate.h"
#include "survey.h"

Exercise test_8_01;

// Returns how deep its loops are.
static int check_unfolded(Arena *arena, const char *source) {
    Compilation *compilation = simulate_compile(arena, source, "cuda", "unfold");
    Survey survey = survey_of(compilation->graph, compilation->program->kernels.items[0]);
    for (int i = 0; i < survey.accesses.count; i++) {
        const Statement *statement = survey.accesses.items[i].statement;
        CHECK(statement->kind == STATEMENT_LOAD || statement->kind == STATEMENT_STORE,
              "%s\nstill has a copy or a clear", source);
        const Node *value = statement->variable ? statement->variable : statement->value;
        CHECK(value && value->type.dtype == survey.accesses.items[i].address.array->dtype,
              "%s\nloads or stores a value that lacks its array's dtype", source);
    }
    CHECK(survey.accesses.count < 10, "%s\nhas a statement for each element, and not a loop",
          source);
    simulate_check(compilation, false);
    return survey.depth;
}

static void copies_from_one_offset_to_another(void **state) {
    check_unfolded(*state, "%d = store (shrink " INTS("50", 0) " 3 20) (load (shrink " INTS(
                               "50", 1) " 17 20))");
    check_unfolded(*state,
                   "%i = range 3 slot=0\n"
                   "%d = end (store (index " INTS("3 20", 0) " %i) (load " INTS("20", 1) ")) %i");
    check_unfolded(*state,
                   "%d = store (buffer 20 slot=0 dtype=bool) (load (buffer 20 slot=1 dtype=bool))");
}

static void clears_with_the_dtypes_own_zero(void **state) {
    check_unfolded(*state, "%r = load (alloc 300 slot=0 dtype=i32)");
    check_unfolded(*state, "%r = load (alloc 300 slot=0 dtype=f32)");
    check_unfolded(*state, "%r = load (alloc 300 slot=0 dtype=bool)");
}

static void one_element_needs_no_loop(void **state) {
    const char *source =
        "%d = store (shrink " INTS("5", 0) " 1 1) (load (shrink " INTS("5", 1) " 3 1))";
    check_number(check_unfolded(*state, source), 0, "%s\nthe depth of its loops", source);
}

int test_8_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_from_one_offset_to_another),
        cmocka_unit_test(clears_with_the_dtypes_own_zero),
        cmocka_unit_test(one_element_needs_no_loop),
    };
    return RUN_TESTS(tests);
}
