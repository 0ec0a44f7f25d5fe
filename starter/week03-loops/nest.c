// From open ranges to a nest of loops. The contracts are in nest.h.
#include "nest.h"

#include "week03.h"

// Exercise 3.4: the open ranges of one step.
RangeSet nest_open_at(Arena *arena, const Nest *nest, int position) {
    (void)arena, (void)nest, (void)position;
    TODO("3.4");
}

// Exercise 3.5: every range is ended exactly once.
const Verdict *nest_match_ends(Graph *graph, Nest *nest) {
    (void)graph, (void)nest;
    TODO("3.5");
}

// Exercise 3.6: the loop that each step runs in.
void nest_place(Nest *nest) {
    (void)nest;
    TODO("3.6");
}

// Exercise 3.6: how many loops are around a step.
int nest_depth(const Nest *nest, int position) {
    (void)nest, (void)position;
    TODO("3.6");
}

// Exercise 3.7: put the steps in order.
const int *nest_order(Arena *arena, const Nest *nest) {
    (void)arena, (void)nest;
    TODO("3.7");
}

// Exercise 3.8: how often each step runs.
const int64_t *nest_turns(Arena *arena, const Nest *nest) {
    (void)arena, (void)nest;
    TODO("3.8");
}
