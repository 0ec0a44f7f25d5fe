// Runs a kernel of the loop form as a GPU would, with all threads of a block in step. It fails the
// test at a race, a barrier that some thread misses, or a read of something that was never written.
#ifndef LOCKSTEP_H
#define LOCKSTEP_H

#include "fixture.h"
#include "job.h"

typedef struct {
    int32_t value;
    bool is_set;
    int64_t writer, reader;      // the last of each, from 1; or -1 if several have read
    int64_t written_at, read_at; // the number of barriers by then
} Cell;

typedef struct {
    int64_t loads, stores, sectors;  // of global memory
    int64_t shared_loads, conflicts; // extra passes
    int64_t barriers;
} Tally;

typedef struct {
    const char *source; // for messages
    Graph *graph;
    NodeMap cells, variables;
    int64_t block;
    int threads;
    Tally tally;
} Lockstep;

Lockstep lockstep_new(Graph *graph, const char *source);

// The elements of a global or shared array. Those of a buffer start as random numbers, the same in
// every Lockstep. The floats among them have very different sizes, so that their order matters.
Cell *lockstep_cells(Lockstep *lockstep, const Array *array);

// One block takes all the turns of the block loops, so what it leaves unguarded is a race too.
void lockstep_run(Lockstep *lockstep, Block kernel);

// Checks that an array holds the same in both.
void lockstep_compare(Lockstep *plain, Lockstep *tried, const Array *array);

// The value of an expression, where `variable` is `value`. It may be NULL.
int32_t lockstep_evaluate(Lockstep *lockstep, const Node *expression, const Node *variable,
                          int32_t value);

#endif
