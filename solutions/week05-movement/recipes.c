// Kernels made of movement ops. The contracts are in recipes.h.
#include "recipes.h"

// Exercise 5.12: a matrix product.
const char *recipe_matmul(Arena *arena, const char *a, const char *b, int m, int k, int n) {
    (void)k;
    const char *left = text_format(arena, "(permute (expand %s %d) [1 2 0])", a, n); // [m, k, n]
    return text_format(arena, "(reduce (mul %s (expand %s %d)) op=add outer=1 pop=1)", left, b, m);
}

// Exercise 5.12: sliding windows.
const char *recipe_windows(Arena *arena, const char *x, int length, int width, int size) {
    // Lay copies of x end to end, and cut them into rows one longer than x. Row r then starts at r.
    const char *copies = text_format(arena, "(reshape (expand %s %d) [%d %d])", x, size + 1,
                                     (size + 1) * length, width);
    const char *rows = text_format(arena, "(reshape (shrink %s [0 0] [%d %d]) [%d %d %d])", copies,
                                   size * (length + 1), width, size, length + 1, width);
    return text_format(arena, "(permute (shrink %s [0 0 0] [%d %d %d]) [1 0 2])", rows, size,
                       length - size + 1, width);
}

// Exercise 5.12: a convolution.
const char *recipe_convolution(Arena *arena, const char *image, const char *filter, int height,
                               int width, int size) {
    int rows = height - size + 1, columns = width - size + 1;
    const char *strips =
        text_format(arena, "(reshape (permute %s [2 0 1]) [%d %d])", // [width, y * r]
                    recipe_windows(arena, image, height, width, size), width, rows * size);
    const char *tiles = text_format(
        arena, "(permute (reshape %s [%d %d %d %d]) [2 0 3 1])", // [y, x, r, s]
        recipe_windows(arena, strips, width, rows * size, size), columns, size, rows, size);
    return text_format(arena, "(reduce (mul %s (expand %s [%d %d])) op=add outer=2 pop=2)", tiles,
                       filter, rows, columns);
}

// Exercise 5.12: pooling.
const char *recipe_max_pool(Arena *arena, const char *image, int height, int width, int size) {
    return text_format(
        arena, "(reduce (permute (reshape %s [%d %d %d %d]) [0 2 1 3]) op=max outer=2 pop=2)",
        image, height / size, size, width / size, size);
}
