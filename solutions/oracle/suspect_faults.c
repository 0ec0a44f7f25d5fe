// The faults that `uirlab explain` knows, each as a change to what the interpreter does.
#include "suspect.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "binary32.h"
#include "week02.h"

// An expression is followed only this far, since shared operands make the work double each time.
enum { MOST_DEPTH = 8, NUMBER_BYTES = 64 };

static float value_of(const Cell *cell) {
    return binary32_value(cell->elements[0]);
}

static float operand(const Cell *cell, int position) {
    return value_of(cell->inputs[position]);
}

static bool is_float(const Cell *cell, Op op) {
    return cell->node->op == op && cell->inputs[0]->node->type.dtype == DTYPE_F32;
}

static bool is_arithmetic(const Cell *cell) {
    return is_float(cell, OP_ADD) || is_float(cell, OP_MUL) || is_float(cell, OP_RECIP);
}

static bool is_arithmetic_or_comparison(const Cell *cell) {
    return is_arithmetic(cell) || is_float(cell, OP_CMPLT);
}

static double reread(const char *format, float number) {
    char text[NUMBER_BYTES];
    snprintf(text, sizeof text, format, (double)number);
    return strtod(text, NULL);
}

// The cell's value if the `depth` levels of arithmetic that end in it are done in double, and
// literals are printed with `format` and read as doubles.
static double widen(const Cell *cell, int depth, const char *format) {
    if (node_is_literal(cell->node)) {
        return reread(format, value_of(cell));
    }
    if (depth == 0 || !is_arithmetic_or_comparison(cell)) {
        return value_of(cell);
    }
    double x = widen(cell->inputs[0], depth - 1, format);
    if (cell->node->op == OP_RECIP) {
        return 1 / x;
    }
    double y = widen(cell->inputs[1], depth - 1, format);
    return cell->node->op == OP_ADD ? x + y : cell->node->op == OP_MUL ? x * y : x < y;
}

static int32_t narrow(const Cell *cell, double value) {
    return cell->node->op == OP_CMPLT ? value != 0 : binary32_bits((float)value);
}

static int32_t all_in_double(const Cell *cell, const int32_t *x) {
    (void)x;
    return narrow(cell, widen(cell, MOST_DEPTH, "%a"));
}

static int32_t with_double_literal(const Cell *cell, const int32_t *x) {
    (void)x;
    return narrow(cell, widen(cell, 1, "%.9g"));
}

static int32_t all_with_double_literals(const Cell *cell, const int32_t *x) {
    (void)x;
    return narrow(cell, widen(cell, MOST_DEPTH, "%.9g"));
}

static bool adds_left_product(const Cell *cell) {
    return is_float(cell, OP_ADD) && is_float(cell->inputs[0], OP_MUL);
}

static bool adds_right_product(const Cell *cell) {
    return is_float(cell, OP_ADD) && is_float(cell->inputs[1], OP_MUL);
}

static bool adds_product(const Cell *cell) {
    return adds_left_product(cell) || adds_right_product(cell);
}

static int32_t fuse(const Cell *cell, int side) {
    const Cell *product = cell->inputs[side];
    return binary32_bits(fmaf(operand(product, 0), operand(product, 1), operand(cell, 1 - side)));
}

static int32_t fuse_left_first(const Cell *cell, const int32_t *x) {
    (void)x;
    return fuse(cell, adds_left_product(cell) ? 0 : 1);
}

static int32_t fuse_right(const Cell *cell, const int32_t *x) {
    (void)x;
    return fuse(cell, 1);
}

static bool repeats_op(const Cell *cell, int side) {
    return (is_float(cell, OP_ADD) || is_float(cell, OP_MUL)) &&
           cell->inputs[side]->node->op == cell->node->op;
}

static bool is_left_nested(const Cell *cell) {
    return repeats_op(cell, 0);
}

static bool is_left_nested_sum(const Cell *cell) {
    return repeats_op(cell, 0) && cell->node->op == OP_ADD;
}

static bool is_right_nested(const Cell *cell) {
    return repeats_op(cell, 1);
}

