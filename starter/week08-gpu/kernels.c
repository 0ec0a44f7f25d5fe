// Cutting the loop form into kernels. The contracts and the tools are in kernels.h.
#include "kernels.h"

#include "survey.h"

// Exercise 8.3: is there work for many threads further in?
bool kernels_has_wide(Graph *graph, Block block) {
    (void)graph, (void)block;
    TODO("8.3");
}

// Exercise 8.3: cut a block into kernels.
void kernels_cut(Cutter *cutter, Block block) {
    (void)cutter, (void)block;
    TODO("8.3");
}

// Exercise 8.4: carry values from one kernel to the next.
void kernels_carry(Carrier *carrier) {
    (void)carrier;
    TODO("8.4");
}
