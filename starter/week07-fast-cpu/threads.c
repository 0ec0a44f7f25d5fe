// Sharing a loop's turns among threads. The contracts are in threads.h.
#include "threads.h"

#include "copy.h"
#include "week07.h"

// Exercise 7.11: how long the last thread takes.
double threads_cycles(const Machine *machine, int64_t turns, double turn_cycles) {
    (void)machine, (void)turns, (void)turn_cycles;
    TODO("7.11");
}

// Exercise 7.11: two loops as one, for more turns to share.
Statement threads_flatten(Editor *editor, const Statement *outer) {
    (void)editor, (void)outer;
    TODO("7.11");
}
