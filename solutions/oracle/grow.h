// Growing random programs that are valid by construction, from the root down.
//
// Whatever these functions return must be used: they have noted its loads and stores, and will
// order later ones after them. As random.h explains, an expression may hold at most one call.
#ifndef GROW_H
#define GROW_H

#include "random.h"
#include "sketch.h"

enum { MOST_BUFFERS = 4, MOST_ALLOCS = 2, MOST_PARAMS = 3, MOST_RANK = 4, ANY_MEMORY = -1 };

// A shaped value that has reached either of these is not made larger.
enum { MOST_TENSOR_RANK = 6, MOST_ELEMENTS = 300 };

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
    int32_t extents[3]; // from week 4 most axes have one of these lengths, so that shapes agree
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
    int losses; // how many gradients are waiting for the value that is being grown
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
Op grow_binary_op(Scope *scope, Dtype dtype);
const Node *grow_either_way(Scope *scope, Op op, const Node *x, const Node *y);

// Offers a value for use again, and finds one of `type` that was offered, or NULL.
const Node *grow_remember(Scope *scope, const Node *value);
const Node *grow_reuse(Scope *scope, Type type);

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
const Node *grow_linear_division(Scope *scope, Dtype dtype, int depth);

// grow_memory.c. grow_load gives NULL if no memory has a part of that type.
void grow_buffers(Grower *grower);
Scope grow_scope(Grower *grower, MemorySet pinned);
const Node *grow_load(Scope *scope, Type type, int depth);
const Node *grow_store(Scope *scope, int depth);
const Node *grow_accumulation(Scope *scope, int memory, int depth);
const Node *grow_stale_copy(Scope *scope, int depth);
int grow_choose_target(Scope *scope);
const Node *grow_load_view(Scope *scope, int memory);

// A view to store to. Nothing with an effect on that memory may be grown before the store is made.
const Node *grow_target_view(Scope *scope, int memory);

// grow_statements.c. A statement is an effect. There is none (NULL) if nothing may be written.
Ordering grow_begin_statement(Scope *scope);
const Node *grow_end_statement(Scope *scope, const Ordering *before, const Node *statement);
MemorySet grow_writable(const Scope *scope);
const Node *grow_statement(Scope *scope, int depth);
const Node *grow_block(Scope *scope, int count, int depth);
const Node *grow_after(Scope *scope, const Node *x, const Node *effect);

// grow_calls.c. A call of DTYPE_VOID is an effect. Only a `writable` buffer may be written.
const Node *grow_call(Scope *scope, Dtype dtype, MemorySet writable, int depth);

// grow_tensors.c. A value of any type, and x after at most `count` more ops.
const Node *grow_tensor(Scope *scope, int depth);
const Node *grow_steps(Scope *scope, const Node *x, int count);
const Node *grow_maths(Scope *scope, const Node *x);
const Node *grow_with_float(Scope *scope, Op op, const Node *x, float y);

// From week 6, and only at times: x without its load, and without its cast to f32 as well.
bool grow_wants_sugar(Scope *scope);
const Node *grow_unloaded(Scope *scope, const Node *x);
const Node *grow_uncast(Scope *scope, const Node *x);

// grow_shapes.c. None of these has an effect.
int32_t grow_extent(const Grower *grower);
const Node *grow_fit(Scope *scope, const Node *x, Type type);
const Node *grow_view(Scope *scope, const Node *memory);
const Node *grow_reduce(Scope *scope, const Node *x, int outer, int pop);
const Node *grow_rows(Scope *scope, const Node *x, int count); // an index into the first axes
const Node *grow_repeat(Scope *scope, const Node *x, int position, int32_t extent); // a new axis
const Node *grow_reshape(Scope *scope, const Node *x);
const Node *grow_permute(Scope *scope, const Node *x);
const Node *grow_shrink(Scope *scope, const Node *x);
const Node *grow_pad(Scope *scope, const Node *x);
const Node *grow_sliding_windows(Scope *scope, const Node *x);
const Node *grow_through_huge(Scope *scope, const Node *x);

// grow_tensor_stores.c. A result is small enough to assert. An output stores one in a new buffer.
const Node *grow_tensor_store(Scope *scope, int depth);
const Node *grow_result(Scope *scope);
const Node *grow_output(Scope *scope, int number);

// grow_gradients.c. The gradient of a new loss, for the f32 value x or for memory that it loads.
const Node *grow_gradient(Scope *scope, const Node *x, bool keeps_shape);

#endif
