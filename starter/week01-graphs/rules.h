// Week 1's rewrite rules. Each function is the `replace` of one or more rows in rules_table.c,
// where its pattern gives the names X, Y, A and B their meaning. The node that matched and all
// that it captures are scalar i32 or bool values.
#ifndef RULES_H
#define RULES_H

#include "rewrite.h"

extern const RuleSet integer_rules, choice_rules;

// Tried after those two. It is in rules.c, so that you can add to it.
extern const RuleSet own_rules;

// A RuleSet's `covers` and `may_capture`, for rules on scalar integers.
bool rules_is_integer_code(const Node *node);
bool rules_is_integer(const Node *node);

// For rows whose result is simply one of the parts.
const Node *rule_keep_x(const Match *match);
const Node *rule_keep_y(const Match *match);

// An ALU op whose sources are all literals becomes a literal. Any other node gives NULL.
const Node *rule_fold_literals(const Match *match);

// A node whose bounds allow one value becomes that literal. Any other node gives NULL.
const Node *rule_fold_bounds(const Match *match);

// `a op x` becomes `x op a`, unless x is a literal too. Other rules then need look only right.
const Node *rule_literal_right(const Match *match);

// `(x op a) op b` becomes `x op (a op b)`, for add and mul.
const Node *rule_merge_literals(const Match *match);

// `max x y` becomes x or y, if the bounds show that the other is never larger.
const Node *rule_max_by_bounds(const Match *match);

// `x mod b` becomes x, if 0 <= x < b.
const Node *rule_mod_in_range(const Match *match);

// `(x * a + y) div b` becomes `x * (a div b) + y div b`, and `(x * a + y) mod b` becomes `y mod b`.
// Y is NULL where the pattern has no `+ y`. It holds if b is positive and divides a, and neither
// the product nor the sum can wrap.
const Node *rule_divide_multiple(const Match *match);

// `(x div a) div b` becomes `x div (a * b)`, if both are positive and their product fits.
const Node *rule_divide_twice(const Match *match);

// `(x mod a) mod b` becomes `x mod b`, if both are positive and b divides a.
const Node *rule_modulo_twice(const Match *match);

#endif
