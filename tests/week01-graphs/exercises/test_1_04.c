// Exercise 1.4: the parser. Nodes have no types yet, so the language here gives them none.
#include "fixture.h"

Exercise test_1_04;

static Parser start(Arena *arena, const char *text) {
    return parser_new(fixture_new_untyped(arena)->graph, slice_of(text));
}

static void check_stop(const Parser *parser, const char *text, const char *next) {
    CHECK(!parser->verdict, "%s\nwas refused: %s", text, parser->verdict->why);
    CHECK(slice_equals(parser->token.text, next),
          "reading %s\nmust stop at '%s', but stopped at %s", text, next,
          slice_quote(parser->graph->arena, parser->token.text));
}

static void check_node(const char *text, const Node *node, Op op, int source_count, int column) {
    CHECK(node, "reading %s gave NULL", text);
    check_number(node->op, op, "the op of %s, as its number in node.h", text);
    check_number(node->source_count, source_count, "the number of sources of %s", text);
    check_number(node->place.column, column, "the column of the node for %s", text);
}

static void reads_sources_up_to_any_other_token(void **state) {
    const char *stops[] = {"", "]", ")", "}", "slot=0"};
    for (int i = 0; i < COUNT_OF(stops); i++) {
        const char *text = text_format(*state, "10 11 12 %s", stops[i]);
        Parser parser = start(*state, text);
        Node draft = {0};
        CHECK(parse_sources(&parser, &draft), "parse_sources gave false for %s", text);
        check_stop(&parser, text, stops[i]);
        check_number(draft.source_count, 3, "the number of sources in %s", text);
        for (int k = 0; k < 3; k++) {
            check_number(node_value(draft.sources[k]), 10 + k, "source %d in %s", k, text);
        }
    }
}

static void reads_lists(void **state) {
    const char *text = " [[] [1 2] 3] 4";
    Parser parser = start(*state, text);
    const Node *list = parse_list(&parser);
    check_stop(&parser, text, "4");
    check_node(text, list, OP_STACK, 3, 2);
    check_node("the [] in it", list->sources[0], OP_EMPTY, 0, 3);
    check_node("the [1 2] in it", list->sources[1], OP_STACK, 2, 6);
}

static void reads_any_number_of_sources(void **state) {
    Text text = text_new(*state);
    for (int i = 0; i < 5000; i++) {
        text_print(&text, "%s%d ", i == 0 ? "[" : "", i);
    }
    text_print(&text, "]");
    Parser parser = start(*state, text.data);
    const Node *list = parse_list(&parser);
    check_node("[0 1 ... 4999]", list, OP_STACK, 5000, 1);
    check_number(node_value(list->sources[4999]), 4999, "the last source of [0 1 ... 4999]");
}

static void reads_attributes_in_any_order(void **state) {
    const char *text = "addrspace=ALU slot=7 dtype=bool %next =";
    Parser parser = start(*state, text);
    Node draft = {.op = OP_PARAM};
    CHECK(parse_attributes(&parser, &draft, (Place){1, 1}),
          "parse_attributes gave false for a param's %s", text);
    check_stop(&parser, text, "%next");
    check_number(draft.attributes[KEY_SLOT], 7, "attributes[KEY_SLOT] after %s", text);
    check_number(draft.attributes[KEY_DTYPE], DTYPE_BOOL, "attributes[KEY_DTYPE] after %s", text);
}

// Week 2 puts an operation in parentheses.
static void an_operation_stops_where_its_rule_ends(void **state) {
    const char *stops[] = {"", ")", "]", "5"};
    for (int i = 0; i < COUNT_OF(stops); i++) {
        const char *text = text_format(*state, "  cast 1 dtype=i32 %s", stops[i]);
        Parser parser = start(*state, text);
        const Node *node = parse_operation(&parser);
        check_stop(&parser, text, stops[i]);
        check_node(text, node, OP_CAST, 1, 3);
        check_number(node->attributes[KEY_DTYPE], DTYPE_I32, "attributes[KEY_DTYPE] of %s", text);
    }
}

