// Exercise 7.12: taking the independent part out of a fold.
#include "folds.h"
#include "independent.h"
#include "sketch.h"

Exercise test_7_12;

static Sketch *fold_of(Arena *arena, const char *dtype, const char *op, Fold *fold) {
    const char *arrays = text_format(arena, "buffer x %s 20\nbuffer total %s 3\n", dtype, dtype);
    const char *code = text_format(arena,
                                   "for %%k below 19\n"
                                   "  %%x = x[%%k]\n"
                                   "  %%t = total[2]\n"
                                   "  %%y = x[add %%k 1]\n"
                                   "  total[2] = %s %%t (add %%x %%y)\n",
                                   op);
    Sketch *sketch = sketch_new(arena, arrays, code);
    CHECK(folds_find(sketch->editor, sketch->block.items, fold), "%sshould be a fold", code);
    return sketch;
}

static void check_regroup(Arena *arena, const char *dtype, const char *op, bool expected) {
    Fold fold;
    fold_of(arena, dtype, op, &fold);
    CHECK(folds_may_regroup(&fold) == expected, "a fold by %s on %s %s be regrouped", op, dtype,
          expected ? "may" : "may not");
}

static void only_what_rounds_must_keep_its_order(void **state) {
    const char *const ops[] = {"add", "mul", "max"};
    for (int i = 0; i < COUNT_OF(ops); i++) {
        check_regroup(*state, "i32", ops[i], true);
        check_regroup(*state, "bool", ops[i], true);
    }
    check_regroup(*state, "f32", "add", false);
    check_regroup(*state, "f32", "mul", false);
    check_regroup(*state, "f32", "max", true);
}

static void check_separated(Arena *arena, const char *dtype, const char *op) {
    Fold fold;
    Sketch *sketch = fold_of(arena, dtype, op, &fold);
    sketch_note(sketch, "on %s, with its terms worked out first", dtype);
    Block out = {0};
    folds_separate(sketch->editor, &fold, &out);
    Replay run = sketch_check(sketch, out, NULL);
    sketch_check_moves(sketch, &run, "x", 38, 0);
    check_number(sketch_count(out, STATEMENT_LOOP), 2, "%s\nloops", sketch->what);
    const Statement *first = out.items;
    while (first->kind != STATEMENT_LOOP) {
        first++;
    }
    CHECK(independent_turns(sketch->editor->graph, first, first),
          "%s\nthe first loop must be independent", sketch->what);
}

static void the_terms_come_first_and_the_total_keeps_its_bits(void **state) {
    check_separated(*state, "f32", "add");
    check_separated(*state, "f32", "max");
    check_separated(*state, "i32", "add");
}

int test_7_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_rounds_must_keep_its_order),
        cmocka_unit_test(the_terms_come_first_and_the_total_keeps_its_bits),
    };
    return RUN_TESTS(tests);
}
