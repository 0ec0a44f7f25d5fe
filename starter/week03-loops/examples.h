// Kernels written by hand, as UIR text with no assert. `compile example` prints them, so that
// they can be rendered, timed and compared. All buffers are f32, and all sizes at least 1.
#ifndef EXAMPLES_H
#define EXAMPLES_H

#include "language.h"

// c[m, n] = a[m, k] times b[k, n], with a, b and c in slots 0, 1 and 2, whatever c held before.
// Each element starts from 0.0, and adds its products in order of k. `order` is a permutation of
// "ijk" that lists the loops from the outermost in: i runs over m, j over n, and k over k. The
// root is an effect.
void example_matmul(Text *out, int m, int k, int n, const char *order);

// The same product, with the same bits, a `tile` by `tile` square of c at a time. `tile` divides m
// and n. The square's sums are kept in an alloc while k runs, and each element of c is stored once.
void example_tiled_matmul(Text *out, int m, int k, int n, int tile);

typedef struct {
    int height, width; // of the image
    int size;          // of the square filter; at most the height and the width
} Convolution;

// out[y, x] = the sum of image[y + r, x + s] * filter[r, s], from 0.0 and in row-major order of
// the filter. The image is in slot 0, the filter in slot 1, and out, whose shape is
// [height - size + 1, width - size + 1], in slot 2. The sum is kept in an alloc, so that each
// element of out is stored once. The root is an effect.
void example_convolution(Text *out, Convolution shape);

// Adds the `example` command.
void examples_add_command(Language *language);

#endif
