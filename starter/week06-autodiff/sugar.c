// Scopes, and what a program may leave out. The contracts are in sugar.h, and the tools in made.h.
#include "sugar.h"

#include "made.h"
#include "parser.h"
#include "shapes.h"
#include "week06.h"

// Exercise 6.1: read a scope.
const Node *sugar_parse_scope(Parser *parser) {
    (void)parser;
    TODO("6.1");
}

// Exercise 6.2: where memory is loaded.
bool sugar_needs_value(Op op, int position) {
    (void)op, (void)position;
    TODO("6.2");
}

// Exercise 6.3: the shape that two shapes broadcast to.
bool sugar_common_shape(Arena *arena, Shape a, Shape b, Shape *common) {
    (void)arena, (void)a, (void)b, (void)common;
    TODO("6.3");
}

// Exercise 6.3: broadcast a value.
const Node *sugar_broadcast(Graph *graph, const Node *x, Shape shape) {
    (void)graph, (void)x, (void)shape;
    TODO("6.3");
}

// Exercise 6.4: make an ALU op's sources agree.
const Verdict *sugar_unify(Graph *graph, const Node *node, const Node **sources) {
    (void)graph, (void)node, (void)sources;
    TODO("6.4");
}

// Exercise 6.4: make a store's value agree with its target.
const Node *sugar_fit(Graph *graph, const Node *value, Type target) {
    (void)graph, (void)value, (void)target;
    TODO("6.4");
}
