// Scratch that only one block uses becomes private to that block, so that each turn of a loop
// around it, and so each lane or thread, can have its own.
#ifndef PRIVATE_H
#define PRIVATE_H

#include "program.h"

// Gives a loop its own copy of a small alloc that each of its turns starts afresh, such as the
// total of a hand-written sum, unless something reads what the last turn left there.
void private_split_allocs(Program *program, int64_t most_elements);

// Puts a STATEMENT_DECLARE, at the top of the innermost loop that holds all of its uses, for each
// scratch array of at most `most_elements`. It must come before the `scratch` pass. Until then
// each array holds one value, which is written whole before it is read, so none of its contents
// pass from one turn to the next.
void private_declare(Program *program, int64_t most_elements);

// For C, once threads are assigned. Small private arrays stay on the stack while it has room, and
// the rest go on the heap. Private arrays never share memory, so when a kernel has very many, those
// that no thread needs for itself become scratch again.
void private_place(Program *program);

#endif
