// Finding the loops whose turns can each have a thread. The contracts are in spread.h.
#include "spread.h"

#include "independent.h"

// Exercise 8.1: a copy or a clear, an element at a time.
void spread_unfold(Program *program, Builder *builder, const Statement *statement) {
    (void)program, (void)builder, (void)statement;
    TODO("8.1");
}

// Exercise 8.2: the next loop of a nest.
const Statement *spread_inner(Graph *graph, const Statement *loop) {
    (void)graph, (void)loop;
    TODO("8.2");
}

// Exercise 8.2: the loops to spread.
Spread spread_find(Graph *graph, const Statement *loop) {
    (void)graph, (void)loop;
    TODO("8.2");
}
