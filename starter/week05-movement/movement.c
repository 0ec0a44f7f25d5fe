// The movement ops as index arithmetic. The contracts and some tools are in movement.h.
#include "movement.h"

#include "shapes.h"
#include "wide_index.h"

// Exercise 5.4: a permute sends each index to its axis.
Indices locate_permute(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("5.4");
}

// Exercise 5.4: a shrink adds its offsets.
Indices locate_shrink(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("5.4");
}

// Exercise 5.5: a reshape flattens, then divides.
Indices locate_reshape(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("5.5");
}

// Exercise 5.6: a pad reads somewhere safe, then chooses.
const Node *element_pad(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("5.6");
}

// Exercise 5.6: an arange is its own index.
const Node *element_arange(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("5.6");
}

// Exercise 5.6: a gather looks its first index up.
const Node *element_gather(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor, (void)indices;
    TODO("5.6");
}
