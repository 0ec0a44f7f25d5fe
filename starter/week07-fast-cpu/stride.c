// Finding strides. The contract and some tools are in stride.h.
#include "stride.h"

// Exercise 7.1: how far an address moves in one turn.
Stride stride_of(const Node *offset, const Node *counter, Reach *varying) {
    (void)offset, (void)counter, (void)varying;
    TODO("7.1");
}
