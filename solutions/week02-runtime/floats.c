// f32: its bits, its literals, and what the ops do to it. The contracts are in floats.h.
#include "floats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "types.h"
#include "week02.h"

// Exercise 2.1: a float's bits.
int32_t float_to_bits(float value) {
    // Reading a float through an int32_t pointer is undefined. Copying its bytes is not.
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Exercise 2.1: the float that has these bits.
float float_from_bits(int32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Steps over the bytes at the front of `rest` that are in `set`, up to `most` of them.
static bool take(Slice *rest, const char *set, size_t most) {
    size_t count = 0;
    while (count < most && count < rest->length && rest->start[count] &&
           strchr(set, rest->start[count])) {
        count++;
    }
    *rest = (Slice){rest->start + count, rest->length - count};
    return count > 0;
}

static bool take_digits(Slice *rest) {
    return take(rest, "0123456789", SIZE_MAX);
}

static bool is_decimal_float(Slice rest) {
    take(&rest, "-", 1);
    if (!take_digits(&rest) || rest.length == 0 || (take(&rest, ".", 1) && !take_digits(&rest))) {
        return false;
    }
    if (take(&rest, "eE", 1)) {
        take(&rest, "+-", 1);
        return take_digits(&rest) && rest.length == 0;
    }
    return rest.length == 0;
}

// Exercise 2.1: read a float literal.
LiteralStatus float_parse(Slice word, int32_t *bits) {
    if (slice_equals(word, "nan")) {
        *bits = FLOAT_NAN_BITS;
        return LITERAL_OK;
    }
    bool is_infinity = slice_equals(word, "inf") || slice_equals(word, "-inf");
    if (!is_infinity && !is_decimal_float(word)) {
        return LITERAL_MALFORMED;
    }
    // strtod and then a cast would round twice.
    float value = strtof(word.start, NULL);
    *bits = float_to_bits(value);
    return isinf(value) && !is_infinity ? LITERAL_TOO_LARGE : LITERAL_OK;
}

// Exercise 2.2: the larger of two floats.
float float_max(float x, float y) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    return x > y || (x == y && signbit(y)) ? x : y;
}

// Exercise 2.2: a float as an integer.
int32_t float_to_int(float x) {
    // C's cast is undefined outside the range of the integer.
    if (isnan(x)) {
        return 0;
    }
    return x >= 0x1p31f ? INT32_MAX : x <= -0x1p31f ? INT32_MIN : (int32_t)x;
}

// Exercise 2.2: the type of an ALU op that involves f32.
const Verdict *float_infer(Graph *graph, const Node *node, Type *type) {
    const Node *first = node->sources[0], *last = node->sources[node->source_count - 1];
    *type = type_scalar(node->op == OP_CMPLT ? DTYPE_BOOL : DTYPE_F32);
    switch (node->op) {
    case OP_CAST:
        type->dtype = (Dtype)node->attributes[KEY_DTYPE];
        return NULL;
    case OP_RECIP:
        return types_require(graph, node, node->sources[0], DTYPE_F32, "its source");
    case OP_DIV:
    case OP_MOD:
    case OP_XOR:
    case OP_SHL:
        return REJECT(graph, node, "%s does not take f32", graph_op_name(graph, node));
    case OP_WHERE: {
        const Verdict *verdict = types_require(graph, node, first, DTYPE_BOOL, "its condition");
        return verdict ? verdict : types_require_match(graph, node, node->sources[1], last);
    }
    default:
        return types_require_match(graph, node, first, last);
    }
}

static float as_float(const Node *literal) {
    int32_t value = node_value(literal);
    return literal->type.dtype == DTYPE_F32 ? float_from_bits(value) : (float)value;
}

// Exercise 2.2: the value of an ALU op that involves f32.
int32_t float_apply(const Node *node) {
    float x = as_float(node->sources[0]);
    float y = as_float(node->sources[node->source_count - 1]);
    switch (node->op) {
    case OP_ADD:
        return float_to_bits(x + y);
    case OP_MUL:
        return float_to_bits(x * y);
    case OP_MAX:
        return float_to_bits(float_max(x, y));
    case OP_RECIP:
        return float_to_bits(1.0f / x);
    case OP_CMPLT:
        return x < y;
    default: // OP_CAST
        if (node->type.dtype == DTYPE_BOOL) {
            return x != 0.0f;
        }
        return node->type.dtype == DTYPE_I32 ? float_to_int(x) : float_to_bits(x);
    }
}
