// The parser turns tokens into nodes, by recursive descent:
//
//     file      = binding+
//     binding   = DEF (operation | atom)
//     operation = OP atom* ATTRIBUTE*
//     atom      = REF | literal | "[" atom* "]" | a form that a later week adds
//
// Each parse_ function starts on the first token of its rule and stops on the token after it. On
// an error it returns NULL or false, with the parser's verdict set; its caller then does the same.
#ifndef PARSER_H
#define PARSER_H

#include "language.h"
#include "lexer.h"

// No week accepts deeper brackets, so the recursion is safe; nor more nodes.
enum { NESTING_LIMIT = 4096, NODE_LIMIT = 1 << 20 };

struct Parser {
    Graph *graph;
    Lexer lexer;
    Token token;            // the current one
    const Verdict *verdict; // the first error
    int depth;              // how many brackets are open

    Symbols names;
    NodeList bindings; // by symbol; NULL where a name is not bound

    const Node *assertion;       // the first assert written
    const Verdict *extra_assert; // a file rule, so it is kept until the budgets have been checked
};

// A parser on the first token of `source`.
Parser parser_new(Graph *graph, Slice source);

void parser_advance(Parser *parser);
bool parser_at_bracket(const Parser *parser, char bracket);

// Whether an atom could start here. Any other token ends a list of atoms.
bool parser_at_atom(const Parser *parser);

// Whether the token is the name of one of this week's ops. If so, sets *op.
bool parser_at_op(const Parser *parser, Op *op);

// Whether the token is `key=...` for one of this week's keys. If so, sets *key.
bool parser_at_key(const Parser *parser, Key *key);

// Reject the program and return NULL. The second says "expected WHAT, but found" the token.
const Node *parser_reject(Parser *parser, Place place, const char *format, ...) PRINTF_LIKE(3);
const Node *parser_expected(Parser *parser, const char *what);

// Steps over `closer`, or rejects the program because the bracket at `opened` is still open.
bool parser_close(Parser *parser, char closer, Place opened);

// The node for `draft`, which was written at `place`. NULL if there are now too many nodes.
const Node *parser_make(Parser *parser, const Node *draft, Place place);

// The node that a name (with its `%`) is bound to, or NULL.
const Node *parser_lookup(Parser *parser, Slice name);
void parser_bind(Parser *parser, Slice name, const Node *node);

// Reads a literal without making a node of it.
bool parse_literal(Parser *parser, Dtype *dtype, int32_t *value);

// Reads the attribute that parser_at_key found.
bool parse_attribute_value(Parser *parser, Key key, int32_t *value);

const Node *parse_atom(Parser *parser);

// Returns the last binding's value.
const Node *parse_file(Parser *parser);

// Reads atoms for as long as there are any, and makes them `draft`'s sources.
bool parse_sources(Parser *parser, Node *draft);

// `[a b]` is a stack, and `[]` is OP_EMPTY.
const Node *parse_list(Parser *parser);

// Reads attributes for as long as there are any, into `draft`. Its op's row says which keys it
// takes. A key that is unknown or repeated is reported where it stands, a missing one at `place`.
bool parse_attributes(Parser *parser, Node *draft, Place place);

const Node *parse_operation(Parser *parser);

// Binds the name and returns its value. A name is bound once, and not until its value is read.
const Node *parse_binding(Parser *parser);

#endif
