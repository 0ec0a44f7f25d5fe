// Index arithmetic is mostly sums of multiples: 12*i + 4*j + k + 1. Seen in that form, most of the
// div and mod that a reshape makes can be worked out while compiling.
#ifndef LINEAR_H
#define LINEAR_H

#include "rewrite.h"

enum { TERM_LIMIT = 32 };

typedef struct {
    const Node *node; // an i32 that is not a literal
    int64_t factor;   // it fits an i32
} Term;

// The constant plus each factor times its node, in unbounded integers. No node appears twice, and
// no factor is 0. Zeroed, it is 0.
typedef struct {
    int count;
    Term terms[TERM_LIMIT];
    int64_t constant; // it fits an i32
} Linear;

// Adds `factor * node` as one term, or to the constant if `node` is a literal. Returns false if
// there is no room or a number would not fit, and `sum` is then of no use.
bool linear_add_term(Linear *sum, const Node *node, int64_t factor);

// The expression for `sum`, which may wrap.
const Node *linear_build(Graph *graph, const Linear *sum);

// Whether `node` is an add, or a mul by a literal on the right, whose bounds show that it never
// wraps. Only then is its value that of its parts in unbounded integers.
bool linear_is_exact(const Node *node);

// Adds `factor * node` to `sum`, taking apart whatever linear_is_exact allows. Each node that it
// takes apart costs 1 of *effort, and when that runs out it returns false, as linear_add_term does.
// So it does as soon as `factor` does not fit an i32.
bool linear_collect(Linear *sum, const Node *node, int64_t factor, int *effort);

// The least and the most that `sum` can be, from its terms' bounds. If some term can be far outside
// i32, exact sums could overflow, so any interval that reaches outside i32 at both ends will do.
Interval linear_bounds(const Linear *sum);

// Splits `sum` into divisor * quotient + rest. Each factor is divided as C divides, so that a small
// negative one stays in `rest`. The constant is divided rounding down. `divisor` is positive.
void linear_split(const Linear *sum, int64_t divisor, Linear *quotient, Linear *rest);

// Something simpler than `sum div divisor` or `sum mod divisor`, as `op` says, or NULL. With `sum`
// split as above, it is NULL if `rest` may leave i32, and else the first of these that applies:
// - `rest` has one floor quotient k over all its bounds: quotient + k, or rest - k * divisor.
// - For some g > 1 that divides `divisor`, `rest` splits by g into high and a low in [0, g):
//   quotient + high div (divisor / g), or (high mod (divisor / g)) * g + low. It tries for g the
//   greatest common divisor of `divisor` and each factor in turn.
// - `quotient` has a term: quotient + rest div divisor, or rest mod divisor.
const Node *linear_divide(Graph *graph, Op op, const Linear *sum, int32_t divisor);

// If `sum` has both c * (y mod n) and c * n * (y div n), for a positive literal n, returns its
// expression with c * y in their place. Otherwise NULL, as also if linear_add_term refuses c * y.
const Node *linear_recombine(Graph *graph, const Linear *sum);

// `y div n`, in the form that the rules leave it in: (x div a) div n is x div (a * n).
const Node *linear_quotient(Graph *graph, const Node *y, int32_t n);

extern const RuleSet linear_rules;

#endif