static void binds_names(void **state) {
    const char *text = "%a = 5\n%b = add %a 6\n%c = %b\n%d = [%c (add 5 6)]";
    Parser parser = start(*state, text);
    const Node *a = parse_binding(&parser);
    check_stop(&parser, "%a = 5 %b = ...", "%b");
    check_node("%a = 5", a, OP_CONST, 0, 6);
    const Node *d = parse_file(&parser);
    check_stop(&parser, text, "");
    check_node(text, d, OP_STACK, 2, 6);
    const Node *b = parser_lookup(&parser, slice_of("%b"));
    check_node("%b = add %a 6", b, OP_ADD, 2, 6);
    CHECK(b->sources[0] == a && d->sources[0] == b && d->sources[1] == b,
          "%s\nmust give %%b the source %%a, and %%d the source %%b twice", text);
}

static void leaves_arity_to_the_checker(void **state) {
    Parser parser = start(*state, "%a = add 1 %b = stack");
    check_node("stack", parse_file(&parser), OP_STACK, 0, 17);
    check_stop(&parser, "%a = add 1 %b = stack", "");
}

static void makes_nodes_with_parser_make(void **state) {
    Parser parser = start(*state, "%a = assert 1 1");
    const Node *node = parse_binding(&parser);
    CHECK(node && parser.assertion == node,
          "the parser did not note the assert; parser_make does that");
}

static void reports_errors_where_they_are(void **state) {
    const struct {
        const char *text;
        int line;
    } cases[] = {
        {"", 1},
        {"\nadd 1 2", 2},
        {"\n%a 1", 2},
        {"%a =\n%b = 1", 2},
        {"%a = 1\n2", 2},
        {"%a = 1\n%a =\n1", 2},
        {"%a = add 1\n%a", 2},
        {"%a = add 1\n%b%", 2},
        {"%a =\nsub 1 2", 2},
        {"%a = add 1\nadd", 2},
        {"%a = (\n1 2)", 2},
        {"%a = [1\n2147483648]", 2},
        {"%a =\n[1\n2", 2},
        {"%a = [1\n)", 2},
        {"%a = [1\nslot=0]", 2},
        {"%a = add 1 2\nslot=0", 2},
        {"%a = add 1 2\ncolour=red", 2},
        {"%a = cast 1\ndtype=f64", 2},
        {"%a = cast 1 dtype=i32\ndtype=i32", 2},
        {"%a =\ncast\n1", 2},
        {"%a =\nparam []\nslot=0 dtype=i32", 2},
        {"%a =\nparam []\ndtype=i32 addrspace=ALU", 2},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_unreadable(fixture_new_untyped(*state), cases[i].text, cases[i].line);
    }
}

static void serves_the_keys_of_later_weeks(void **state) {
    Fixture *fixture = fixture_new_untyped(*state);
    Language *language = fixture->language;
    Key key = KEY_LIMIT - 1;
    language->keys[key] = language->keys[KEY_SLOT];
    language->keys[key].name = "later";
    language->ops[OP_ADD].optional_keys = language->ops[OP_MUL].required_keys = KEY_BIT(key);
    const char *what = "with `later` as the last key, optional for add, its value in";
    check_number(fixture_read(fixture, "add 1 2 later=9")->attributes[key], 9, "%s add 1 2 later=9",
                 what);
    check_number(fixture_read(fixture, "add 1 2")->attributes[key], 0, "%s add 1 2", what);
    const char *refused[] = {"%a = add 1 2 later=0 later=0",
                             "%a = mul 1 2 # whose row requires the last key"};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        fixture_check_unreadable(fixture, refused[i], 1);
    }
}

int test_1_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_sources_up_to_any_other_token),
        cmocka_unit_test(reads_lists),
        cmocka_unit_test(reads_any_number_of_sources),
        cmocka_unit_test(reads_attributes_in_any_order),
        cmocka_unit_test(an_operation_stops_where_its_rule_ends),
        cmocka_unit_test(binds_names),
        cmocka_unit_test(leaves_arity_to_the_checker),
        cmocka_unit_test(makes_nodes_with_parser_make),
        cmocka_unit_test(reports_errors_where_they_are),
        cmocka_unit_test(serves_the_keys_of_later_weeks),
    };
    return RUN_TESTS(tests);
}
