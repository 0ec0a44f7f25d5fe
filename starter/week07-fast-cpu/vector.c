// Loads and stores of vectors. The contracts and the tools are in vector.h.
#include "vector.h"

// Exercise 7.6: where each lane's element is.
Spread vector_spread(Lanes *lanes, Address address) {
    (void)lanes, (void)address;
    TODO("7.6");
}

// Exercise 7.6: load a vector.
const Node *vector_load(Lanes *lanes, const Statement *load, const Spread *spread, Block *out) {
    (void)lanes, (void)load, (void)spread, (void)out;
    TODO("7.6");
}

// Exercise 7.6: store one.
void vector_store(Lanes *lanes, const Statement *store, const Spread *spread, Block *out) {
    (void)lanes, (void)store, (void)spread, (void)out;
    TODO("7.6");
}
