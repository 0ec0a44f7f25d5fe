// Exercise 8.2: finding the loops to spread.
#include "simulate.h"
#include "survey.h"

Exercise test_8_02;

#define RANGES "%i = range 4 slot=0\n%j = range 5 slot=1\n%k = range 6 slot=2\n"
#define PLANE "%x = " INTS("7 7", 0) "\n%i = range 4 slot=0\n%j = range 5 slot=1\n"

static Statement *last_loop(const Compilation *compilation) {
    Block whole = compilation->program->kernels.items[0];
    return &whole.items[whole.count - 1];
}

static Spread check_spread(Arena *arena, const char *source, const char *expected) {
    Compilation *compilation = simulate_compile(arena, source, "cuda", "unfold");
    Spread spread = spread_find(compilation->graph, last_loop(compilation));
    check_text(source, "the turns of the spread loops", simulate_show_loops(arena, spread.loops),
               expected);
    for (int i = 0; i < spread.loops.count; i++) {
        check_number(spread.loops.items[i].axis, AXIS_SPREAD, "%s\nthe axis of loop %d", source, i);
    }
    *last_loop(compilation) =
        (Statement){STATEMENT_IF, .value = graph_literal(compilation->graph, DTYPE_BOOL, 1),
                    .body = spread_wrap(arena, spread.loops, spread.body)};
    simulate_check(compilation, false);
    return spread;
}

static void check_inner(Arena *arena, const char *source, bool has_one) {
    Compilation *compilation = simulate_compile(arena, source, "cuda", "unfold");
    Block body = last_loop(compilation)->body;
    const Statement *inner = spread_inner(compilation->graph, last_loop(compilation));
    CHECK(inner == (has_one ? &body.items[body.count - 1] : NULL),
          "%s\nspread_inner should give %s", source, has_one ? "the inner loop" : "NULL");
}

static void only_harmless_loads_may_stand_between(void **state) {
    check_inner(*state, PLANE "%d = end (store (index %x %i %j) 1) %j %i", true);
    check_inner(*state, PLANE "%d = end (store (index %x %i %j) (index " INTS("4", 1) " %i)) %j %i",
                true);
    check_inner(*state, PLANE "%d = end (store (index %x %i %j) (index %x %i 6)) %j %i", false);
    check_inner(*state,
                PLANE "%s = store (index " INTS(
                    "4", 1) " %i) 1\n"
                            "%d = end (store (index (after %x %s) %i %j) 1) %j %i",
                false);
    check_inner(*state, "%i = range 4 slot=0\n%d = end (store (index " INTS("4", 0) " %i) 1) %i",
                false);
}

static void takes_a_whole_nest(void **state) {
    check_spread(*state, "%y = add " INTS("4 5 6", 0) " 1", "4x5x6");
    check_spread(*state, "%y = reduce " INTS("4 5 6", 0) " op=add outer=2 pop=1", "4x5");
    check_spread(*state,
                 RANGES "%a = index " INTS("4", 0) " %i\n%b = index " INTS(
                     "4 5", 1) " %i %j\n"
                               "%d = end (store (index " INTS(
                                   "4 5 6", 2) " %i %j %k) (add (add %a %b) %k)) %k %j %i",
                 "4x5x6");
}

static void keeps_the_loads_in_order(void **state) {
    check_spread(*state,
                 PLANE "%table = buffer 7 slot=1 dtype=i32\n"
                       "%a = index %table (mod (index %table %i) 7)\n"
                       "%d = end (store (index %x %i %j) %a) %j %i",
                 "4x5");
}

static void passes_over_serial_loops(void **state) {
    check_spread(
        *state,
        PLANE "%c = index (after %x %j) %i 0\n%d = end (store %c (add (mul %c 3) %j)) %j %i", "4");
    check_spread(
        *state,
        PLANE "%c = index (after %x %i) 0 %j\n%d = end (store %c (add (mul %c 3) %i)) %j %i", "5");
    check_spread(*state,
                 RANGES "%c = index (after " INTS(
                     "4 6", 0) " %j) %i %k\n"
                               "%d = end (store %c (add (mul %c 3) (index " INTS(
                                   "4 5", 1) " %i %j))) %k %j %i",
                 "4x6");
    check_spread(*state,
                 RANGES "%c = index (after " INTS(
                     "6", 0) " %i %j) %k\n"
                             "%d = end (store %c (add (mul %c 3) (add (mul %i 7) %j))) %k %j %i",
                 "6");
}

static void the_proof_covers_the_loops_passed_over(void **state) {
    check_spread(
        *state,
        "%x = " INTS("5 6",
                     0) "\n%i = range 4 slot=0\n%j = range 5 slot=1\n"
                        "%d = end (store (index %x (add %i 1) %j) (index %x %i (add %j 1))) %j %i",
        "1");
}

// The turns of %k are independent only while %i stands still.
static void the_proof_starts_at_the_first_passed_over(void **state) {
    check_spread(*state,
                 RANGES "%x = buffer 9 slot=0 dtype=i32\n"
                        "%d = end (store (index %x (add %i %k)) (add %j %k)) %k %j %i",
                 "1");
    check_spread(*state,
                 RANGES "%x = buffer [5 9] slot=0 dtype=i32\n"
                        "%d = end (store (index %x %j (add %i %k)) %k) %k %j %i",
                 "5");
}

static void leaves_out_single_turns_and_too_many(void **state) {
    check_spread(*state,
                 "%i = range 1 slot=0\n%j = range 5 slot=1\n"
                 "%d = end (store (index " INTS("1 5", 0) " %i %j) 1) %j %i",
                 "5");
    Compilation *compilation =
        simulate_compile(*state, "%y = add " INTS("2 2", 0) " 1", "cuda", "unfold");
    Statement outer = gpu_loop(compilation->program, 70000, AXIS_LOOP);
    outer.body = block_of(*state, gpu_loop(compilation->program, 60000, AXIS_LOOP));
    check_text("two empty loops of 70000 and 60000 turns", "the turns of the spread loops",
               simulate_show_loops(*state, spread_find(compilation->graph, &outer).loops), "70000");
}

static void keeps_the_programs_requests(void **state) {
    const char *source = "%i = range 4 slot=0 axis=GLOBAL\n%j = range 5 slot=1 axis=LOCAL\n"
                         "%d = end (store (index " INTS("4 5", 0) " %i %j) 1) %j %i";
    Spread spread = check_spread(*state, source, "4x5");
    check_number(spread.loops.items[1].count, 5, "%s\nthe count of the LOCAL loop", source);
}

int test_8_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_harmless_loads_may_stand_between),
        cmocka_unit_test(takes_a_whole_nest),
        cmocka_unit_test(keeps_the_loads_in_order),
        cmocka_unit_test(passes_over_serial_loops),
        cmocka_unit_test(the_proof_covers_the_loops_passed_over),
        cmocka_unit_test(the_proof_starts_at_the_first_passed_over),
        cmocka_unit_test(leaves_out_single_turns_and_too_many),
        cmocka_unit_test(keeps_the_programs_requests),
    };
    return RUN_TESTS(tests);
}
