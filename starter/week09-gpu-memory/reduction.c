// Sharing a reduction among threads. The contracts are in reduction.h.
#include "reduction.h"

// Exercise 9.12: threads compute partial results side by side.
Array *reduction_share(Crew *crew, const Output *output, const Partial *partial) {
    (void)crew, (void)output, (void)partial;
    TODO("9.12");
}

// Exercise 9.13: deal the terms round the lanes.
Partial reduction_deal(const Job *job, const Reduction *reduction, const Terms *terms, int count) {
    (void)job, (void)reduction, (void)terms, (void)count;
    TODO("9.13");
}

// Exercise 9.14: fold by halves.
void reduction_tree(Crew *crew, Array *shared, Op op) {
    (void)crew, (void)shared, (void)op;
    TODO("9.14");
}
