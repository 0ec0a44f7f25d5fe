// Exercise 1.5: typing rules.
#include "fixture.h"

Exercise test_1_05;

// The graph would also work out bounds, which come later. So this applies the rules itself.
static void check(Arena *arena, const char *text, const char *expected) {
    Fixture *fixture = fixture_new_untyped(arena);
    const Node *root = fixture_read(fixture, text);
    const OpInfo *ops = language_new(arena, 1)->ops;
    for (int id = 0; id <= root->id; id++) {
        Node *node = (Node *)fixture->graph->nodes.items[id];
        if (ops[node->op].infer) {
            node->fault = ops[node->op].infer(fixture->graph, node, &node->type);
        }
    }
    fixture_check_node_type(fixture, text, root, expected);
}

static void types_each_binary_op(void **state) {
    const struct {
        const char *op, *of_integers, *of_bools;
    } rows[] = {{"add", "i32", "bool"}, {"mul", "i32", "bool"},    {"max", "i32", "bool"},
                {"xor", "i32", "bool"}, {"cmplt", "bool", "bool"}, {"div", "i32", NULL},
                {"mod", "i32", NULL},   {"shl", "i32", NULL}};
    const char *refused[] = {"1 true", "true 1", "[] 1", "1 []", "[] []", "1 [2]", "[1] [2]"};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        check(*state, text_format(*state, "%s 1 2", rows[i].op), rows[i].of_integers);
        check(*state, text_format(*state, "%s true false", rows[i].op), rows[i].of_bools);
        for (int k = 0; k < COUNT_OF(refused); k++) {
            check(*state, text_format(*state, "%s %s", rows[i].op, refused[k]), NULL);
        }
    }
}

static void types_a_cast(void **state) {
    check(*state, "cast 5 dtype=bool", "bool");
    check(*state, "cast true dtype=i32", "i32");
    check(*state, "cast 5 dtype=i32", "i32");
    check(*state, "cast [5] dtype=i32", NULL);
    check(*state, "cast [] dtype=i32", NULL);
}

static void types_a_where(void **state) {
    check(*state, "where true 1 2", "i32");
    check(*state, "where true false true", "bool");
    check(*state, "where 1 1 2", NULL);
    check(*state, "where true 1 false", NULL);
    check(*state, "where true false 1", NULL);
    check(*state, "where [true] 1 2", NULL);
    check(*state, "where true [1] [2]", NULL);
}

static void types_a_stack(void **state) {
    check(*state, "[1]", "i32[1]");
    check(*state, "[true false true]", "bool[3]");
    check(*state, "[1 2 true]", NULL);
    check(*state, "[1 true 2]", NULL);
    check(*state, "[[1] [2]]", NULL);
    check(*state, "[[]]", NULL);
    check(*state, "[1 []]", NULL);
}

static void types_an_index(void **state) {
    check(*state, "index [5 6] 1", "i32");
    check(*state, "index [true] 0", "bool");
    check(*state, "index [5 6] 9 # whose range is proved later", "i32");
    check(*state, "index 5 0", NULL);
    check(*state, "index [] 0", NULL);
    check(*state, "index [5 6] true", NULL);
    check(*state, "index [5 6] [0]", NULL);
    check(*state, "index [5 6] 0 0", NULL);
}

int test_1_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_each_binary_op), cmocka_unit_test(types_a_cast),
        cmocka_unit_test(types_a_where),        cmocka_unit_test(types_a_stack),
        cmocka_unit_test(types_an_index),
    };
    return RUN_TESTS(tests);
}
