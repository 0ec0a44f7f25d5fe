// Exercise 8.3: cutting kernels.
#include "simulate.h"

Exercise test_8_03;

#define STEPS(turns, side)                                                                         \
    "%u = " INTS(side " " side,                                                                    \
                 0) "\n%t = range " turns " slot=0\n"                                              \
                    "%step = store %u (add (permute (load (after %u %t)) [1 0]) %t)\n"

static Compilation *check_outline(Arena *arena, const char *source, const char *target,
                                  const char *expected) {
    Compilation *compilation = simulate_compile(arena, source, target, "kernels");
    check_text(source, "the threads of each launch", simulate_outline(compilation->program),
               expected);
    return compilation;
}

static void check_cut(Arena *arena, const char *source, const char *expected) {
    simulate_check(check_outline(arena, source, "cuda", expected), false);
}

static void check_wide(Arena *arena, const char *source, bool expected) {
    Compilation *compilation = simulate_compile(arena, source, "cuda", "unfold");
    check_number(kernels_has_wide(compilation->graph, compilation->program->kernels.items[0]),
                 expected, "%s\nkernels_has_wide", source);
}

static void finds_wide_loops_at_any_depth(void **state) {
    check_wide(*state, "%y = add " INTS("32", 0) " 1", true);
    check_wide(*state, "%y = add " INTS("31", 0) " 1", false);
    check_wide(*state, "%y = reduce " INTS("100", 0) " op=add pop=1", false);
    check_wide(*state, STEPS("3", "6") "%d = end %step %t", true);
}

static void each_nest_is_a_kernel(void **state) {
    check_cut(*state, "%y = add " INTS("4 5", 0) " 1", "4x5");
    check_cut(*state, "%x = " INTS("3 3", 0) "\n%d = store %x (permute %x [1 0])", "3x3 3x3");
}

static void the_rest_waits_for_one_thread(void **state) {
    check_cut(
        *state,
        "%y = add (reduce " INTS("40", 0) " op=add pop=1) (reduce " INTS("9", 1) " op=max pop=1)",
        "1");
    check_cut(
        *state,
        "%x = " INTS("9", 0) "\n%a = store (index %x 0) 1\n%i = range 9 slot=0\n"
                             "%c = index (after %x %a) %i\n%b = end (store %c (mul %c 2)) %i\n"
                             "%d = store (index (after %x %b) 1) 5",
        "1 9 1");
}

static void a_serial_loop_around_wide_ones_is_a_repeat(void **state) {
    check_cut(*state, STEPS("3", "6") "%d = end %step %t", "repeat 3 { 6x6 6x6 }");
    check_cut(*state, STEPS("3", "5") "%d = end %step %t", "1");
    check_cut(*state,
              "%u = " INTS("6 6", 0) "\n%a = store (index %u 0 1) 7\n%t = range 3 slot=0\n"
                                     "%step = store %u (permute (load (after %u %a %t)) [1 0])\n"
                                     "%d = end (store (index (after %u %step) 0 2) %t) %t",
              "1 repeat 3 { 6x6 6x6 1 }");
    check_outline(*state, STEPS("90000", "6") "%d = end %step %t", "cuda", "1");
}

// Had the first loop taken room as a repeat, there would be none left for the second.
static void only_a_repeat_reserves_room(void **state) {
    check_outline(*state,
                  "%x = buffer 95000 slot=0 dtype=i32\n%u = buffer [6 6] slot=1 dtype=i32\n"
                  "%i = range 95000 slot=0\n%a = end (store (index %x %i) %i) %i\n"
                  "%t = range 3000 slot=1\n"
                  "%d = end (store %u (permute (load (after %u %a %t)) [1 0])) %t",
                  "cuda", "95000 repeat 3000 { 6x6 6x6 }");
}

#define ROWS(rows)                                                                                 \
    "%x = " INTS(rows " 40", 0) "\n%r = range " rows " slot=0\n"                                   \
                                "%a = store (index %x %r) (mul (index %x %r) 2)\n"                 \
                                "%d = end (store (index " INTS(                                    \
                                    rows " 40", 1) " %r) (add (index (after %x %a) %r) 1)) %r"

static void a_narrow_loop_gives_way_to_wide_ones(void **state) {
    check_cut(*state, ROWS("2"), "repeat 2 { 40 40 }");
    check_cut(*state, ROWS("32"), "32");
}

static void launches_go_through_the_cutter(void **state) {
    check_outline(*state, "%y = reduce " INTS("2 70000", 0) " op=add outer=1 pop=1", "wgsl",
                  "repeat 2 { 1 repeat 1 { 1 } 1 1 }");
}

int test_8_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_wide_loops_at_any_depth),
        cmocka_unit_test(each_nest_is_a_kernel),
        cmocka_unit_test(the_rest_waits_for_one_thread),
        cmocka_unit_test(a_serial_loop_around_wide_ones_is_a_repeat),
        cmocka_unit_test(only_a_repeat_reserves_room),
        cmocka_unit_test(a_narrow_loop_gives_way_to_wide_ones),
        cmocka_unit_test(launches_go_through_the_cutter),
    };
    return RUN_TESTS(tests);
}
