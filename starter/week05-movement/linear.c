// The algebra of sums of multiples. The contracts and some tools are in linear.h.
#include "linear.h"

#include <stdlib.h>

#include "bounds.h"
#include "integers.h"

// Exercise 5.7: see an expression as a sum of multiples.
bool linear_collect(Linear *sum, const Node *node, int64_t factor, int *effort) {
    (void)sum, (void)node, (void)factor, (void)effort;
    TODO("5.7");
}

// Exercise 5.7: the bounds of such a sum.
Interval linear_bounds(const Linear *sum) {
    (void)sum;
    TODO("5.7");
}

// Exercise 5.8: take the multiples of a divisor out.
void linear_split(const Linear *sum, int64_t divisor, Linear *quotient, Linear *rest) {
    (void)sum, (void)divisor, (void)quotient, (void)rest;
    TODO("5.8");
}

// Exercise 5.8: simplify a div or mod of a sum.
const Node *linear_divide(Graph *graph, Op op, const Linear *sum, int32_t divisor) {
    (void)graph, (void)op, (void)sum, (void)divisor;
    TODO("5.8");
}

// Exercise 5.9: put a quotient and its remainder back together.
const Node *linear_recombine(Graph *graph, const Linear *sum) {
    (void)graph, (void)sum;
    TODO("5.9");
}
