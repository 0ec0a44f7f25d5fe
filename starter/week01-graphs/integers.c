// Reading integers, and computing with them as UIR does. The contracts are in integers.h.
#include "integers.h"

// Exercise 1.2: read an integer literal.
LiteralStatus integer_parse(Slice word, int32_t *value) {
    (void)word, (void)value;
    TODO("1.2");
}

// Exercise 1.6: keep the low 32 bits.
int32_t integer_wrap(int64_t value) {
    (void)value;
    TODO("1.6");
}

// Exercise 1.6: divide, rounding down.
int64_t integer_floor_divide(int64_t x, int64_t y) {
    (void)x, (void)y;
    TODO("1.6");
}

// Exercise 1.6: the remainder of that division.
int64_t integer_floor_modulo(int64_t x, int64_t y) {
    (void)x, (void)y;
    TODO("1.6");
}

// Exercise 1.6: the value of an ALU op.
int32_t integer_apply(Op op, Dtype dtype, const int32_t *values) {
    (void)op, (void)dtype, (void)values;
    TODO("1.6");
}
