// Cutting one long kernel into pieces. The contract is in pieces.h.
#include "pieces.h"

// Exercise 10.10: cut where nothing is tied.
void pieces_cut(Program *program, const int *tied_until) {
    (void)program, (void)tied_until;
    TODO("10.10");
}
