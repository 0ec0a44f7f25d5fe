// Giving each thread its outputs, and copying loads and stores for them. The contracts are in
// crew.h, tile.h and blocking.h.
#include "blocking.h"

// Exercise 9.4: from one long axis back to several.
void output_set_axes(Crew *crew, Output *output, Axes axes, const Node *place) {
    (void)crew, (void)output, (void)axes, (void)place;
    TODO("9.4");
}

// Exercise 9.4: whether a piece has a place.
const Node *side_has(Crew *crew, const Side *side, const Node *place) {
    (void)crew, (void)side, (void)place;
    TODO("9.4");
}

// Exercise 9.4: go to a place.
void side_enter(Crew *crew, Output *output, const Side *side, const Node *place) {
    (void)crew, (void)output, (void)side, (void)place;
    TODO("9.4");
}

// Exercise 9.5: a thread's outputs.
Outputs blocking_outputs(Crew *crew, const Blocking *blocking) {
    (void)crew, (void)blocking;
    TODO("9.5");
}

// Exercise 9.6: load once for all the outputs that can share.
void crew_copy_load(Crew *crew, Outputs outputs, const Statement *load) {
    (void)crew, (void)outputs, (void)load;
    TODO("9.6");
}

// Exercise 9.6: store only the outputs that exist.
void crew_copy_store(Crew *crew, Outputs outputs, const Statement *store) {
    (void)crew, (void)outputs, (void)store;
    TODO("9.6");
}

// Exercise 9.6: put the kernel together.
Block blocking_emit(const Job *job, Blocking *blocking) {
    (void)job, (void)blocking;
    TODO("9.6");
}
