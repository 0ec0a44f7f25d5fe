// What each op means to the interpreter. A week's ops are one table, in meaning_weekNN.c.
#ifndef MEANING_H
#define MEANING_H

#include "graph.h"

typedef struct Cell Cell;
typedef struct Frame Frame;

typedef struct {
    // Gives the cell its value, or has its effect. NULL if there is nothing to do.
    void (*run)(Cell *cell);

    // An ALU op has this instead: one element of the result, from one element of each input.
    int32_t (*element)(const Cell *cell, const int32_t *operands);

    // The cell needs no room of its own: it points at elements that are held elsewhere.
    bool is_view;
} Meaning;

// One node of one body, with its current value.
struct Cell {
    const Node *node;
    Meaning meaning;
    int input_count;
    Cell **inputs; // a call's arguments, or any other node's sources

    int64_t size;
    int32_t *elements; // row-major; an f32 is held as its bits

    Frame *callee; // of a call
    Cell *next;    // the cell that runs after this one, in the same loop
    Cell *loop;    // of an `end`: the first cell of each turn
};

// The cells of one body. UIR has no recursion, so a body is never active twice and needs only one.
struct Frame {
    int count;
    Cell *cells; // in creation order, so the result is the last
    Cell *first; // the first that runs
    LIST(Cell *) params;
};

// Runs `first` and the cells that follow it.
void meaning_run_cells(Cell *first);

void meaning_copy(int32_t *to, const int32_t *from, int64_t count);

// Indexed by op. A later week's row replaces an earlier week's.
extern const Meaning week01_meanings[OP_LIMIT];
extern const Meaning week02_meanings[OP_LIMIT];
extern const Meaning week03_meanings[OP_LIMIT];

#endif
