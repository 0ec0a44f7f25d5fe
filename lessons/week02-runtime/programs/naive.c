// wraps.uir, translated word for word. It has undefined behaviour.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

static bool is_below_its_successor(int32_t x) {
    return x < x + 1;
}

int main(void) {
    volatile int32_t input = INT32_MAX; // volatile, so that clang cannot know the value
    puts(is_below_its_successor(input) ? "true" : "false");
    return 0;
}
