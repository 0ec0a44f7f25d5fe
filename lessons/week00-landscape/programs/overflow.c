// A test for overflow that relies on the overflow.
#include <stdint.h>
#include <stdio.h>

static int has_room(int32_t x) {
    return x + 1 > x;
}

int main(void) {
    volatile int32_t largest = INT32_MAX; // volatile: the compiler may not assume its value
    puts(has_room(largest) ? "there is room for one more" : "full");
    return 0;
}
