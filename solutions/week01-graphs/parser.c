// The grammar's rules. The contracts, and the tools to write them with, are in parser.h.
#include "parser.h"

// Exercise 1.4: read a run of atoms.
bool parse_sources(Parser *parser, Node *draft) {
    NodeList sources = {0};
    while (parser_at_atom(parser)) {
        const Node *source = parse_atom(parser);
        if (!source) {
            return false;
        }
        PUSH(parser->graph->arena, &sources, source);
    }
    draft->sources = sources.items;
    draft->source_count = sources.count;
    return true;
}

// Exercise 1.4: read "[" atom* "]".
const Node *parse_list(Parser *parser) {
    Place place = parser->token.place;
    parser_advance(parser);
    Node draft = {0};
    if (!parse_sources(parser, &draft) || !parser_close(parser, ']', place)) {
        return NULL;
    }
    draft.op = draft.source_count > 0 ? OP_STACK : OP_EMPTY;
    return parser_make(parser, &draft, place);
}

// Exercise 1.4: read an op's attributes.
bool parse_attributes(Parser *parser, Node *draft, Place place) {
    const Language *language = parser->graph->language;
    const OpInfo *op = &language->ops[draft->op];
    unsigned unseen = op->required_keys | op->optional_keys;
    while (parser->token.kind == TOKEN_ATTRIBUTE) {
        Key key;
        if (!parser_at_key(parser, &key) || !(unseen & KEY_BIT(key))) {
            parser_reject(parser, parser->token.place,
                          "the key of %s is repeated, or unknown to %s",
                          slice_quote(parser->graph->arena, parser->token.text), op->name);
            return false;
        }
        unseen &= ~KEY_BIT(key);
        if (!parse_attribute_value(parser, key, &draft->attributes[key])) {
            return false;
        }
    }
    for (Key key = 0; key < KEY_LIMIT; key++) {
        if (unseen & op->required_keys & KEY_BIT(key)) {
            parser_reject(parser, place, "%s needs %s=", op->name, language->keys[key].name);
            return false;
        }
    }
    return true;
}

// Exercise 1.4: read OP atom* ATTRIBUTE*.
const Node *parse_operation(Parser *parser) {
    Place place = parser->token.place;
    Node draft = {0};
    if (!parser_at_op(parser, &draft.op)) {
        return parser_expected(parser, "one of this week's ops");
    }
    parser_advance(parser);
    if (!parse_sources(parser, &draft) || !parse_attributes(parser, &draft, place)) {
        return NULL;
    }
    return parser_make(parser, &draft, place);
}

// Exercise 1.4: read DEF (operation | atom).
const Node *parse_binding(Parser *parser) {
    Token name = parser->token;
    if (name.kind != TOKEN_DEF) {
        return parser_expected(parser, "a binding such as '%name = ...'");
    }
    if (parser_lookup(parser, name.text)) {
        return parser_reject(parser, name.place, "%s is already defined",
                             slice_quote(parser->graph->arena, name.text));
    }
    parser_advance(parser);
    Op op;
    const Node *value = parser_at_op(parser, &op) ? parse_operation(parser) : parse_atom(parser);
    parser_bind(parser, name.text, value);
    return value;
}
