// Sharing scratch arrays. The contracts are in scratch.h.
#include "scratch.h"

// Exercise 4.10: how long an array must live.
Span scratch_widen(Span touches, const Span *loops, int loop_count) {
    (void)touches, (void)loops, (void)loop_count;
    TODO("4.10");
}

// Exercise 4.10: give each array a home.
void scratch_assign(Arena *arena, Lifetime *lifetimes, int count) {
    (void)arena, (void)lifetimes, (void)count;
    TODO("4.10");
}
