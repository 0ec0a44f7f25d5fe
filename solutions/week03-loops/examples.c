// A matmul and a convolution, written by hand in UIR. The contracts are in examples.h. In a format
// string, %% stands for one %.
#include "examples.h"

// Exercise 3.10: a matrix product, in any loop order.
void example_matmul(Text *out, int m, int k, int n, const char *order) {
    text_print(out, "%%a = buffer [%d %d] slot=0 dtype=f32\n", m, k);
    text_print(out, "%%b = buffer [%d %d] slot=1 dtype=f32\n", k, n);
    text_print(out, "%%c = buffer [%d %d] slot=2 dtype=f32\n", m, n);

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

// Exercise 3.11: a convolution, with its sum in an alloc.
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
