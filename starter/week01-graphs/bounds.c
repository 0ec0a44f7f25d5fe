// The bounds of the ALU ops. The contracts are in bounds.h, and the rules in the language
// reference.
#include "bounds.h"

#include "integers.h"

// Exercise 1.7: make an exact interval fit its dtype.
Interval bounds_fit(Dtype dtype, Interval exact) {
    (void)dtype, (void)exact;
    TODO("1.7");
}

// Exercise 1.7: the bounds of a sum.
Interval bounds_add(const Node *node) {
    (void)node;
    TODO("1.7");
}

// Exercise 1.7: the bounds of a product.
Interval bounds_mul(const Node *node) {
    (void)node;
    TODO("1.7");
}

// Exercise 1.7: the bounds of the larger of two values.
Interval bounds_max(const Node *node) {
    (void)node;
    TODO("1.7");
}

// Exercise 1.7: the bounds of a comparison.
Interval bounds_cmplt(const Node *node) {
    (void)node;
    TODO("1.7");
}

// Exercise 1.7: the bounds of a choice.
Interval bounds_where(const Node *node) {
    (void)node;
    TODO("1.7");
}

// Exercise 1.8: the bounds of a quotient.
Interval bounds_div(const Node *node) {
    (void)node;
    TODO("1.8");
}

// Exercise 1.8: the bounds of a remainder.
Interval bounds_mod(const Node *node) {
    (void)node;
    TODO("1.8");
}

// Exercise 1.8: the bounds of an exclusive or.
Interval bounds_xor(const Node *node) {
    (void)node;
    TODO("1.8");
}

// Exercise 1.8: the bounds of a shift.
Interval bounds_shl(const Node *node) {
    (void)node;
    TODO("1.8");
}
