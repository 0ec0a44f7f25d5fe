// Five floats in a row, printed in four ways.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    printf("%-10s%-6s%-14s%s\n", "bits", "%g", "%.9g", "%a");
    for (uint32_t bits = 0x3e999998; bits <= 0x3e99999c; bits++) {
        float value;
        memcpy(&value, &bits, sizeof value);
        printf("%08" PRIx32 "  %-6g%-14.9g%a\n", bits, value, value, value);
    }
    return 0;
}
