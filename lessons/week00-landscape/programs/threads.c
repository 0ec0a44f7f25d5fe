// A GPU's way of running a loop, acted out on the CPU.
#include <stdio.h>

enum { COUNT = 10, GROUP_SIZE = 4 };

// What you write: the work of one thread.
static void square(int group, int thread, const int *x, int *y) {
    int i = group * GROUP_SIZE + thread;
    if (i < COUNT) {
        y[i] = x[i] * x[i];
    }
}

// What the GPU does: every thread of every group, in an order of its own choosing.
static void launch(const int *x, int *y) {
    int groups = (COUNT + GROUP_SIZE - 1) / GROUP_SIZE;
    for (int group = groups - 1; group >= 0; group--) {
        for (int thread = 0; thread < GROUP_SIZE; thread++) {
            square(group, thread, x, y);
        }
    }
}

int main(void) {
    int x[COUNT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, y[COUNT] = {0};
    launch(x, y);
    for (int i = 0; i < COUNT; i++) {
        printf("%d%c", y[i], i + 1 < COUNT ? ' ' : '\n');
    }
    return 0;
}