// Joins the inner op's second operand with the outer one's other operand first, or the mirror
// image.
static int32_t regroup(const Cell *cell, int side) {
    const Cell *inner = cell->inputs[side];
    float far = operand(inner, side);
    float middle = operand(inner, 1 - side);
    float near = operand(cell, 1 - side);
    return binary32_bits(cell->node->op == OP_ADD ? far + (middle + near) : far * (middle * near));
}

static int32_t regroup_rightwards(const Cell *cell, const int32_t *x) {
    (void)x;
    return regroup(cell, 0);
}

static int32_t regroup_leftwards(const Cell *cell, const int32_t *x) {
    (void)x;
    return regroup(cell, 1);
}

static bool is_zero_literal(const Cell *cell) {
    return node_is_literal(cell->node) && node_value(cell->node) == 0;
}

static bool has_zero(const Cell *cell, Op op) {
    return is_float(cell, op) &&
           (is_zero_literal(cell->inputs[0]) || is_zero_literal(cell->inputs[1]));
}

static bool adds_zero(const Cell *cell) {
    return has_zero(cell, OP_ADD);
}

static bool multiplies_by_zero(const Cell *cell) {
    return has_zero(cell, OP_MUL);
}

static int32_t skip_zero(const Cell *cell, const int32_t *x) {
    return cell->node->op == OP_MUL ? 0 : is_zero_literal(cell->inputs[1]) ? x[0] : x[1];
}

static float drop_sign_of_zero(float number) {
    return number == 0 ? 0.0f : number;
}

static float flush(float number) {
    return fpclassify(number) == FP_SUBNORMAL ? copysignf(0, number) : number;
}

static int32_t flush_arithmetic(const Cell *cell, const int32_t *x) {
    float a = flush(binary32_value(x[0]));
    if (cell->node->op == OP_RECIP) {
        return binary32_bits(flush(1 / a));
    }
    float b = flush(binary32_value(x[1]));
    return binary32_bits(flush(cell->node->op == OP_ADD ? a + b : a * b));
}

static float print_with_g(float number) {
    return (float)reread("%g", number);
}

static float print_with_f(float number) {
    return (float)reread("%f", number);
}

static bool is_division(const Cell *cell) {
    return cell->node->op == OP_DIV;
}

static bool is_remainder(const Cell *cell) {
    return cell->node->op == OP_MOD;
}

// Divisors of 0 and -1, on which C may trap, give what they should.
static int32_t divide_as_c(const Cell *cell, const int32_t *x) {
    if (x[1] == 0 || x[1] == -1) {
        return week01_meanings[cell->node->op].element(cell, x);
    }
    return is_division(cell) ? x[0] / x[1] : x[0] % x[1];
}

static int64_t a_byte_for_each(int64_t count) {
    return count;
}

static int64_t all_but_last(int64_t count) {
    return 4 * (count - 1);
}

static int64_t whole_fours(int64_t count) {
    return 4 * (count - count % 4);
}

static int64_t whole_eights(int64_t count) {
    return 4 * (count - count % 8);
}

#define ROW(text)                                                                                  \
    { .row = (text) }
#define COPY                                                                                       \
    { "@f", "store %out %f" }
#define LOOP                                                                                       \
    { "@f", "end (store (index %out %i) (index %f %i)) %i" }

