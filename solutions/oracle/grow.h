// Growing random programs that are valid by construction, from the root down.
//
// Whatever these functions return must be used: they have noted its loads and stores, and will
// order later ones after them. As random.h explains, an expression may hold at most one call.
#ifndef GROW_H
#define GROW_H

#include "random.h"
#include "sketch.h"

enum { MOST_BUFFERS = 4, MOST_ALLOCS = 2, MOST_PARAMS = 3, MOST_RANK = 4, ANY_MEMORY = -1 };

// Bit k stands for a scope's memory k. The buffers come first, so their bits suit every scope.
typedef unsigned MemorySet;

typedef struct {
    const Node *body;
    int slot_count;
    const Node *params[MOST_PARAMS]; // NULL for a slot that is not used
    MemorySet reads, writes;
} Function;

// What all the bodies of one program share.
typedef struct {
    Graph *graph;
    Random *random;
    int week;
    int edge_percent; // how often a literal is an edge value
    int fuel;         // when it runs out, expressions end in leaves
    int loops_left, functions_left;
    int buffer_count;
    const Node *buffers[MOST_BUFFERS];
    LIST(Function) functions;
} Grower;

// A buffer or alloc, and the effects that its next access must wait for. Either may be NULL.
typedef struct {
    const Node *node;
    const Node *last_write;  // for a load
    const Node *last_access; // for a store
} Memory;

// A load is not an effect, so a store can wait for it only by using it or by waiting for a
// statement that does. Until that statement is finished, no other may write the same memory.
typedef struct {
    Memory memories[MOST_BUFFERS + MOST_ALLOCS];
    MemorySet reads, writes; // by this statement, and those inside it
    MemorySet pending;       // loaded by this statement itself
    MemorySet pinned;        // not to be written here
} Ordering;

// One body, as far as it has grown.
typedef struct {
    Grower *grower;
    Graph *graph;
    Random *random;
    NodeList values; // that may be used again
    NodeList ranges; // that are open, outermost first
    int range_slots, memory_count;
    Ordering order;
} Scope;

// grow_values.c. `depth` is how many more levels the expression may have.
Dtype grow_dtype(const Grower *grower);
int32_t grow_element(const Grower *grower, Dtype dtype);
const Node *grow_literal(Scope *scope, Dtype dtype);
const Node *grow_scalar(Scope *scope, Dtype dtype, int depth);
const Node *grow_value(Scope *scope, Type type, int depth);
const Node *grow_element_of(Scope *scope, const Node *value, int depth);
Type grow_type(const Grower *grower, Dtype dtype, int rank);

// One or two ops on the scope's first two values, which have `dtype`. The result need not.
const Node *grow_formula(Scope *scope, Dtype dtype);

// grow_table.c. The root of a whole program, with buffers of its own.
const Node *grow_table(Grower *grower);

// grow_integers.c
Interval grow_interval(Random *random);
const Node *grow_within(Scope *scope, Interval limits, int depth);
const Node *grow_index(Scope *scope, int32_t extent, int depth);
const Node *grow_division(Scope *scope, Dtype dtype, int depth);
const Node *grow_near_bound(Scope *scope, Dtype dtype, int depth);

// grow_memory.c. grow_load gives NULL if no memory has a part of that type.
void grow_buffers(Grower *grower);
Scope grow_scope(Grower *grower, MemorySet pinned);
const Node *grow_load(Scope *scope, Type type, int depth);
const Node *grow_store(Scope *scope, int depth);
const Node *grow_accumulation(Scope *scope, int memory, int depth);
const Node *grow_stale_copy(Scope *scope, int depth);

// grow_statements.c. A statement is an effect. There is none (NULL) if nothing may be written.
Ordering grow_begin_statement(Scope *scope);
const Node *grow_end_statement(Scope *scope, const Ordering *before, const Node *statement);
MemorySet grow_writable(const Scope *scope);
const Node *grow_statement(Scope *scope, int depth);
const Node *grow_block(Scope *scope, int count, int depth);
const Node *grow_after(Scope *scope, const Node *x, const Node *effect);

// grow_calls.c. A call of DTYPE_VOID is an effect. Only a `writable` buffer may be written.
const Node *grow_call(Scope *scope, Dtype dtype, MemorySet writable, int depth);

#endif
