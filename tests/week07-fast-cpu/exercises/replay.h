// Runs the loop form with its vectors and private arrays, so that a transformation can be tested
// by what it computes, with no C. Buffers start with contents that depend only on their number.
#ifndef REPLAY_H
#define REPLAY_H

#include "program.h"
#include "support.h"

typedef struct {
    const Array *array;
    int32_t *elements;
    int64_t loads, stores; // statements that have run: a vector counts once
    bool is_declared;
} ReplayArray;

typedef struct {
    Graph *graph;
    const char *what; // for messages
    bool is_contrary; // it runs AXIS_FREE and AXIS_PARALLEL loops backwards, as it may
    NodeMap arrays, variables;
} Replay;

// It fails the test if a variable is set twice or used outside its block, if a private array is
// not declared, or if an access leaves its array.
void replay_run(Replay *replay, Block block);

ReplayArray *replay_array(Replay *replay, const Array *array);

// Checks that two arrays, in two replays, hold the same bits.
void replay_compare(const Replay *replay, const ReplayArray *got, const ReplayArray *expected);

#endif
