// Checking the proofs and bounds of the movement ops.
#ifndef PROOFS_H
#define PROOFS_H

#include "typing.h"

// An atom for an i32 with these bounds.
#define BETWEEN(low, high) "(param [] [" #low " " #high "] slot=0 dtype=i32 addrspace=ALU)"

// Checks that `text` has a type, and that its op's proof accepts or rejects it.
void proofs_check(Arena *arena, const char *text, bool is_valid);

void proofs_check_bounds(Arena *arena, const char *text, int64_t low, int64_t high);

#endif
