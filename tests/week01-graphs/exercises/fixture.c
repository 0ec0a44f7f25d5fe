// Graphs for tests, and the checks that several exercises share. See fixture.h.
#include "fixture.h"

#include <inttypes.h>
#include <string.h>
#include <sys/resource.h>

#include "bounds.h"
#include "integers.h"
#include "printer.h"
#include "rules.h"

static const Node *parse_in_parentheses(Parser *parser) {
    parser_advance(parser);
    const Node *node = parse_operation(parser);
    return node && parser_close(parser, ')', node->place) ? node : NULL;
}

Fixture *fixture_new(Arena *arena, int week) {
    Fixture *fixture = NEW(arena, Fixture, 1);
    fixture->arena = arena;
    fixture->language = language_new(arena, week);
    fixture->graph = fixture->parser.graph = graph_new(arena, fixture->language);
    if (week == 1) {
        PUSH(arena, &fixture->language->atom_forms, ((AtomForm){'(', parse_in_parentheses}));
    }
    return fixture;
}

Fixture *fixture_new_untyped(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 1);
    for (Op op = 0; op < OP_LIMIT; op++) {
        fixture->language->ops[op].infer = NULL;
    }
    return fixture;
}

const Node *fixture_read(Fixture *fixture, const char *text) {
    Parser *parser = &fixture->parser;
    parser->lexer = lexer_new(slice_of(text));
    parser_advance(parser);
    Op op;
    const Node *node = parser->token.kind == TOKEN_DEF ? parse_file(parser)
                       : parser_at_op(parser, &op)     ? parse_operation(parser)
                                                       : parse_atom(parser);
    CHECK(node && parser->token.kind == TOKEN_END, "the parser could not read this:\n%s\n%s", text,
          parser->verdict ? parser->verdict->why : "it stopped early, with no verdict");
    return node;
}

const Node *fixture_param(Fixture *fixture, const char *name, int64_t low, int64_t high) {
    const Node *param = fixture_read(fixture, text_format(fixture->arena,
                                                          "param [] [%" PRId64 " %" PRId64
                                                          "] slot=%d dtype=i32 addrspace=ALU",
                                                          low, high, fixture->graph->nodes.count));
    parser_bind(&fixture->parser, slice_of(name), param);
    return param;
}

int fixture_position(Fixture *fixture, const Body *body, const char *source, const char *name) {
    const Node *node = fixture_read(fixture, name);
    for (int position = 0; position < body->count; position++) {
        if (body->steps[position].node == node) {
            return position;
        }
    }
    support_fail("%s\nhas no step %s", source, name);
}

const char *fixture_show(const Fixture *fixture, const Node *node) {
    if (!node) {
        return "NULL";
    }
    const Parser *parser = &fixture->parser;
    NodeMap names = {0};
    for (int symbol = 1; symbol < parser->bindings.count; symbol++) {
        Slice name = symbols_bytes(&parser->names, symbol);
        if (parser->bindings.items[symbol]) {
            node_map_put(fixture->arena, &names, parser->bindings.items[symbol],
                         text_format(fixture->arena, "%.*s", (int)name.length, name.start));
        }
    }
    Text text = text_new(fixture->arena);
    printer_expression(fixture->graph, node, 4, &names, &text);
    return text.data;
}

void fixture_check_verdict(const char *text, const Verdict *verdict, const Node *blamed) {
    if (!blamed) {
        CHECK(!verdict, "%s\nis valid, but was refused: %s", text, verdict->why);
        return;
    }
    CHECK(verdict && verdict->outcome == OUTCOME_REJECTED, "%s\nmust be REJECTED, but %s", text,
          verdict ? "had another verdict" : "was accepted");
    Place got = verdict->place, expected = blamed->place;
    CHECK(got.line == expected.line && got.column == expected.column,
          "%s\nmust be rejected at the node at fault, which is at %d:%d, but was at %d:%d: %s",
          text, expected.line, expected.column, got.line, got.column, verdict->why);
}

void fixture_check_unreadable(Fixture *fixture, const char *text, int line) {
    Parser parser = parser_new(fixture->graph, slice_of(text));
    const Node *node = parse_file(&parser);
    CHECK(!node && parser.verdict, "%s\nmust give NULL and set the parser's verdict, but %s", text,
          node ? "gave a node" : "set no verdict");
    if (line > 0) {
        check_number(parser.verdict->place.line, line, "%s\nwas refused (%s). The line", text,
                     parser.verdict->why);
    }
}