const Suspect suspects[] = {
    {"double_precision",
     "keeps intermediate results as doubles",
     {ROW("mul (add @f @f) @f")},
     .applies = is_arithmetic_or_comparison,
     .element = all_in_double},
    {"double_literal",
     "writes literals as nine-digit doubles",
     {ROW("add @f $f")},
     .applies = is_arithmetic_or_comparison,
     .element = with_double_literal},
    {"double_literal",
     "writes literals as nine-digit doubles, in nested expressions",
     {ROW("mul (add @f $f) $f")},
     .applies = is_arithmetic_or_comparison,
     .element = all_with_double_literals},

    {"fused_multiply_add",
     "rounds a * b + c only once",
     {ROW("add (mul @f @f) @f")},
     .applies = adds_product,
     .element = fuse_left_first},
    {"fused_multiply_add",
     "rounds c + a * b only once",
     {ROW("add @f (mul @f @f)")},
     .applies = adds_right_product,
     .element = fuse_right},

    {"regrouped_sum",
     "computes (a + b) + c as a + (b + c)",
     {ROW("add (add @f @f) @f"), ROW("add (add @f $f) $f")},
     .applies = is_left_nested_sum,
     .element = regroup_rightwards},
    {"regrouped_sum",
     "computes (a * b) * c as a * (b * c)",
     {ROW("mul (mul @f @f) @f"), ROW("mul (mul @f $f) $f")},
     .applies = is_left_nested,
     .element = regroup_rightwards},
    {"regrouped_sum",
     "drops the brackets of a + (b + c) or a * (b * c)",
     {ROW("add @f (add @f @f)"), ROW("mul @f (mul @f @f)")},
     .applies = is_right_nested,
     .element = regroup_leftwards},

    {"digits_lost",
     "prints literals with %g",
     {ROW("mul @1 $f")},
     .spoil = print_with_g,
     .places = IN_LITERALS},
    {"digits_lost",
     "prints literals and data with %g",
     {ROW("mul @f $f")},
     .spoil = print_with_g,
     .places = IN_LITERALS | IN_DATA},
    {"digits_lost", "prints data with %g", {ROW("@f")}, .spoil = print_with_g, .places = IN_DATA},
    {"digits_lost",
     "prints results with %g",
     {ROW("mul @f @f")},
     .spoil = print_with_g,
     .places = IN_OUTPUT},
    {"digits_lost",
     "prints literals with %f",
     {ROW("mul @1 $f")},
     .spoil = print_with_f,
     .places = IN_LITERALS},
    {"digits_lost",
     "prints literals and data with %f",
     {ROW("mul @f $f")},
     .spoil = print_with_f,
     .places = IN_LITERALS | IN_DATA},

    {"lost_sign_of_zero",
     "takes x + 0.0 to be x",
     {ROW("add (mul @f @0) 0.0")},
     .applies = adds_zero,
     .element = skip_zero},
    {"lost_sign_of_zero",
     "takes x * 0.0 to be 0.0",
     {ROW("mul @f 0.0")},
     .applies = multiplies_by_zero,
     .element = skip_zero},
    {"lost_sign_of_zero",
     "writes the literal -0.0 as 0.0",
     {ROW("mul @f -0.0")},
     .spoil = drop_sign_of_zero,
     .places = IN_LITERALS},
    {"lost_sign_of_zero",
     "writes -0.0 in data as 0.0",
     {ROW("mul @f @z")},
     .spoil = drop_sign_of_zero,
     .places = IN_DATA},

    {"flushed_subnormal",
     "writes subnormal literals as zero",
     {ROW("where (cmplt @f 9.0) $s 1.0")},
     .spoil = flush,
     .places = IN_LITERALS},
    {"flushed_subnormal",
     "writes subnormal data as zero",
     {ROW("@s")},
     .spoil = flush,
     .places = IN_DATA},
    {"flushed_subnormal",
     "does arithmetic with subnormals taken as zero",
     {ROW("mul (mul @f 1e-20) 1e-20")},
     .applies = is_arithmetic,
     .element = flush_arithmetic},

    {"truncating_division",
     "computes div as C's /",
     {ROW("div @n @p"), ROW("div $n $p"), ROW("div $p $n")},
     .applies = is_division,
     .element = divide_as_c,
     .breaks_bounds = true},
    {"truncating_division",
     "computes mod as C's %",
     {ROW("mod @n @p"), ROW("mod $n $p"), ROW("mod $p $n")},
     .applies = is_remainder,
     .element = divide_as_c,
     .breaks_bounds = true},

    {"unwritten_tail",
     "copies as many bytes as there are elements",
     {COPY},
     .written_bytes = a_byte_for_each},
    {"unwritten_tail", "stops one element early", {COPY, LOOP}, .written_bytes = all_but_last},
    {"unwritten_tail",
     "writes only whole groups of four",
     {COPY, LOOP},
     .written_bytes = whole_fours},
    {"unwritten_tail",
     "writes only whole groups of eight",
     {COPY, LOOP},
     .written_bytes = whole_eights},
    {0},
};
