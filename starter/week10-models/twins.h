// Compiling each distinct kernel once. Two kernels are twins if they differ only in which variables
// and arrays they name. Twelve layers are mostly the same few kernels twelve times, so keeping one
// of each saves eleven twelfths of our time, and of clang's.
#ifndef TWINS_H
#define TWINS_H

#include "survey.h"

// A kernel written out with its names replaced by numbers, which count up from 1 in order of first
// appearance. Twins get the same text, and no other two kernels do.
typedef struct {
    Graph *graph;
    Text text;
    NodeMap numbers;       // of nodes
    NodeMap array_numbers; // by array key
    ArrayList arrays;      // that are not private, in order of number
} Likeness;

Likeness likeness_new(Graph *graph);

// Adds an expression, or the lack of one if it is NULL. Each node is described once, and then known
// by its number. What matters of a variable is its type and bounds, and not its slot.
void likeness_add_node(Likeness *likeness, const Node *node);

// Adds an array, or the lack of one. What matters is its storage, dtype and count, and whether it
// is padded. But a constant table is like no other.
void likeness_add_array(Likeness *likeness, Array *array);

// Adds all that the statements of a block say. Within one, `from` comes before `to`, and both
// before the body.
void likeness_add_block(Likeness *likeness, Block block);

// Keeps the first of each set of twins, in order, and gives the program a call for each kernel that
// it had. A call's arrays are those of its own kernel's likeness.
void twins_share(Program *program);

#endif
