// Exercise 6.5: the backward sweep, and the gradient of a product.
#include "backward.h"

Exercise test_6_05;

static void each_side_of_a_product_gets_the_other(void **state) {
    const char *text = "mul [2.0 0.0] [5.0 7.0]";
    backward_check(*state, gradient_mul, text, 0, "[10.0 -1.0]", "[50.0 -7.0]");
    backward_check(*state, gradient_mul, text, 1, "[10.0 -1.0]", "[20.0 -0.0]");
    backward_check(*state, gradient_mul, "mul 3.0 3.0", 1, "2.0", "6.0");
    for (int position = 0; position < 2; position++) {
        Backward backward = backward_apply(*state, gradient_mul, text, position, NULL);
        backward_check_g_is_first(&backward);
    }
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
                       .what = text_format(arena, "%s\nswept over the path %s, item %d (for %s)",
                                           source, path, place,
                                           fixture_show(fixture, list->sources[place]))};
    const Node *const *gradients = gradient_sweep(fixture->graph, nodes);
    CHECK(gradients, "the sweep must return an array, even if nothing arrives");
    if (!expected) {
        CHECK(!gradients[place], "%s\nmust be NULL, since nothing arrives", meaning.what);
        return;
    }
    CHECK(gradients[place], "%s\nmust be %s, but is NULL", meaning.what, expected);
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
    // Here x has a sum already when the detach passes it nothing.
    check_sweep(*state, "%x = 3.0\n%d = detach %x\n%z = mul %x %d", "%x %d %z", "3.0");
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

static void adds_each_contribution_on_the_right(void **state) {
    Fixture *fixture = fixture_new(*state, 6);
    const char *source = "%x = 3.0\n%y = mul %x 5.0\n%loss = add %y %x";
    const Node *loss = fixture_read(fixture, source);
    const Node *path[] = {loss->sources[1], loss->sources[0], loss};
    const Node *const *gradients = gradient_sweep(fixture->graph, (NodeList){path, 3, 3});
    const Node *sum = gradients[0];
    CHECK(sum && sum->op == OP_ADD && sum->sources[0] == gradients[2],
          "%s\nthe gradient of %%x: expected (add 1.0 (mul 1.0 5.0)), got %s\n"
          "The order of the two matters, since a second gradient follows it.",
          source, fixture_show(fixture, sum));
}

// Each node doubles the routes to x. Following them all, or searching the path, takes too long.
static void sweeps_a_long_path_with_sharing(void **state) {
    fixture_shrink_stack();
    Fixture *fixture = fixture_new(*state, 6);
    NodeList path = {0};
    for (const Node *node = fixture_read(fixture, "1.0"); path.count < DEEP;
         node = graph_binary(fixture->graph, OP_ADD, node, node)) {
        PUSH(*state, &path, node);
    }
    const Node *const *gradients = gradient_sweep(fixture->graph, path);
    for (int i = path.count - 2; i >= 0; i--) {
        const Node *sum = gradients[i], *next = gradients[i + 1];
        CHECK(sum && sum->op == OP_ADD && sum->sources[0] == next && sum->sources[1] == next,
              "in a path of %d nodes, each the one before added to itself, the gradient of item %d "
              "must be that of item %d added to itself",
              path.count, i, i + 1);
    }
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
        cmocka_unit_test(adds_each_contribution_on_the_right),
        cmocka_unit_test(sweeps_a_long_path_with_sharing),
        cmocka_unit_test(takes_a_gradient_of_a_gradient),
    };
    return RUN_TESTS(tests);
}
