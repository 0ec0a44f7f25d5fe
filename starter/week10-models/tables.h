// Tables that are better worked out than looked up. Week 4 holds a mask such as `position < j` in
// memory, because a broadcast asks for each element many times. But then the loop that reads it
// cannot see which of its turns the mask switches off, and attention's mask alone takes memory
// that grows with the square of the sequence.
#ifndef TABLES_H
#define TABLES_H

#include "perfect.h"

// A scratch array that one statement fills with a formula of its loops' counters.
typedef struct {
    const Array *array;
    Perfect nest;
    const Node *formula;
} Table;

// Whether `statement` fills a table, which it then describes. Its perfect nest, of no loops or of
// some, must hold one store and nothing else. That store is to a scratch array of i32 or bool, with
// as many elements as the nest has turns, at the offset that perfect_position gives. The store may
// have the terms of that sum in another order, until editor_index has put them in its own.
bool tables_match(Editor *editor, const Statement *statement, Table *table);

// The expression for the element at `offset`: the formula, with each counter replaced by the value
// that it had when that element was written.
const Node *tables_element(Editor *editor, const Table *table, const Node *offset);

// Removes each short table that nothing else writes, and puts its formula in place of its loads.
void tables_inline(Editor *editor, Block *kernel);

#endif
