// Kernels made of movement ops. The contracts are in recipes.h.
#include "recipes.h"

// Exercise 5.12: a matrix product.
const char *recipe_matmul(Arena *arena, const char *a, const char *b, int m, int k, int n) {
    (void)arena, (void)a, (void)b, (void)m, (void)k, (void)n;
    TODO("5.12");
}

// Exercise 5.12: sliding windows.
const char *recipe_windows(Arena *arena, const char *x, int length, int width, int size) {
    (void)arena, (void)x, (void)length, (void)width, (void)size;
    TODO("5.12");
}

// Exercise 5.12: a convolution.
const char *recipe_convolution(Arena *arena, const char *image, const char *filter, int height,
                               int width, int size) {
    (void)arena, (void)image, (void)filter, (void)height, (void)width, (void)size;
    TODO("5.12");
}

// Exercise 5.12: pooling.
const char *recipe_max_pool(Arena *arena, const char *image, int height, int width, int size) {
    (void)arena, (void)image, (void)height, (void)width, (void)size;
    TODO("5.12");
}