void fixture_check_node_type(Fixture *fixture, const char *text, const Node *node,
                             const char *expected) {
    fixture_check_verdict(text, node->fault, expected ? NULL : node);
    if (expected) {
        CHECK(node->type.kind != KIND_NOTHING, "%s\nwas accepted, but *type was not set", text);
        const char *got = graph_type_name(fixture->graph, node);
        CHECK(strcmp(got, expected) == 0, "the type of %s: expected %s, got %s", text, expected,
              got);
    }
}

void fixture_check_type(Fixture *fixture, const char *text, const char *expected) {
    fixture_check_node_type(fixture, text, fixture_read(fixture, text), expected);
}

#define INTERVAL "[%" PRId64 ", %" PRId64 "]"

void check_interval(const char *what, Interval got, Interval expected) {
    CHECK(got.low == expected.low && got.high == expected.high,
          "%s: expected " INTERVAL ", got " INTERVAL, what, expected.low, expected.high, got.low,
          got.high);
}

void fixture_check_bounds(Arena *arena, Op op, Dtype dtype, Interval x, Interval y,
                          Interval expected) {
    Arena scratch = {0};
    OpInfo info = language_new(&scratch, 1)->ops[op];
    arena_free(&scratch);

    Node left = {.op = OP_PARAM, .type = type_scalar(dtype), .bounds = x}, right = left;
    right.bounds = y;
    Node node = {op, 2, (const Node *[]){&left, &right},
                 .type = type_scalar(op == OP_CMPLT ? DTYPE_BOOL : dtype)};
    const char *what =
        text_format(arena, "bounds_%s of %s " INTERVAL " and " INTERVAL ", fitted", info.name,
                    dtype == DTYPE_BOOL ? "bool" : "i32", x.low, x.high, y.low, y.high);
    check_interval(what, bounds_fit(node.type.dtype, info.bounds(&node)), expected);
}

static bool is_number(const Node *node, int32_t number) {
    return node_is_literal(node) && node_value(node) == number;
}

// One form for all the spellings that fixture_check_rule_loosely accepts.
static const Node *tidy(Graph *graph, const Node *node) {
    if (!node || node->fault || node->source_count != 2 || !graph->language->ops[node->op].is_alu) {
        return node;
    }
    const Node *x = tidy(graph, node->sources[0]), *y = tidy(graph, node->sources[1]);
    if (node_is_literal(x) && node_is_literal(y)) {
        int32_t values[] = {node_value(x), node_value(y)};
        Dtype dtype = node->type.dtype;
        return graph_literal(graph, dtype, integer_apply(node->op, dtype, values));
    }
    bool commutes = node->op == OP_ADD || node->op == OP_MUL;
    int32_t identity = node->op == OP_MUL;
    if (commutes && (is_number(x, identity) || is_number(y, identity))) {
        return is_number(x, identity) ? y : x;
    }
    bool swaps = commutes && x->id > y->id;
    return graph_binary(graph, node->op, swaps ? y : x, swaps ? x : y);
}

static const char *describe_params(Fixture *fixture, const char *text) {
    Text limits = text_new(fixture->arena);
    const char *names[] = {"%x", "%y"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const Node *param = parser_lookup(&fixture->parser, slice_of(names[i]));
        if (param && strstr(text, names[i])) {
            text_print(&limits, ", with %s in " INTERVAL, names[i], param->bounds.low,
                       param->bounds.high);
        }
    }
    return limits.data;
}

static const Node *apply_rule(Fixture *fixture, Replace *replace, const char *text) {
    const Node *node = fixture_read(fixture, text);
    for (int i = 0; i < integer_rules.count; i++) {
        const Rule *rule = &integer_rules.rules[i];
        Match match = {.graph = fixture->graph, .node = node};
        if (rule->replace == replace && pattern_match(rule->pattern, node, match.at)) {
            return replace(&match);
        }
    }
    support_fail("pattern_match found no row of rules_table.c for this rule and %s", text);
}

static void check_rule(Fixture *fixture, Replace *replace, const char *text, const char *expected,
                       bool is_loose) {
    const Node *got = apply_rule(fixture, replace, text);
    const Node *wanted = expected ? fixture_read(fixture, expected) : NULL;
    CHECK(is_loose ? tidy(fixture->graph, got) == tidy(fixture->graph, wanted) : got == wanted,
          "the rule on %s%s: expected %s, got %s", text, describe_params(fixture, text),
          fixture_show(fixture, wanted), fixture_show(fixture, got));
}

void fixture_check_rule(Fixture *fixture, Replace *replace, const char *text,
                        const char *expected) {
    check_rule(fixture, replace, text, expected, false);
}

void fixture_check_rule_loosely(Fixture *fixture, Replace *replace, const char *text,
                                const char *expected) {
    check_rule(fixture, replace, text, expected, true);
}

void fixture_shrink_stack(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = 1 << 20;
    setrlimit(RLIMIT_STACK, &limit);
}
