// Prints three floats in four of printf's formats.
#include <stdio.h>

int main(void) {
    const float numbers[] = {0.1f, 1.0000001f, 1e-10f};
    printf("%-10s %-7s %-16s %s\n", "%f", "%g", "%.9g", "%a");
    for (int i = 0; i < 3; i++) {
        double number = numbers[i];
        printf("%-10f %-7g %-16.9g %a\n", number, number, number, number);
    }
    return 0;
}
