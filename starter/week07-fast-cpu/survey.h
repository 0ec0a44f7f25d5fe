// What a block of the loop form touches, and which of its expressions depend on which variables.
#ifndef SURVEY_H
#define SURVEY_H

#include "program.h"

// The loops around a statement, from the innermost out.
typedef struct Around {
    const Statement *loop;
    const struct Around *outer;
} Around;

// One read or write. A copy is one of each.
typedef struct {
    const Statement *statement;
    Address address;
    int64_t count; // of elements, from the address on
    bool is_write;
    const Around *around; // inside the surveyed block; NULL at its top
    double turns;         // how often it happens each time that the block runs
} Access;

// The statement's own address, for a pass that owns the surveyed block and would change it.
Address *access_address(const Access *access);

typedef struct {
    Graph *graph;
    Arena *arena;
    LIST(Access) accesses; // from top to bottom
    NodeList variables;    // all that the block sets, counters too
    int depth;             // of its deepest loop; 0 if it has none
    NodeMap written, declared;
} Survey;

Survey survey_of(Graph *graph, Block block);

// The same in another arena, as is any Reach that is made from it: for a quick look.
Survey survey_in(Arena *arena, Graph *graph, Block block);

bool survey_writes(const Survey *survey, const Array *array);

// Whether the array is private to the block, or to one inside it.
bool survey_declares(const Survey *survey, const Array *array);

// Whether running the block again changes nothing: all that it both reads and writes is private.
bool survey_may_repeat(const Survey *survey);

// Whether it is one of the kernel's pointers.
bool array_is_given(const Array *array);

// The most turns that a loop takes.
int32_t loop_turns(const Statement *loop);

static inline int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// How many pieces of `size` it takes to cover `count`.
static inline int64_t pieces_in(int64_t count, int64_t size) {
    return (count + size - 1) / size;
}

// The block of just this statement.
Block block_of(Arena *arena, Statement statement);

// Takes out, at any depth, each statement that declares or writes scratch whose `is_used` is false.
void block_remove_unused(Block *block);

// Whether it takes an instruction: it is no variable, literal, or scalar put in every lane.
bool node_is_computed(const Node *node);

// Calls `visit` on each node at or below `root` that is not in `done`, sources first, and puts what
// it returns there, which must not be NULL. Nodes with an id below `oldest` are passed over: they
// cannot depend on a variable that was made later.
typedef const void *Visit(void *context, const Node *node);
void walk_expression(Arena *arena, const Node *root, int oldest, NodeMap *done, Visit *visit,
                     void *context);

// A set of variables, together with every expression that uses one.
typedef struct {
    Arena *arena;
    int oldest;
    NodeMap known;
} Reach;

Reach reach_new(Arena *arena);
Reach reach_from(Arena *arena, const Node *variable);

// Add a variable before you ask about any expression that uses it.
void reach_add(Reach *reach, const Node *variable);
bool reach_has(Reach *reach, const Node *node);

// All that the surveyed block sets.
Reach reach_of_variables(const Survey *survey);

// All that may differ between two turns of the loop with this counter, whose body was surveyed,
// at the same point of the inner loops: the counter, and what is loaded from an address that
// differs or from an array that the body writes.
Reach reach_of_turn(const Survey *survey, const Node *counter);

#endif
