// Running several turns through the same inner loops. The contracts are in jam.h.
#include "jam.h"

#include "week07.h"

// Exercise 7.7: load a shared operand once.
void jam_statement(const Jam *jam, Copy *copy, Statement statement, NodeMap *loads, Block *out) {
    (void)jam, (void)copy, (void)statement, (void)loads, (void)out;
    TODO("7.7");
}

// Exercise 7.7: many turns, one set of inner loops.
void jam_strands(const Jam *jam, const Strand *strands, Block *out) {
    (void)jam, (void)strands, (void)out;
    TODO("7.7");
}
