// Checking made nodes. See backward.h.
#include "backward.h"

#include "week06.h"

void check_made(const Meaning *meaning, const Node *root, const Node *const *given, int count) {
    NodeList nodes = body_of(meaning->graph, root)->nodes;
    for (int i = 0; i < nodes.count; i++) {
        bool is_allowed = nodes.items[i]->attributes[KEY_MADE];
        for (int k = 0; !is_allowed && k < count; k++) {
            is_allowed = meaning_uses(meaning, given[k], nodes.items[i]);
        }
        CHECK(is_allowed, "%s\nbuilt a node (%s) that is not marked as made: use made.h",
              meaning->what, graph_op_name(meaning->graph, nodes.items[i]));
    }
}

static bool is_same_link(const Node *a, const Node *b) {
    bool is_same = a->op == b->op && a->source_count > 0 && type_matches(a->type, b->type);
    for (int axis = 0; is_same && a->op == OP_PERMUTE && axis < a->type.shape.rank; axis++) {
        is_same =
            node_value(a->sources[1]->sources[axis]) == node_value(b->sources[1]->sources[axis]);
    }
    return is_same;
}

void check_chain(Fixture *fixture, const char *what, const Node *got, const Node *x,
                 const char *expected) {
    Meaning meaning = {fixture->graph, .what = what};
    parser_bind(&fixture->parser, slice_of("%x"), x);
    const Node *wanted = fixture_read(fixture, expected), *link = got;
    meaning_check_same(&meaning, got, wanted);
    while (wanted != x && is_same_link(link, wanted)) {
        link = link->sources[0];
        wanted = wanted->sources[0];
    }
    CHECK(link == x && wanted == x,
          "%s\nhas the right value, but the language fixes the ops too, since gradients pass "
          "through them.\nexpected: %s\ngot:      %s",
          what, expected, fixture_show(fixture, got));
    check_made(&meaning, got, &x, 1);
}

Backward backward_apply(Arena *arena, GradientRule *rule, const char *text, int position,
                        const char *g) {
    Fixture *fixture = fixture_new(arena, 6);
    const Node *node = fixture_read(fixture, text);
    fixture_check_verdict(text, node->fault, NULL);
    const char *what = text_format(arena, "what %s\npasses to its source %d%s%s", text, position,
                                   g ? ", when g is " : "", g ? g : "");
    g = g ? g
          : text_format(arena, "load (buffer %s slot=7 dtype=f32)",
                        typing_show_shape(arena, node->type.shape));
    Backward backward = {
        fixture, {fixture->graph, .what = what}, node, .g = fixture_read(fixture, g)};
    backward.result = rule(fixture->graph, node, position, backward.g);
    meaning_check_type(&backward.meaning, backward.result, node->sources[position]->type);
    check_made(&backward.meaning, backward.result, (const Node *[]){node, backward.g}, 2);
    return backward;
}

void backward_check(Arena *arena, GradientRule *rule, const char *text, int position, const char *g,
                    const char *expected) {
    Backward backward = backward_apply(arena, rule, text, position, g);
    backward.meaning.what = text_format(arena, "%s\nmust be %s", backward.meaning.what, expected);
    meaning_check_same(&backward.meaning, backward.result,
                       fixture_read(backward.fixture, expected));
}

void backward_check_g_is_first(const Backward *backward) {
    CHECK(backward->result->op == OP_MUL && backward->result->sources[0] == backward->g,
          "%s\nmust be a mul with g on the left, since a second gradient follows that order",
          backward->meaning.what);
}

void backward_check_program(Arena *arena, const char *source, const char *expected) {
    Compilation *compilation =
        compilation_new(arena, language_new(arena, 6), PURPOSE_TRANSLATE, slice_of(source));
    fixture_check_verdict(source, compilation_check(compilation), NULL);
    Fixture fixture = {
        .arena = arena, .graph = compilation->graph, .parser.graph = compilation->graph};
    Meaning meaning = {compilation->graph,
                       .what = text_format(arena, "%s\nmust be %s", source, expected)};
    meaning_check_same(&meaning, compilation->root, fixture_read(&fixture, expected));
}
