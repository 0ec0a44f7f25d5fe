// Writing the code that all the threads of one block run. It is a copy of a job's body, in which
// each thread computes one output or several.
#ifndef CREW_H
#define CREW_H

#include "copy.h"
#include "job.h"

typedef struct {
    const Job *job;
    Editor *editor;
    Builder builder;    // the statements so far
    const Node *thread; // from 0 to threads - 1, once crew_open_threads has set it
    int threads;
    const struct Blocking *blocking; // where crew_copy finds the tiles; NULL until you set it
} Crew;

Crew crew_new(const Job *job);

// ---- Expressions, simplified.

const Node *crew_int(Crew *crew, int64_t number);
const Node *crew_add(Crew *crew, const Node *x, const Node *y);
const Node *crew_times(Crew *crew, const Node *x, int64_t factor);
const Node *crew_div(Crew *crew, const Node *x, int64_t divisor);
const Node *crew_mod(Crew *crew, const Node *x, int64_t divisor);
const Node *crew_min(Crew *crew, const Node *x, const Node *y);

// x < limit, and a && b. Each is the literal `true` if the bounds show that it must be.
const Node *crew_below(Crew *crew, const Node *x, int64_t limit);
const Node *crew_both(Crew *crew, const Node *a, const Node *b);
bool is_always(const Node *condition);

// ---- Statements.

// Opens the loop over the blocks along x, y or z (0, 1 or 2), and returns a block's number.
const Node *crew_open_blocks(Crew *crew, int dimension, int64_t count);
void crew_open_threads(Crew *crew, int count);

// Opens an ordinary loop, and returns its counter. A loop of one turn leaves only its body.
const Node *crew_open_loop(Crew *crew, const Node *count);
void crew_open_if(Crew *crew, const Node *condition);

// Closes the innermost loop or `if`. An `if` that is_always leaves only its body.
void crew_close(Crew *crew);

// Closes all that is open, and returns the kernel.
Block crew_finish(Crew *crew);

// A new shared or private array, which lasts to the end of the open block.
Array *crew_declare(Crew *crew, Storage storage, Dtype dtype, int64_t count);

// Returns a new variable, with the bounds of `like`. If that is NULL, it may hold any value.
const Node *crew_read(Crew *crew, Address from, const Node *like);

// The same, but where `condition` is false nothing is read, and the value is only sure to be inside
// the bounds. `like` is not NULL.
const Node *crew_read_if(Crew *crew, const Node *condition, Address from, const Node *like);

void crew_write(Crew *crew, Address to, const Node *value);
void crew_barrier(Crew *crew);

// ---- Copying the job's body.

typedef enum { SIDE_BATCH, SIDE_ROWS, SIDE_COLUMNS, SIDE_DEPTH, SIDE_LIMIT } SideName;

// One of a thread's outputs: what the body's variables and private arrays stand for in its copy.
typedef struct {
    // Where this is false the output does not exist. Its copy runs even so, to keep in step with
    // the barriers, and repeats the work of one that does.
    const Node *is_inside;

    const Node *places[SIDE_LIMIT]; // where it is in the block's tiles
    Copy copy;
} Output;

typedef LIST(Output) Outputs;

// An output that is inside, with no variable bound.
Output output_new(Crew *crew);

// The same, with the variables that `outer` has bound so far. They may be bound again, before use.
Output output_like(Crew *crew, const Output *outer);

// Where this output's copy of a load reads: in a tile if the load has one, and otherwise at its
// copy_address.
Address output_source(Crew *crew, Output *output, const Statement *load);

// Emits `block` for all of `outputs`, a statement at a time, so that they share its fixed loops.
void crew_copy(Crew *crew, Outputs outputs, Block block);

// Binds each of `axes`, in the output's copy, to its value at `place`, which is below their extent.
void output_set_axes(Crew *crew, Output *output, Axes axes, const Node *place);

// Emits a load for each output, and binds its variable there. Outputs with the same source share
// one. An output that is not inside must not read global memory that the job writes, because the
// output that it repeats may be writing there.
void crew_copy_load(Crew *crew, Outputs outputs, const Statement *load);

// Emits a store for each output. One that is not inside writes only to its private arrays.
void crew_copy_store(Crew *crew, Outputs outputs, const Statement *store);

#endif
