// Some floats, and the three fields of each.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void show(const char *name, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    printf("%-9s %08" PRIx32 "   sign %" PRIu32 "  exponent %3" PRIu32 "  fraction %06" PRIx32 "\n",
           name, bits, bits >> 31, (bits >> 23) & 0xff, bits & 0x7fffff);
}

int main(void) {
    show("1.0", 1.0f);
    show("-6.5", -6.5f);
    show("0.1", 0.1f);
    show("0.0", 0.0f);
    show("-0.0", -0.0f);
    show("1e-45", 1e-45f);
    show("infinity", INFINITY);
    show("NaN", NAN);
    return 0;
}
