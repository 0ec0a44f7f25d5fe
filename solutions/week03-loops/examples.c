// A matmul and a convolution, written by hand in UIR. The contracts are in examples.h. In a format
// string, %% stands for one %.
#include "examples.h"

static void declare_matrices(Text *out, int m, int k, int n) {
    text_print(out, "%%a = buffer [%d %d] slot=0 dtype=f32\n", m, k);
    text_print(out, "%%b = buffer [%d %d] slot=1 dtype=f32\n", k, n);
    text_print(out, "%%c = buffer [%d %d] slot=2 dtype=f32\n", m, n);
}

// Exercise 3.11: a matrix product, in any loop order.
void example_matmul(Text *out, int m, int k, int n, const char *order) {
    declare_matrices(out, m, k, n);

    // Zeroing has loops of its own, so that k is free to go outside i and j.
    text_print(out, "%%row = range %d slot=0\n", m);
    text_print(out, "%%column = range %d slot=1\n", n);
    text_print(out, "%%zeroed = end (store (index %%c %%row %%column) 0.0) %%column %%row\n");

    text_print(out, "%%i = range %d slot=2\n", m);
    text_print(out, "%%j = range %d slot=3\n", n);
    text_print(out, "%%k = range %d slot=4\n", k);
    text_print(out, "%%product = mul (load (index %%a %%i %%k)) (load (index %%b %%k %%j))\n");
    text_print(out, "%%cell = index (after %%c %%zeroed %%k) %%i %%j\n");
    text_print(out, "%%step = store %%cell (add (load %%cell) %%product)\n");
    text_print(out, "%%done = end %%step %%%c %%%c %%%c\n", order[2], order[1], order[0]);
}

// Exercise 3.12: a convolution, with its sum in an alloc.
void example_convolution(Text *out, Convolution shape) {
    int rows = shape.height - shape.size + 1, columns = shape.width - shape.size + 1;
    text_print(out, "%%image = buffer [%d %d] slot=0 dtype=f32\n", shape.height, shape.width);
    text_print(out, "%%filter = buffer [%d %d] slot=1 dtype=f32\n", shape.size, shape.size);
    text_print(out, "%%out = buffer [%d %d] slot=2 dtype=f32\n", rows, columns);
    text_print(out, "%%sum = alloc [] slot=0 dtype=f32\n");

    text_print(out, "%%y = range %d slot=0\n", rows);
    text_print(out, "%%x = range %d slot=1\n", columns);
    text_print(out, "%%r = range %d slot=2\n", shape.size);
    text_print(out, "%%s = range %d slot=3\n", shape.size);

    // The reset waits for y and x, or it would run only once.
    text_print(out, "%%reset = store (after %%sum %%y %%x) 0.0\n");
    text_print(out, "%%pixel = load (index %%image (add %%y %%r) (add %%x %%s))\n");
    text_print(out, "%%product = mul %%pixel (load (index %%filter %%r %%s))\n");
    text_print(out, "%%so_far = load (after %%sum %%reset %%r %%s)\n");
    text_print(out, "%%summed = end (store %%sum (add %%so_far %%product)) %%s %%r\n");
    text_print(out, "%%write = store (index %%out %%y %%x) (load (after %%sum %%summed))\n");
    text_print(out, "%%done = end %%write %%x %%y\n");
}

// Ranges named %NAME_i and %NAME_j over one square, and %NAME_row and %NAME_column, where that is
// in c. A range is ended only once, so each pass over the square needs its own.
static void declare_square(Text *out, const char *name, int tile, int slot) {
    text_print(out, "%%%s_i = range %d slot=%d\n", name, tile, slot);
    text_print(out, "%%%s_j = range %d slot=%d\n", name, tile, slot + 1);
    text_print(out, "%%%s_row = add (mul %%down %d) %%%s_i\n", name, tile, name);
    text_print(out, "%%%s_column = add (mul %%across %d) %%%s_j\n", name, tile, name);
}

// Exercise 3.13: a matrix product, a square at a time.
void example_tiled_matmul(Text *out, int m, int k, int n, int tile) {
    declare_matrices(out, m, k, n);
    text_print(out, "%%sums = alloc [%d %d] slot=0 dtype=f32\n", tile, tile);
    text_print(out, "%%down = range %d slot=0\n", m / tile);
    text_print(out, "%%across = range %d slot=1\n", n / tile);
    text_print(out, "%%k = range %d slot=2\n", k);

    text_print(out, "%%i = range %d slot=3\n", tile);
    text_print(out, "%%j = range %d slot=4\n", tile);
    text_print(out, "%%zero = store (index (after %%sums %%down %%across) %%i %%j) 0.0\n");
    text_print(out, "%%zeroed = end %%zero %%j %%i\n");

    declare_square(out, "add", tile, 5);
    text_print(out, "%%left = load (index %%a %%add_row %%k)\n");
    text_print(out, "%%right = load (index %%b %%k %%add_column)\n");
    text_print(out, "%%cell = index (after %%sums %%zeroed %%k) %%add_i %%add_j\n");
    text_print(out, "%%step = store %%cell (add (load %%cell) (mul %%left %%right))\n");
    text_print(out, "%%summed = end %%step %%add_j %%add_i %%k\n");

    declare_square(out, "copy", tile, 7);
    text_print(out, "%%sum = load (index (after %%sums %%summed) %%copy_i %%copy_j)\n");
    text_print(out, "%%write = store (index %%c %%copy_row %%copy_column) %%sum\n");
    text_print(out, "%%done = end %%write %%copy_j %%copy_i %%across %%down\n");
}
