// Offsets as sums of multiples.
#include "stride.h"

enum { EFFORT = 128 };

bool stride_add(Linear *sum, const Node *offset, int64_t factor) {
    return linear_collect(sum, offset, factor, &(int){EFFORT});
}

Linear stride_terms(const Node *offset) {
    Linear sum = {0};
    if (!stride_add(&sum, offset, 1)) {
        sum = (Linear){0};
        linear_add_term(&sum, offset, 1);
    }
    return sum;
}

int64_t stride_factor(const Linear *sum, const Node *node) {
    for (int i = 0; i < sum->count; i++) {
        if (sum->terms[i].node == node) {
            return sum->terms[i].factor;
        }
    }
    return 0;
}

bool stride_is(Stride stride, int64_t step) {
    return stride.kind == STRIDE_EXACT && stride.step == step;
}
