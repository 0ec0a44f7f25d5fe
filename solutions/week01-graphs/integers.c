// Reading integers, and computing with them as UIR does. The contracts are in integers.h.
#include "integers.h"

// 16, which no base accepts, for a byte that is not a digit.
static int digit_value(char byte) {
    if (byte >= '0' && byte <= '9') {
        return byte - '0';
    }
    if (byte >= 'a' && byte <= 'f') {
        return byte - 'a' + 10;
    }
    return byte >= 'A' && byte <= 'F' ? byte - 'A' + 10 : 16;
}

// Exercise 1.2: read an integer literal.
LiteralStatus integer_parse(Slice word, int32_t *value) {
    bool is_negative = word.length > 0 && word.start[0] == '-';
    bool is_hex = word.length > 1 && word.start[0] == '0' && word.start[1] == 'x';
    size_t first = is_hex ? 2 : is_negative;
    int base = is_hex ? 16 : 10;
    int64_t limit = is_negative ? -(int64_t)INT32_MIN : INT32_MAX;
    int64_t magnitude = 0;
    for (size_t i = first; i < word.length; i++) {
        int digit = digit_value(word.start[i]);
        if (digit >= base) {
            return LITERAL_MALFORMED;
        }
        // Once past the limit it stops growing, so no number of digits can overflow it.
        magnitude = magnitude > limit ? magnitude : magnitude * base + digit;
    }
    if (first == word.length || magnitude > limit) {
        return first == word.length ? LITERAL_MALFORMED : LITERAL_TOO_LARGE;
    }
    *value = (int32_t)(is_negative ? -magnitude : magnitude);
    return LITERAL_OK;
}

// Exercise 1.6: keep the low 32 bits.
int32_t integer_wrap(int64_t value) {
    int64_t low_bits = (uint32_t)value;
    return (int32_t)(low_bits > INT32_MAX ? low_bits - ((int64_t)1 << 32) : low_bits);
}

// Exercise 1.6: divide, rounding down.
int64_t integer_floor_divide(int64_t x, int64_t y) {
    if (y == 0) {
        return -1;
    }
    // C rounds towards zero, which is one too high for an inexact negative quotient.
    return x / y - (x % y != 0 && (x < 0) != (y < 0));
}

// Exercise 1.6: the remainder of that division.
int64_t integer_floor_modulo(int64_t x, int64_t y) {
    return x - integer_floor_divide(x, y) * y;
}

static int64_t apply_exactly(Op op, const int32_t *values) {
    int64_t x = values[0];
    switch (op) {
    case OP_ADD:
        return x + values[1];
    case OP_MUL:
        return x * values[1];
    case OP_MAX:
        return x > values[1] ? x : values[1];
    case OP_DIV:
        return integer_floor_divide(x, values[1]);
    case OP_MOD:
        return integer_floor_modulo(x, values[1]);
    case OP_XOR:
        return x ^ values[1];
    case OP_SHL: // a product, because shifting a negative number is undefined
        return x * ((int64_t)1 << integer_floor_modulo(values[1], 32));
    case OP_CMPLT:
        return x < values[1];
    case OP_WHERE:
        return x ? values[1] : values[2];
    default: // OP_CAST
        return x;
    }
}

// Exercise 1.6: the value of an ALU op.
int32_t integer_apply(Op op, Dtype dtype, const int32_t *values) {
    int64_t exact = apply_exactly(op, values);
    return dtype == DTYPE_BOOL ? exact != 0 : integer_wrap(exact);
}
