// Copying statements. A variable is set only once, so a copy gets new variables, and new private
// arrays too. On the way, chosen loops can be narrowed to a window of their turns. Splitting,
// peeling, unrolling and interchange are all made of that.
#ifndef COPY_H
#define COPY_H

#include "editor.h"

// The turns from `start` to `start + turns - 1`.
typedef struct {
    const Node *start;
    int32_t turns;
} Window;

typedef struct {
    Editor *editor;
    int oldest;      // no node with a lower id is changed
    NodeMap values;  // from an old expression to the new one
    NodeMap windows; // by counter
    NodeMap moves;   // by array key: the Address that takes the place of the array's start
} Copy;

Copy copy_new(Editor *editor);

// From now on, `node` becomes `replacement`.
void copy_bind(Copy *copy, const Node *node, const Node *replacement);

// From now on, element i of `array` becomes element `start.offset + i` of `start.array`. Only i is
// copied: `start.offset` is used as it is, even if a variable in it is bound.
void copy_move(Copy *copy, const Array *array, Address start);

// The copy of the loop with this counter will take only these turns.
void copy_narrow(Copy *copy, const Node *counter, Window window);

// The window of `loop`: all of its turns, unless it was narrowed.
Window copy_window(const Copy *copy, const Statement *loop);

// With all that is bound replaced, and then simplified.
const Node *copy_expression(Copy *copy, const Node *node);
Address copy_address(Copy *copy, Address address);

// The copy of a statement, without its body. It binds a load's variable to a new one, and moves a
// declared array to a new one. It is not for loops.
Statement copy_statement(Copy *copy, Statement statement);

// Emits the copy of a block. A loop keeps its axis, counts from 0 through its window, and has its
// old counter bound to the window's start plus the new counter. Trip counts are literals.
void copy_block(Copy *copy, Block block, Block *out);

// Applies the bindings and moves to the statements of `block` where they are.
void copy_in_place(Copy *copy, Block block);

#endif
