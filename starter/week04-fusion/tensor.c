// One element of each op, and the loops that ask for them. The contracts, and the tools to write
// them with, are in tensor.h.
#include "tensor.h"

#include <math.h>

#include "floats.h"
#include "shapes.h"
#include "week04.h"

// Exercise 4.3: from indices to an offset.
Address tensor_address(Fusion *fusion, Address start, Shape shape, Indices indices) {
    (void)fusion, (void)start, (void)shape, (void)indices;
    TODO("4.3");
}

// Exercise 4.3: an expand forgets its new axes.
Indices locate_expand(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("4.3");
}

// Exercise 4.3: an index supplies the first axes.
Indices locate_index(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("4.3");
}

// Exercise 4.3: a window adds its offset.
Indices locate_window(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("4.3");
}

// Exercise 4.4: an element of an ALU op.
const Node *element_alu(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("4.4");
}

// Exercise 4.4: an element of a stack.
const Node *element_stack(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("4.4");
}

// Exercise 4.5: open a nest of loops.
Indices tensor_open_loops(Fusion *fusion, Shape shape) {
    (void)fusion, (void)shape;
    TODO("4.5");
}

// Exercise 4.5: close it.
void tensor_close_loops(Fusion *fusion, Shape shape) {
    (void)fusion, (void)shape;
    TODO("4.5");
}

// Exercise 4.5: the loops of one store.
void tensor_write_loops(Fusion *fusion, Tensor *target, Indices prefix, int prefix_count,
                        Tensor *value) {
    (void)fusion, (void)target, (void)prefix, (void)prefix_count, (void)value;
    TODO("4.5");
}

// Exercise 4.5: write a whole value.
void tensor_write(Fusion *fusion, Tensor *target, Tensor *value) {
    (void)fusion, (void)target, (void)value;
    TODO("4.5");
}

// Exercise 4.5: hold a value in memory.
Tensor *tensor_hold(Fusion *fusion, Tensor *value) {
    (void)fusion, (void)value;
    TODO("4.5");
}

// Exercise 4.5: store a value that may read its own target.
void tensor_store(Fusion *fusion, Tensor *target, Tensor *value) {
    (void)fusion, (void)target, (void)value;
    TODO("4.5");
}

// Exercise 4.6: where a fold starts.
const Node *reduce_identity(Graph *graph, const Node *reduce) {
    (void)graph, (void)reduce;
    TODO("4.6");
}

// Exercise 4.6: an element of a reduce.
const Node *element_reduce(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("4.6");
}
