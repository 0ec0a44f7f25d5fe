// The dot product of two short vectors.
#include <stdint.h>
#include <stdio.h>

static int32_t dot(const int32_t *a, const int32_t *b, int count) {
    int32_t total = 0;
    for (int i = 0; i < count; i++) {
        total += a[i] * b[i];
    }
    return total;
}

int main(void) {
    int32_t a[] = {1, 2, 3};
    int32_t b[] = {4, 5, 6};
    printf("%d\n", dot(a, b, 3));
    return 0;
}
