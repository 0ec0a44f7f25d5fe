// Cutting a large program into kernels, on the CPU too. A model is hundreds of loop nests, of a few
// kinds. Once each is a kernel of its own, memory can be planned by kernel, and each kind can be
// compiled once.
#ifndef PIECES_H
#define PIECES_H

#include "program.h"

// Replaces the program's one kernel by its pieces, in order. A piece ends at the first statement at
// which it holds a loop, and nothing in it is tied to a later statement. What is left at the end is
// a piece too, unless it is empty. `tied_until` has, for each statement of the kernel, the place of
// the last that must be in the same piece; that is its own place if there is no later one.
void pieces_cut(Program *program, const int *tied_until);

// Cuts a program that has many loop nests, and leaves any other alone. A statement is tied to those
// that use the private array that it declares. Week 8's kernels_carry takes scalars from piece to
// piece.
void pieces_make(Program *program);

#endif
