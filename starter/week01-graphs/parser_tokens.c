// The parser's tools: looking at tokens, reporting errors, names, and the rules that go through
// the language's tables.
#include <string.h>

#include "parser.h"

Parser parser_new(Graph *graph, Slice source) {
    Parser parser = {.graph = graph, .lexer = lexer_new(source)};
    parser_advance(&parser);
    return parser;
}

void parser_advance(Parser *parser) {
    parser->token = lexer_next(&parser->lexer);
}

bool parser_at_bracket(const Parser *parser, char bracket) {
    return parser->token.kind == TOKEN_BRACKET && parser->token.text.start[0] == bracket;
}

static const AtomForm *form_here(const Parser *parser) {
    const Language *language = parser->graph->language;
    for (int i = 0; i < language->atom_forms.count; i++) {
        if (parser_at_bracket(parser, language->atom_forms.items[i].opener)) {
            return &language->atom_forms.items[i];
        }
    }
    return NULL;
}

bool parser_at_atom(const Parser *parser) {
    TokenKind kind = parser->token.kind;
    return kind == TOKEN_REF || kind == TOKEN_WORD || kind == TOKEN_ERROR || form_here(parser);
}

bool parser_at_op(const Parser *parser, Op *op) {
    Slice word = parser->token.text;
    for (Op candidate = 0; parser->token.kind == TOKEN_WORD && candidate < OP_LIMIT; candidate++) {
        const OpInfo *info = &parser->graph->language->ops[candidate];
        if (info->name && !info->is_internal &&
            (slice_equals(word, info->name) || (info->alias && slice_equals(word, info->alias)))) {
            *op = candidate;
            return true;
        }
    }
    return false;
}

// The part of an attribute before its `=`.
static Slice key_text(Token token) {
    const char *equals = memchr(token.text.start, '=', token.text.length);
    return (Slice){token.text.start, (size_t)(equals - token.text.start)};
}

bool parser_at_key(const Parser *parser, Key *key) {
    for (Key candidate = 0; parser->token.kind == TOKEN_ATTRIBUTE && candidate < KEY_LIMIT;
         candidate++) {
        const char *name = parser->graph->language->keys[candidate].name;
        if (name && slice_equals(key_text(parser->token), name)) {
            *key = candidate;
            return true;
        }
    }
    return false;
}

static const Node *stop(Parser *parser, const Verdict *verdict) {
    if (!parser->verdict) {
        parser->verdict = verdict;
    }
    return NULL;
}

const Node *parser_reject(Parser *parser, Place place, const char *format, ...) {
    Text why = text_new(parser->graph->arena);
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&why, format, arguments);
    va_end(arguments);
    return stop(parser, verdict_new(why.arena, OUTCOME_REJECTED, place, "%s", why.data));
}

const Node *parser_expected(Parser *parser, const char *what) {
    Token token = parser->token;
    return parser_reject(parser, token.place, "expected %s, but found %s", what,
                         token.kind == TOKEN_END ? "the end of the file"
                                                 : slice_quote(parser->graph->arena, token.text));
}

bool parser_close(Parser *parser, char closer, Place opened) {
    if (parser_at_bracket(parser, closer)) {
        parser_advance(parser);
        return true;
    }
    if (parser->token.kind == TOKEN_END || parser->token.kind == TOKEN_DEF) {
        parser_reject(parser, opened, "this bracket is never closed with '%c'", closer);
    } else {
        parser_expected(parser, text_format(parser->graph->arena, "'%c'", closer));
    }
    return false;
}

const Node *parser_make(Parser *parser, const Node *draft, Place place) {
    Graph *graph = parser->graph;
    const OpInfo *info = &graph->language->ops[draft->op];
    graph->place = place;
    const Node *node = info->build ? info->build(graph, draft) : graph_add(graph, draft);
    if (graph->nodes.count > NODE_LIMIT) {
        return stop(parser, verdict_new(graph->arena, OUTCOME_OVERBUDGET, place,
                                        "the program has more than %d nodes", NODE_LIMIT));
    }
    // Two equal asserts are one node, so only the parser can tell that there were two.
    if (draft->op == OP_ASSERT && !parser->assertion) {
        parser->assertion = node;
    } else if (draft->op == OP_ASSERT && !parser->extra_assert) {
        parser->extra_assert =
            verdict_new(graph->arena, OUTCOME_REJECTED, place,
                        "a second assert; the first is on line %d", parser->assertion->place.line);
    }
    return node;
}

