// The elements that are asked for between these two calls are forgotten at the second.
#ifndef TENSOR_SCOPE_H
#define TENSOR_SCOPE_H

#include "tensor.h"

void scope_open(Fusion *fusion);
void scope_close(Fusion *fusion);

#endif
