// The compiler's entry point. Tests link everything but this file.
#include "driver.h"

int main(int argc, char **argv) {
    return driver_main(argc, argv, NULL);
}