static const Node **binding_of(Parser *parser, Slice name) {
    int32_t symbol = symbols_intern(parser->graph->arena, &parser->names, name);
    while (parser->bindings.count <= symbol) {
        PUSH(parser->graph->arena, &parser->bindings, NULL);
    }
    return &parser->bindings.items[symbol];
}

const Node *parser_lookup(Parser *parser, Slice name) {
    return *binding_of(parser, name);
}

void parser_bind(Parser *parser, Slice name, const Node *node) {
    *binding_of(parser, name) = node;
}

bool parse_literal(Parser *parser, Dtype *dtype, int32_t *value) {
    const Language *language = parser->graph->language;
    Token token = parser->token;
    for (*dtype = 0; token.kind == TOKEN_WORD && *dtype < DTYPE_LIMIT; ++*dtype) {
        const DtypeInfo *info = &language->dtypes[*dtype];
        LiteralStatus status = info->name ? info->parse(token.text, value) : LITERAL_MALFORMED;
        if (status == LITERAL_OK) {
            parser_advance(parser);
            return true;
        }
        if (status == LITERAL_TOO_LARGE) {
            parser_reject(parser, token.place, "%s does not fit in an %s",
                          slice_quote(parser->graph->arena, token.text), info->name);
            return false;
        }
    }
    Op op;
    if (token.kind == TOKEN_WORD && !parser_at_op(parser, &op)) {
        parser_reject(parser, token.place, "%s is not an op or a literal in week %d's language",
                      slice_quote(parser->graph->arena, token.text), language->week);
    } else {
        parser_expected(parser, "a value");
    }
    return false;
}

bool parse_attribute_value(Parser *parser, Key key, int32_t *value) {
    Slice word = parser->token.text;
    size_t skipped = key_text(parser->token).length + 1;
    Slice text = {word.start + skipped, word.length - skipped};
    return parser->graph->language->keys[key].parse(parser, text, value);
}

static const Node *parse_reference(Parser *parser) {
    Token token = parser->token;
    const Node *node = parser_lookup(parser, token.text);
    if (!node) {
        return parser_reject(parser, token.place, "%s is not defined at this point",
                             slice_quote(parser->graph->arena, token.text));
    }
    parser_advance(parser);
    return node;
}

static const Node *parse_bracketed(Parser *parser, const AtomForm *form) {
    if (parser->depth == NESTING_LIMIT) {
        return stop(parser,
                    verdict_new(parser->graph->arena, OUTCOME_OVERBUDGET, parser->token.place,
                                "brackets are nested more than %d deep", NESTING_LIMIT));
    }
    parser->depth++;
    const Node *node = form->parse(parser);
    parser->depth--;
    return node;
}

static const Node *parse_constant(Parser *parser) {
    Place place = parser->token.place;
    Node draft = {.op = OP_CONST};
    Dtype dtype;
    if (!parse_literal(parser, &dtype, &draft.attributes[KEY_VALUE])) {
        return NULL;
    }
    draft.attributes[KEY_DTYPE] = (int32_t)dtype;
    return parser_make(parser, &draft, place);
}

const Node *parse_atom(Parser *parser) {
    if (parser->token.kind == TOKEN_REF) {
        return parse_reference(parser);
    }
    const AtomForm *form = form_here(parser);
    return form ? parse_bracketed(parser, form) : parse_constant(parser);
}

const Node *parse_file(Parser *parser) {
    const Node *last;
    do {
        last = parse_binding(parser);
    } while (last && parser->token.kind != TOKEN_END);
    return last;
}
