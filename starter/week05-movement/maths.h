// sqrt, bitcast, exp2 and log2. The last two are defined as formulas over other ops, so a rewrite
// rule is all that they need, and every compiler and processor gets the same bits.
#ifndef MATHS_H
#define MATHS_H

#include "backend.h"

// On scalars. sqrt, exp2 and log2 take f32. A bitcast goes from i32 to f32 or from f32 to i32.
Infer maths_infer;

// A sqrt or bitcast in C, with no maths library to link. The bits of any NaN are 0x7fc00000.
RenderExpression c_sqrt, c_bitcast;

// The formulas of the language reference, on a scalar f32 expression.
const Node *maths_exp2(Graph *graph, const Node *x);
const Node *maths_log2(Graph *graph, const Node *x);

// Their coefficients, lowest power first.
enum { EXP2_TERMS = 7, LOG2_TERMS = 10 };
extern const float exp2_coefficients[EXP2_TERMS], log2_coefficients[LOG2_TERMS];

// c[0] + x * (c[1] + x * (... + x * c[count - 1])), one rounding for each add and mul.
const Node *maths_polynomial(Graph *graph, const Node *x, const float *c, int count);

// Tools for writing formulas. maths_convert makes a cast or a bitcast.
const Node *maths_float(Graph *graph, float value);
const Node *maths_convert(Graph *graph, Op op, const Node *x, Dtype dtype);

// `x < y ? then : otherwise`.
const Node *maths_if_less(Graph *graph, const Node *x, const Node *y, const Node *then,
                          const Node *otherwise);

extern const RuleSet maths_rules;

#endif
