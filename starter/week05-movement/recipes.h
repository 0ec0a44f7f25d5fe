// Matmul, convolution and pooling, made of nothing but movement ops, a mul and a reduce. Each
// function takes UIR atoms as text, such as "%a", and returns an atom: "(reduce ...)".
#ifndef RECIPES_H
#define RECIPES_H

#include "language.h"

// a[m, k] times b[k, n], adding in order of k.
const char *recipe_matmul(Arena *arena, const char *a, const char *b, int m, int k, int n);

// From x[length, width] to [length - size + 1, size, width], whose element [i, r, c] is
// x[i + r, c]. `size` is at most `length`. It uses x once, and neither gather nor stack.
const char *recipe_windows(Arena *arena, const char *x, int length, int width, int size);

// The convolution of week 3's example: image[height, width] and filter[size, size].
const char *recipe_convolution(Arena *arena, const char *image, const char *filter, int height,
                               int width, int size);

// The largest of each size by size tile of image[height, width]. `size` divides both.
const char *recipe_max_pool(Arena *arena, const char *image, int height, int width, int size);

// Adds the `recipe` command, which prints one of these as a program.
void recipes_add_command(Language *language);

#endif
