// Exercise 6.5: the backward sweep, and the gradient of a product.
#include "backward.h"

Exercise test_6_05;

static void each_side_of_a_product_gets_the_other(void **state) {
    const char *text = "mul [2.0 0.0] [5.0 7.0]";
    backward_check(*state, gradient_mul, text, 0, "[10.0 -1.0]", "[50.0 -7.0]");
    backward_check(*state, gradient_mul, text, 1, "[10.0 -1.0]", "[20.0 -0.0]");
    backward_check(*state, gradient_mul, "mul 3.0 3.0", 1, "2.0", "6.0");
}

// `path` holds names from `source`. `expected` is the gradient of the one at `place` in it, or NULL
// if nothing arrives there.
static void check_place(Arena *arena, const char *source, const char *path, int place,
                        const char *expected) {
    Fixture *fixture = fixture_new(arena, 6);
    const Node *loss = fixture_read(fixture, source);
    const Node *list = fixture_read(fixture, text_format(arena, "[%s]", path));
    NodeList nodes = {0};
    for (int i = 0; i < list->source_count; i++) {
        PUSH(arena, &nodes, list->sources[i]);
    }
    Meaning meaning = {fixture->graph,
                       .what = text_format(arena, "%s\nitem %d of the sweep over the path %s",
                                           source, place, path)};
    const Node *const *gradients = gradient_sweep(fixture->graph, nodes);
    CHECK(gradients, "the sweep must return an array, even if nothing arrives");
    if (!expected) {
        CHECK(!gradients[place], "%s\nmust be NULL, since nothing arrives", meaning.what);
        return;
    }
    meaning_check_same(&meaning, gradients[place], fixture_read(fixture, expected));
    check_made(&meaning, gradients[place], &loss, 1);
}

static void check_sweep(Arena *arena, const char *source, const char *path, const char *expected) {
    check_place(arena, source, path, 0, expected);
}

static void applies_the_chain_rule(void **state) {
    check_sweep(*state, "%x = 3.0", "%x", "1.0");
    check_sweep(*state, "%x = 3.0\n%y = add %x %x", "%x %y", "2.0");
    check_sweep(*state, "%x = 3.0\n%y = mul %x %x\n%z = mul %y %x", "%x %y %z", "27.0");
    check_sweep(*state, "%x = 3.0\n%y = mul %x 2.0\n%z = add %y 1.0\n%w = mul %z %y", "%x %y %z %w",
                "26.0");
    check_sweep(*state, "%x = mul 2.0 5.0\n%y = mul 4.0 %x", "%x %y", "4.0");
}

static void gives_every_node_its_gradient(void **state) {
    const char *source = "%x = 3.0\n%w = 5.0\n%y = mul %x %w\n%loss = mul %y %y";
    const char *expected[] = {"150.0", "90.0", "30.0", "1.0"};
    for (int place = 0; place < COUNT_OF(expected); place++) {
        check_place(*state, source, "%x %w %y %loss", place, expected[place]);
    }
}

static void passes_over_what_receives_nothing(void **state) {
    check_sweep(*state, "%x = 3.0\n%y = detach %x", "%x %y", NULL);
    check_sweep(*state, "%x = 3.0\n%n = cast %x dtype=i32\n%y = cast %n dtype=f32\n%z = add %y %y",
                "%x %y %z", NULL);
    check_sweep(*state, "%x = 3.0\n%y = mul %x %x\n%d = detach %y\n%z = mul %x %d", "%x %y %d %z",
                "9.0");
}

static void adds_in_the_order_of_the_path(void **state) {
    const char *source = "%x = 3.0\n%a = mul %x -16777216.0\n%b = mul %x 16777216.0\n"
                         "%c = mul %x 1.0\n%s = add %a %b\n%loss = add %s %c";
    check_sweep(*state, source, "%x %a %b %s %c %loss", "0.0");
    check_sweep(*state, source, "%x %c %a %b %s %loss", "1.0");
    check_sweep(*state, source, "%x %b %a %s %c %loss", "1.0");
    // A sum that started from 0.0 would lose the sign.
    check_sweep(*state, "%x = 3.0\n%y = mul %x -0.0", "%x %y", "-0.0");
}

// There are 2^60 ways from the loss to x.
static void visits_each_node_once(void **state) {
    Text source = text_new(*state), path = text_new(*state);
    text_print(&source, "%%x0 = 1.0");
    text_print(&path, "%%x0");
    for (int i = 1; i <= 60; i++) {
        text_print(&source, " %%x%d = add %%x%d %%x%d", i, i - 1, i - 1);
        text_print(&path, " %%x%d", i);
    }
    check_sweep(*state, source.data, path.data, "1152921504606846976.0");
}

static void takes_a_gradient_of_a_gradient(void **state) {
    backward_check_program(*state,
                           "%x = 1.0\n%slope = gradient (mul (mul %x %x) %x) %x\n"
                           "%root = [%slope (gradient %slope %x)]",
                           "[3.0 6.0]");
}

int test_6_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_of_a_product_gets_the_other),
        cmocka_unit_test(applies_the_chain_rule),
        cmocka_unit_test(gives_every_node_its_gradient),
        cmocka_unit_test(passes_over_what_receives_nothing),
        cmocka_unit_test(adds_in_the_order_of_the_path),
        cmocka_unit_test(visits_each_node_once),
        cmocka_unit_test(takes_a_gradient_of_a_gradient),
    };
    return RUN_TESTS(tests);
}
