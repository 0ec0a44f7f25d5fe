// Jamming: several turns of an independent loop go through the loops inside it together. Each
// keeps its own running totals, so their additions overlap, and what they all read is loaded once.
// A register tile is vectors, jammed.
#ifndef JAM_H
#define JAM_H

#include "copy.h"

// One of the turns.
typedef struct {
    Block block;
    Copy *copy;
} Strand;

typedef struct {
    Editor *editor;
    int count;     // of strands
    Survey survey; // of all of them together
} Jam;

// Emits `count` independent blocks as one. They have the same loops, nested in the same way and
// with the same numbers of turns. Their other statements may differ.
void jam_blocks(Editor *editor, const Block *blocks, int count, Block *out);

// For independent blocks with no loops: emits an op or a statement of each in turn. A processor
// looks only so far ahead, so this is how long chains of ops come to overlap.
void jam_ops(Editor *editor, const Block *blocks, int count, Block *out);

// Emits the copy of a statement that is not a loop. But if it is a load from an array that no
// strand writes, and `loads` has the same load already, it only binds the variable to that one's.
// The survey knows the strands' own arrays, and not the new private ones of their copies.
void jam_statement(const Jam *jam, Copy *copy, Statement statement, NodeMap *loads, Block *out);

// A node that two loads share exactly when they read the same elements into the same type.
const Node *jam_load_key(const Jam *jam, const Statement *load);

// Emits each strand's statements up to its first loop, a strand at a time. Then one loop for all,
// whose body is their loops' bodies, jammed. Then the same for what follows, and so on. Each block
// that it emits has its own `loads`. Its loops are AXIS_LOOP.
void jam_strands(const Jam *jam, const Strand *strands, Block *out);

#endif
