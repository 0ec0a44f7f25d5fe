// Exercise 7.1: how far an address moves in one turn.
#include "sketch.h"

Exercise test_7_01;

static const char *kind_text(StrideKind kind) {
    return kind == STRIDE_EXACT ? "exact" : kind == STRIDE_CLAMPED ? "clamped" : "unknown";
}

// The counter is %i. %v is loaded anew in each turn, and %j and %c are the same in all of them.
static void check_stride(Arena *arena, const char *offset, StrideKind kind, int step) {
    Sketch *sketch = sketch_new(arena, "buffer x i32 40\n",
                                "for %j below 9\n"
                                "  %c = x[%j]\n"
                                "  for %i below 20\n"
                                "    %v = x[%i]\n");
    const Node *counter = sketch_read(sketch, "%i");
    Reach varying = reach_new(arena);
    reach_add(&varying, counter);
    reach_add(&varying, sketch_read(sketch, "%v"));
    Stride got = stride_of(sketch_read(sketch, offset), counter, &varying);
    CHECK(got.kind == kind && got.step == step,
          "%sthe stride of `%s` along %%i: expected %s with step %d, got %s with step %lld",
          sketch->code, offset, kind_text(kind), step, kind_text(got.kind), (long long)got.step);
}

static void the_step_is_the_counters_factor(void **state) {
    check_stride(*state, "%i", STRIDE_EXACT, 1);
    check_stride(*state, "add (mul %j 20) (add %i 3)", STRIDE_EXACT, 1);
    check_stride(*state, "add (mul %i 9) %j", STRIDE_EXACT, 9);
    check_stride(*state, "add 19 (mul %i -1)", STRIDE_EXACT, -1);
    check_stride(*state, "mul (add (mul %i 2) (add %i %j)) 4", STRIDE_EXACT, 12);
}

static void what_does_not_vary_does_not_matter(void **state) {
    check_stride(*state, "7", STRIDE_EXACT, 0);
    check_stride(*state, "div %j 2", STRIDE_EXACT, 0);
    check_stride(*state, "add %i (mod %c 5)", STRIDE_EXACT, 1);
    check_stride(*state, "add %i (max (add %j -2) 0)", STRIDE_EXACT, 1);
}

static void another_varying_term_hides_the_stride(void **state) {
    check_stride(*state, "mod %v 40", STRIDE_UNKNOWN, 0);
    check_stride(*state, "add %i (mod %v 5)", STRIDE_UNKNOWN, 0);
    check_stride(*state, "add (div %i 3) %i", STRIDE_UNKNOWN, 0);
    check_stride(*state, "mul %i %j", STRIDE_UNKNOWN, 0);
    check_stride(*state, "max %i %j", STRIDE_UNKNOWN, 0);
    check_stride(*state, "max (mod %i 7) 2", STRIDE_UNKNOWN, 0);
    check_stride(*state, "add (mod %i 7) (max %i 2)", STRIDE_UNKNOWN, 0);
}

static void a_clamp_is_seen_through(void **state) {
    check_stride(*state, "max (add %i -2) 0", STRIDE_CLAMPED, 1);
    check_stride(*state, "add (mul (max (add (mul %i 2) -3) 0) 9) %j", STRIDE_CLAMPED, 18);
    check_stride(*state, "add (max (add %i -2) 0) (mul %i 3)", STRIDE_CLAMPED, 4);
    check_stride(*state, "add (mul %i 3) (max (add %i -2) 0)", STRIDE_CLAMPED, 4);
    // As a pad writes it: a minimum is a maximum between two changes of sign.
    check_stride(*state, "mul (max (mul (max (add %i -2) 0) -1) -15) -1", STRIDE_CLAMPED, 1);
}

int test_7_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_step_is_the_counters_factor),
        cmocka_unit_test(what_does_not_vary_does_not_matter),
        cmocka_unit_test(another_varying_term_hides_the_stride),
        cmocka_unit_test(a_clamp_is_seen_through),
    };
    return RUN_TESTS(tests);
}
