// What week 1's rules replace their matches with. The contracts are in rules.h, and the patterns
// in rules_table.c.
#include "rules.h"

#include "bounds.h"
#include "integers.h"

// Exercise 1.12: compute an ALU op on literals.
const Node *rule_fold_literals(const Match *match) {
    (void)match;
    TODO("1.12");
}

// Exercise 1.12: replace a value that its bounds decide.
const Node *rule_fold_bounds(const Match *match) {
    (void)match;
    TODO("1.12");
}

// Exercise 1.13: move a literal to the right.
const Node *rule_literal_right(const Match *match) {
    (void)match;
    TODO("1.13");
}

// Exercise 1.13: bring two literals together.
const Node *rule_merge_literals(const Match *match) {
    (void)match;
    TODO("1.13");
}

// Exercise 1.13: decide a max from bounds.
const Node *rule_max_by_bounds(const Match *match) {
    (void)match;
    TODO("1.13");
}

// Exercise 1.14: drop a mod that changes nothing.
const Node *rule_mod_in_range(const Match *match) {
    (void)match;
    TODO("1.14");
}

// Exercise 1.14: take a multiple of the divisor out of a div or mod.
const Node *rule_divide_multiple(const Match *match) {
    (void)match;
    TODO("1.14");
}

// Exercise 1.14: make two divisions one.
const Node *rule_divide_twice(const Match *match) {
    (void)match;
    TODO("1.14");
}

// Exercise 1.14: make two remainders one.
const Node *rule_modulo_twice(const Match *match) {
    (void)match;
    TODO("1.14");
}

// Rules of your own go here. No test needs any.
static const Rule own_rows[] = {
    {"(x xor y) xor y -> x", PAT(OP_XOR, PAT(OP_XOR, ANY(X), ANY(Y)), ANY(Y)), rule_keep_x},
};

const RuleSet own_rules = {own_rows, COUNT_OF(own_rows), rules_is_integer_code, rules_is_integer};
