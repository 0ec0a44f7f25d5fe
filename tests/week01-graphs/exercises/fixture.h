// Graphs for tests, written as UIR text, and the checks that several exercises share.
#ifndef FIXTURE_H
#define FIXTURE_H

#include "body.h"
#include "parser.h"
#include "rewrite.h"
#include "support.h"

typedef struct {
    Arena *arena;
    Language *language;
    Graph *graph;
    Parser parser; // keeps the names from one fixture_read to the next
} Fixture;

// An empty graph in `week`'s language, which here has week 2's parentheses from the start.
Fixture *fixture_new(Arena *arena, int week);

// The same for week 1, but no node gets a type or bounds, so it needs no exercise after 1.4.
Fixture *fixture_new_untyped(Arena *arena);

// Reads some bindings, or one operation or atom, and returns the last value.
const Node *fixture_read(Fixture *fixture, const char *text);

// Binds `name` to an i32 param with these limits, in place of what it was bound to.
const Node *fixture_param(Fixture *fixture, const char *name, int64_t low, int64_t high);

// The position in `body` of the node called `name`. `source` is for the message if it has none.
int fixture_position(Fixture *fixture, const Body *body, const char *source, const char *name);

// `node` as an expression, with the names that it has been given. It may be NULL.
const char *fixture_show(const Fixture *fixture, const Node *node);

// Checks the verdict on `text`: NULL if `blamed` is, and otherwise a REJECT at that node.
void fixture_check_verdict(const char *text, const Verdict *verdict, const Node *blamed);

// Checks that the parser refuses the file `text`, with a verdict on `line`, or on any if that is 0.
void fixture_check_unreadable(Fixture *fixture, const char *text, int line);

// Checks that `node`, read from `text`, has the type that graph_type_name calls `expected`, or
// that it is rejected if that is NULL.
void fixture_check_node_type(Fixture *fixture, const char *text, const Node *node,
                             const char *expected);
void fixture_check_type(Fixture *fixture, const char *text, const char *expected);

// INTERVAL_FULL, for the rows of a table.
#define FULL                                                                                       \
    { INT32_MIN, INT32_MAX }

// Checks a rule of bounds.h on a node of `op`, `dtype` and two sources, after bounds_fit.
void fixture_check_bounds(Arena *arena, Op op, Dtype dtype, Interval x, Interval y,
                          Interval expected);
void check_interval(const char *what, Interval got, Interval expected);

// Checks what `replace` makes of `text`, which matches one of its rows in rules_table.c. A NULL
// `expected` means that it must decline.
typedef const Node *Replace(const Match *match);
void fixture_check_rule(Fixture *fixture, Replace *replace, const char *text, const char *expected);

// The same, but it makes no difference whether ops on literals, `+ 0` and `* 1` are left for other
// rules to remove, or in which order a sum or product is written.
void fixture_check_rule_loosely(Fixture *fixture, Replace *replace, const char *text,
                                const char *expected);

// Leaves this process too little stack to recurse once for each node of a deep graph.
enum { DEEP = 100000 };
void fixture_shrink_stack(void);

#endif
