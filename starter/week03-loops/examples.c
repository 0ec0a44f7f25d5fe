// A matmul and a convolution, written by hand in UIR. The contracts are in examples.h. In a format
// string, %% stands for one %.
#include "examples.h"

// Exercise 3.11: a matrix product, in any loop order.
void example_matmul(Text *out, int m, int k, int n, const char *order) {
    (void)out, (void)m, (void)k, (void)n, (void)order;
    TODO("3.11");
}

// Exercise 3.12: a convolution, with its sum in an alloc.
void example_convolution(Text *out, Convolution shape) {
    (void)out, (void)shape;
    TODO("3.12");
}

// Exercise 3.13: a matrix product, a square at a time.
void example_tiled_matmul(Text *out, int m, int k, int n, int tile) {
    (void)out, (void)m, (void)k, (void)n, (void)tile;
    TODO("3.13");
}
