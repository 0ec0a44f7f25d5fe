// The grammar's rules. The contracts, and the tools to write them with, are in parser.h.
#include "parser.h"

// Exercise 1.4: read a run of atoms.
bool parse_sources(Parser *parser, Node *draft) {
    (void)parser, (void)draft;
    TODO("1.4");
}

// Exercise 1.4: read "[" atom* "]".
const Node *parse_list(Parser *parser) {
    (void)parser;
    TODO("1.4");
}

// Exercise 1.4: read an op's attributes.
bool parse_attributes(Parser *parser, Node *draft, Place place) {
    (void)parser, (void)draft, (void)place;
    TODO("1.4");
}

// Exercise 1.4: read OP atom* ATTRIBUTE*.
const Node *parse_operation(Parser *parser) {
    (void)parser;
    TODO("1.4");
}

// Exercise 1.4: read DEF (operation | atom).
const Node *parse_binding(Parser *parser) {
    (void)parser;
    TODO("1.4");
}
