// Recognising a product, and keeping its totals in registers. The contracts are in blocking.h.
#include "blocking.h"
#include "warp.h"

// Exercise 9.10: find the rows and columns of a product.
bool product_split(const Job *job, Axes a, Axes b, Split *split) {
    (void)job, (void)a, (void)b, (void)split;
    TODO("9.10");
}

// Exercise 9.11: whether an element can stay in a register.
bool product_may_keep(const Job *job, const Array *array) {
    (void)job, (void)array;
    TODO("9.11");
}

// Exercise 9.11: keep it there.
Block product_keep(const Job *job, Address element) {
    (void)job, (void)element;
    TODO("9.11");
}
