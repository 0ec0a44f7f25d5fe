// sqrt, bitcast, exp2 and log2. The contracts and some tools are in maths.h.
#include "maths.h"

#include <math.h>

#include "types.h"
#include "week05.h"

// Exercise 5.10: the types of the four.
const Verdict *maths_infer(Graph *graph, const Node *node, Type *type) {
    *type = type_scalar(node->op == OP_BITCAST ? (Dtype)node->attributes[KEY_DTYPE] : DTYPE_F32);
    if (type->dtype == DTYPE_BOOL) {
        return REJECT(graph, node, "a bitcast goes between i32 and f32");
    }
    bool takes_bits = node->op == OP_BITCAST && type->dtype == DTYPE_F32;
    return types_require(graph, node, node->sources[0], takes_bits ? DTYPE_I32 : DTYPE_F32,
                         "its source");
}

// Exercise 5.10: a square root in C.
const char *c_sqrt(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)node;
    return text_format(renderer->arena, "__builtin_sqrtf(%s)", operands[0]);
}

static const char to_bits[] = "int32_t uir_to_bits(float x) {\n"
                              "    int32_t bits;\n"
                              "    memcpy(&bits, &x, sizeof bits);\n"
                              "    return x != x ? 0x7fc00000 : bits;\n"
                              "}\n";

static const char from_bits[] = "float uir_from_bits(int32_t bits) {\n"
                                "    float x;\n"
                                "    memcpy(&x, &bits, sizeof x);\n"
                                "    return x;\n"
                                "}\n";

// Exercise 5.10: a bitcast in C.
const char *c_bitcast(Renderer *renderer, const Node *node, const char *const *operands) {
    bool gives_bits = node->type.dtype == DTYPE_I32;
    renderer_include(renderer, "string.h");
    renderer_helper(renderer, gives_bits ? to_bits : from_bits);
    return text_format(renderer->arena, "uir_%s_bits(%s)", gives_bits ? "to" : "from", operands[0]);
}

static const Node *add(Graph *graph, const Node *x, const Node *y) {
    return graph_binary(graph, OP_ADD, x, y);
}

static const Node *multiply(Graph *graph, const Node *x, const Node *y) {
    return graph_binary(graph, OP_MUL, x, y);
}

// Exercise 5.11: Horner's rule.
const Node *maths_polynomial(Graph *graph, const Node *x, const float *c, int count) {
    const Node *sum = maths_float(graph, c[count - 1]);
    for (int power = count - 2; power >= 0; power--) {
        sum = add(graph, multiply(graph, x, sum), maths_float(graph, c[power]));
    }
    return sum;
}

static const Node *by_sign(Graph *graph, const Node *x, float if_negative, float otherwise) {
    return maths_if_less(graph, x, maths_float(graph, 0), maths_float(graph, if_negative),
                         maths_float(graph, otherwise));
}

// Exercise 5.11: two to the power x.
const Node *maths_exp2(Graph *graph, const Node *x) {
    const Node *least = maths_float(graph, -191), *most = maths_float(graph, 129);
    const Node *y = maths_if_less(graph, x, least, least, maths_if_less(graph, most, x, most, x));

    // Floats near 1.5 * 2^23 are whole numbers, so this add rounds y, and leaves it in the low bits
    // with a bias. Shifting those into the exponent makes a power of two.
    const Node *magic = by_sign(graph, x, 12583103.0f, 12583038.0f);
    const Node *shifted = add(graph, y, magic);
    const Node *minus_whole = add(graph, magic, multiply(graph, shifted, maths_float(graph, -1)));
    const Node *bits = graph_binary(
        graph, OP_SHL, maths_convert(graph, OP_BITCAST, shifted, DTYPE_I32), graph_int(graph, 23));

    const Node *fraction =
        maths_polynomial(graph, add(graph, y, minus_whole), exp2_coefficients, EXP2_TERMS);
    const Node *scaled =
        multiply(graph, fraction, maths_convert(graph, OP_BITCAST, bits, DTYPE_F32));
    return multiply(graph, scaled, by_sign(graph, x, 0x1p-64f, 2));
}

// Exercise 5.11: the logarithm to base two.
const Node *maths_log2(Graph *graph, const Node *x) {
    const Node *zero = maths_float(graph, 0), *smallest_normal = maths_float(graph, 0x1p-126f);
    const Node *y = maths_if_less(graph, x, smallest_normal,
                                  multiply(graph, x, maths_float(graph, 0x1p23f)), x);

    // 0x3f3504f3 is the square root of 1/2, so what is left after the exponent is near 1.
    const Node *bits = maths_convert(graph, OP_BITCAST, y, DTYPE_I32);
    const Node *exponent = graph_binary(
        graph, OP_DIV, add(graph, bits, graph_int(graph, -0x3f3504f3)), graph_int(graph, 1 << 23));
    const Node *near_one =
        add(graph, bits, multiply(graph, exponent, graph_int(graph, -(1 << 23))));
    const Node *f =
        add(graph, maths_convert(graph, OP_BITCAST, near_one, DTYPE_F32), maths_float(graph, -1));

    const Node *whole =
        add(graph, maths_convert(graph, OP_CAST, exponent, DTYPE_F32),
            maths_if_less(graph, x, smallest_normal, maths_float(graph, -23), zero));
    const Node *fraction = add(
        graph, f, multiply(graph, f, maths_polynomial(graph, f, log2_coefficients, LOG2_TERMS)));
    const Node *if_positive =
        maths_if_less(graph, x, maths_float(graph, INFINITY), add(graph, whole, fraction), x);
    const Node *if_zero_or_nan =
        maths_if_less(graph, x, smallest_normal, maths_float(graph, -INFINITY), x);
    return maths_if_less(graph, zero, x, if_positive,
                         maths_if_less(graph, x, zero, maths_float(graph, NAN), if_zero_or_nan));
}
