// Exercise 4.1: the type of an ALU op on values with a shape.
#include "shapes.h"
#include "typing.h"

Exercise test_4_01;

static void keeps_the_shape(void **state) {
    const Case cases[] = {
        {"add [1 2 3] [4 5 6]", "i32[3]"},
        {"add [1] [2]", "i32[1]"},
        {"mul " VALUE("2 3 4") " " VALUE("2 3 4"), "f32[2 3 4]"},
        {"max [true false] [true true]", "bool[2]"},
        {"recip [[1.0 2.0]]", "f32[1 2]"},
        {"cmplt [1.0 2.0] [3.0 4.0]", "bool[2]"},
        {"cast [1 2] dtype=f32", "f32[2]"},
        {"where [true false] [1.0 2.0] [3.0 4.0]", "f32[2]"},
    };
    typing_check(*state, 4, cases, COUNT_OF(cases));
}

static void needs_values_of_one_shape(void **state) {
    const Case cases[] = {
        {"add [1 2] [1 2 3]", NULL},
        {"add [1 2] 1", NULL},
        {"add 1 [1]", NULL},
        {"add [[1 2]] [1 2]", NULL},
        {"add " VALUE("2 3") " " VALUE("3 2"), NULL},
        {"add " VALUE("2 3") " " VALUE("2 1"), NULL},
        {"where true [1 2] [3 4]", NULL},
        {"where [true false] 1 2", NULL},
        {"where [true false] [1 2] [3 4 5]", NULL},
        {"recip " MEMORY("2"), NULL},
        {"add " MEMORY("2") " [1.0 2.0]", NULL},
        {"add [1.0 2.0] " MEMORY("2"), NULL},
        {"add [1.0 2.0] " EFFECT, NULL},
        {"add [] [1 2]", NULL},
    };
    typing_check(*state, 4, cases, COUNT_OF(cases));
}

static void follows_the_scalar_rule(void **state) {
    const Case cases[] = {
        {"add [1 2] [1.0 2.0]", NULL},
        {"recip [1 2]", NULL},
        {"shl [1.0 2.0] [1.0 2.0]", NULL},
        {"where [1 0] [1 2] [3 4]", NULL},
        {"where [true false] [1 2] [3.0 4.0]", NULL},
    };
    typing_check(*state, 4, cases, COUNT_OF(cases));
}

static const Verdict *always_bool(Graph *graph, const Node *node, Type *type) {
    (void)graph;
    for (int i = 0; i < node->source_count; i++) {
        CHECK(type_is_scalar(node->sources[i]->type),
              "the scalar rule was given a node whose source %d is not a scalar", i);
    }
    *type = type_scalar(DTYPE_BOOL);
    return NULL;
}

// Week 5 passes a rule of its own.
static void uses_the_rule_that_it_is_given(void **state) {
    Fixture *fixture = fixture_new(*state, 4);
    const char *text = "add [1 2] [3 4]";
    Node node = *fixture_read(fixture, text);
    node.fault = shapes_infer_elementwise(fixture->graph, &node, &node.type, always_bool);
    fixture_check_node_type(fixture, "add [1 2] [3 4], by a scalar rule that always says bool",
                            &node, "bool[2]");
    fixture_check_node_type(fixture, "its source [1 2], afterwards", node.sources[0], "i32[2]");
}

static void names_the_op_and_both_types(void **state) {
    const char *text = "mul [1 2] [1 2 3]";
    const Verdict *verdict = fixture_read(fixture_new(*state, 4), text)->fault;
    typing_check_names(text, verdict, "mul");
    typing_check_names(text, verdict, "i32[2]");
    typing_check_names(text, verdict, "i32[3]");
}

int test_4_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_shape),
        cmocka_unit_test(needs_values_of_one_shape),
        cmocka_unit_test(follows_the_scalar_rule),
        cmocka_unit_test(uses_the_rule_that_it_is_given),
        cmocka_unit_test(names_the_op_and_both_types),
    };
    return RUN_TESTS(tests);
}
