// What each op means to the interpreter. A week's ops are one table, in meaning_weekNN.c.
#ifndef MEANING_H
#define MEANING_H

#include "graph.h"

typedef struct Cell Cell;
typedef struct Frame Frame;

// An op has at most one of the four functions. A position counts elements in row-major order.
typedef struct {
    // Gives the cell all of its value, or has its effect.
    void (*run)(Cell *cell);

    // An ALU op: one element of the result, from one element of each input.
    int32_t (*element)(const Cell *cell, const int32_t *operands);

    // An op that only picks elements of its first input: where in that input this one is.
    int64_t (*locate)(const Cell *cell, int64_t position);

    // Any other value: the element at this position.
    int32_t (*compute)(const Cell *cell, int64_t position);

    // Of a reduce: if set, what it folds with in place of its op's `element`. See exact.c.
    int32_t (*fold)(const Cell *cell, const int32_t *operands);

    // The elements that `locate` picks are neighbours, in order, so a pointer to the first will do.
    bool is_slice;
} Meaning;

// Where a cell's elements are. storage.c decides.
typedef enum {
    STORAGE_OWN,       // in its own room, which it fills each time that it runs
    STORAGE_BORROWED,  // in its first input's room
    STORAGE_ON_DEMAND, // nowhere: `elements` is NULL, and each is found when it is read
} Storage;

// One node of one body, with its current value.
struct Cell {
    const Node *node;
    Meaning meaning;
    int input_count;
    Cell **inputs; // a call's arguments, or any other node's sources

    int64_t size;
    Storage storage;
    int32_t *elements; // row-major; an f32 is held as its bits. A small value always has them.

    // The element that was last computed on demand, so that `add %x %x` computes x once.
    int64_t last_position;
    int32_t last_element;

    void (*run)(Cell *cell); // NULL if there is nothing to do
    Frame *callee;           // of a call
    Cell *next;              // the cell that runs after this one, in the same loop
    Cell *loop;              // of an `end`: the first cell of each turn
};

// The cells of one body. UIR has no recursion, so a body is never active twice and needs only one.
struct Frame {
    int count;
    Cell *cells; // in creation order, so the result is the last
    Cell *first; // the first that runs
    LIST(Cell *) params;
};

// Whether the op can give one element at a time.
bool meaning_is_by_element(Meaning meaning);

// Sets `run` for a cell whose meaning and storage are known, after those of its inputs.
void meaning_prepare(Cell *cell);

// Runs `first` and the cells that follow it.
void meaning_run_cells(Cell *first);

// One element of a value or of memory, however it is stored.
int32_t meaning_read(Cell *cell, int64_t position);

// Copies out all of them.
void meaning_read_all(Cell *cell, int32_t *elements);

// Where one element of memory is.
int32_t *meaning_address(const Cell *memory, int64_t position);

// The `locate` of an op that moves nothing.
int64_t meaning_same_position(const Cell *cell, int64_t position);

// Indexed by op. A later week's row replaces an earlier week's.
extern const Meaning week01_meanings[OP_LIMIT];
extern const Meaning week02_meanings[OP_LIMIT];
extern const Meaning week03_meanings[OP_LIMIT];
extern const Meaning week04_meanings[OP_LIMIT];
extern const Meaning week05_meanings[OP_LIMIT];
extern const Meaning week06_meanings[OP_LIMIT];

#endif
