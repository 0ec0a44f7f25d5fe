// Index arithmetic in 64 bits, for reshaping a run of axes with 2^31 elements or more. UIR has no
// such dtype, so it is one op, whose sources and result are all i32.
#ifndef WIDE_INDEX_H
#define WIDE_INDEX_H

#include "tensor.h"

// The index on `axis` of `source` of the element that has `indices` in `result`. The two shapes
// have the same number of elements.
const Node *wide_index(Fusion *fusion, Indices indices, Shape result, Shape source, int axis);

void wide_index_install(Language *language);

#endif
