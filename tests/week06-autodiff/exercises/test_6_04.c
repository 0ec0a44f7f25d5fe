// Exercise 6.4: making the sources of an ALU op or a store agree.
#include "backward.h"
#include "sugar.h"

Exercise test_6_04;

static const Verdict *unify(Fixture *fixture, const Node *node, const Node **sources) {
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = node->sources[i];
    }
    return sugar_unify(fixture->graph, node, sources);
}

// Each row is an op, and then what each source, %x, must become.
static void check_unified(Arena *arena, const char *(*cases)[4], int count) {
    for (int i = 0; i < count; i++) {
        Fixture *fixture = fixture_new(arena, 6);
        const Node *node = fixture_read(fixture, cases[i][0]);
        const Node **sources = NEW(arena, const Node *, node->source_count);
        fixture_check_verdict(cases[i][0], unify(fixture, node, sources), NULL);
        for (int k = 0; k < node->source_count; k++) {
            check_chain(fixture, text_format(arena, "source %d (%%x) of %s", k, cases[i][0]),
                        sources[k], node->sources[k], cases[i][k + 1]);
        }
    }
}

static void casts_an_i32_that_meets_an_f32(void **state) {
    const char *cases[][4] = {
        {"add 1 2.0", "cast %x dtype=f32", "%x"},
        {"cmplt 1.0 2", "%x", "cast %x dtype=f32"},
        {"where true 1 2.0", "%x", "cast %x dtype=f32", "%x"},
        {"where true 1.0 2", "%x", "%x", "cast %x dtype=f32"},
    };
    check_unified(*state, cases, COUNT_OF(cases));
}

// The typing rules reject most of these later.
static void casts_nothing_else(void **state) {
    const char *cases[][4] = {
        {"add 1 2", "%x", "%x"},
        {"add true 2.0", "%x", "%x"},
        {"add 1 true", "%x", "%x"},
        {"sqrt 4", "%x"},
        {"where 1 2.0 3.0", "%x", "%x", "%x"},
        {"where 1.0 2 3", "%x", "%x", "%x"},
    };
    check_unified(*state, cases, COUNT_OF(cases));
}

static void broadcasts_every_source(void **state) {
    const char *cases[][4] = {
        {"mul [1 2 3] 2.0", "cast %x dtype=f32", "expand %x [3]"},
        {"mul 2 [1.0 2.0]", "expand (cast %x dtype=f32) [2]", "%x"},
        {"add [[1] [2]] [3 4 5]", "permute (expand (reshape %x [2]) [3]) [1 0]", "expand %x [2]"},
        {"where [true false] 1 2", "%x", "expand %x [2]", "expand %x [2]"},
        {"where true [1 2] [[3 4]]", "expand %x [1 2]", "expand %x [1]", "%x"},
    };
    check_unified(*state, cases, COUNT_OF(cases));
}

static void names_two_shapes_that_do_not_broadcast(void **state) {
    const char *cases[][3] = {{"add [1 2] [1 2 3]", "[2]", "[3]"},
                              {"where [true false] 1 [1 2 3]", "[2]", "[3]"},
                              {"where true [1 2] [[1 2 3]]", "[2]", "[1 3]"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Fixture *fixture = fixture_new(*state, 6);
        const Node *node = fixture_read(fixture, cases[i][0]), *sources[3];
        const Verdict *verdict = unify(fixture, node, sources);
        fixture_check_verdict(cases[i][0], verdict, node);
        typing_check_names(cases[i][0], verdict, cases[i][1]);
        typing_check_names(cases[i][0], verdict, cases[i][2]);
    }
}

static void fits_a_value_to_its_target(void **state) {
    const Case cases[] = {
        {"store " MEMORY("2") " [1.0 2.0]", "%x"},
        {"store " MEMORY("2") " [1 2]", "cast %x dtype=f32"},
        {"store " MEMORY("2 3") " 0", "expand (cast %x dtype=f32) [2 3]"},
        {"store (buffer [2 2] slot=0 dtype=i32) [[1 2]]", "expand (reshape %x [2]) [2]"},
        // These cannot be made to fit.
        {"store (buffer [] slot=0 dtype=i32) 1.0", "%x"},
        {"store " MEMORY("") " true", "%x"},
        {"store " MEMORY("3") " [1.0 2.0]", "%x"},
        {"store " MEMORY("1") " [1.0 2.0]", "%x"},
        {"store " MEMORY("2") " [[1.0 2.0]]", "%x"},
        {"store " MEMORY("3 1") " [1.0 2.0]", "%x"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Fixture *fixture = fixture_new(*state, 6);
        const Node *const *sources = fixture_read(fixture, cases[i].text)->sources;
        check_chain(fixture, text_format(*state, "the value (%%x) of %s", cases[i].text),
                    sugar_fit(fixture->graph, sources[1], sources[0]->type), sources[1],
                    cases[i].expected);
    }
}

static void whole_programs_lose_their_sugar(void **state) {
    backward_check_program(*state,
                           "%b = buffer [2 1] slot=0 dtype=i32 data=[10 20]\n"
                           "%root = mul {%c = add %b [0.5 1.5]} 2",
                           "[[21.0 23.0] [41.0 43.0]]");
}

int test_6_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_an_i32_that_meets_an_f32),
        cmocka_unit_test(casts_nothing_else),
        cmocka_unit_test(broadcasts_every_source),
        cmocka_unit_test(names_two_shapes_that_do_not_broadcast),
        cmocka_unit_test(fits_a_value_to_its_target),
        cmocka_unit_test(whole_programs_lose_their_sugar),
    };
    return RUN_TESTS(tests);
}
