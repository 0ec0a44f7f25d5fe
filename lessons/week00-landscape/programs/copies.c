// A struct is copied; a pointer is shared.
#include <stdio.h>

typedef struct {
    int low, high;
} Interval;

static void widen_copy(Interval interval) {
    interval.high += 10;
}

static void widen(Interval *interval) {
    interval->high += 10;
}

int main(void) {
    Interval a = {.low = 0, .high = 3};
    Interval b = a;
    Interval *p = &a;
    widen_copy(a);
    widen(p);
    b.low = 1;
    printf("a = [%d, %d], b = [%d, %d]\n", a.low, a.high, b.low, b.high);
    return 0;
}
