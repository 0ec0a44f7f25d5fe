// Finding kernels that are alike, and keeping one of each. The contracts are in twins.h, and the
// tools there and in symbols.h.
#include "twins.h"

#include <inttypes.h>

// Exercise 10.13: describe an array without its name.
void likeness_add_array(Likeness *likeness, Array *array) {
    (void)likeness, (void)array;
    TODO("10.13");
}

// Exercise 10.13: describe a block.
void likeness_add_block(Likeness *likeness, Block block) {
    (void)likeness, (void)block;
    TODO("10.13");
}

// Exercise 10.14: keep one of each.
void twins_share(Program *program) {
    (void)program;
    TODO("10.14");
}
