// The bounds of the ALU ops. The contracts are in bounds.h, and the rules in the language
// reference.
#include "bounds.h"

#include "integers.h"

// Exercise 1.7: make an exact interval fit its dtype.
Interval bounds_fit(Dtype dtype, Interval exact) {
    Interval fitted = interval_contains(INTERVAL_FULL, exact) ? exact : INTERVAL_FULL;
    if (dtype != DTYPE_BOOL) {
        return fitted;
    }
    bool may_be_zero = fitted.low <= 0 && fitted.high >= 0;
    return (Interval){!may_be_zero, fitted.low != 0 || fitted.high != 0};
}

// Exercise 1.7: the bounds of a sum.
Interval bounds_add(const Node *node) {
    Interval x = node->sources[0]->bounds, y = node->sources[1]->bounds;
    return (Interval){x.low + y.low, x.high + y.high};
}

static Interval scale(Interval x, int64_t factor) {
    return bounds_between(x.low * factor, x.high * factor);
}

// Exercise 1.7: the bounds of a product.
Interval bounds_mul(const Node *node) {
    Interval x = node->sources[0]->bounds, y = node->sources[1]->bounds;
    return interval_hull(scale(x, y.low), scale(x, y.high));
}

// Exercise 1.7: the bounds of the larger of two values.
Interval bounds_max(const Node *node) {
    Interval x = node->sources[0]->bounds, y = node->sources[1]->bounds;
    return (Interval){x.low > y.low ? x.low : y.low, x.high > y.high ? x.high : y.high};
}

// Exercise 1.7: the bounds of a comparison.
Interval bounds_cmplt(const Node *node) {
    Interval x = node->sources[0]->bounds, y = node->sources[1]->bounds;
    return (Interval){x.high < y.low, x.low < y.high};
}

// Exercise 1.7: the bounds of a choice.
Interval bounds_where(const Node *node) {
    Interval condition = node->sources[0]->bounds;
    Interval x = node->sources[1]->bounds, y = node->sources[2]->bounds;
    if (interval_is_fixed(condition)) {
        return condition.low ? x : y;
    }
    return interval_hull(x, y);
}

// Exercise 1.8: the bounds of a quotient.
Interval bounds_div(const Node *node) {
    Interval x = node->sources[0]->bounds, y = node->sources[1]->bounds;
    if (!interval_is_fixed(y)) {
        return INTERVAL_FULL;
    }
    return bounds_between(integer_floor_divide(x.low, y.low), integer_floor_divide(x.high, y.low));
}

// Exercise 1.8: the bounds of a remainder.
Interval bounds_mod(const Node *node) {
    Interval x = node->sources[0]->bounds, y = node->sources[1]->bounds;
    if (!interval_is_fixed(y)) {
        return INTERVAL_FULL;
    }
    // This covers y = 0 too: every quotient is then -1, and every remainder is x.
    if (integer_floor_divide(x.low, y.low) == integer_floor_divide(x.high, y.low)) {
        return bounds_between(integer_floor_modulo(x.low, y.low),
                              integer_floor_modulo(x.high, y.low));
    }
    return y.low > 0 ? (Interval){0, y.low - 1} : (Interval){y.low + 1, 0};
}

// Exercise 1.8: the bounds of an exclusive or.
Interval bounds_xor(const Node *node) {
    Interval x = node->sources[0]->bounds, y = node->sources[1]->bounds;
    bool is_known = interval_is_fixed(x) && interval_is_fixed(y);
    return is_known ? (Interval){x.low ^ y.low, x.low ^ y.low} : INTERVAL_FULL;
}

static Interval shift(Interval x, int64_t count) {
    return scale(x, (int64_t)1 << integer_floor_modulo(count, 32));
}

// Exercise 1.8: the bounds of a shift.
Interval bounds_shl(const Node *node) {
    Interval x = node->sources[0]->bounds, y = node->sources[1]->bounds;
    Interval hull = shift(x, y.low);
    // Any 32 counts in a row give every shift that there is.
    for (int64_t count = y.low + 1; count <= y.high && count < y.low + 32; count++) {
        hull = interval_hull(hull, shift(x, count));
    }
    return hull;
}
