// Finding strides. The contract and some tools are in stride.h.
#include "stride.h"

// A pad's clamp is two deep. The limit keeps a long chain of them from using up the stack.
enum { CLAMP_DEPTH = 8 };

static Stride stride_within(const Node *offset, const Node *counter, Reach *varying, int depth) {
    Linear sum = stride_terms(offset);
    Stride stride = {STRIDE_EXACT, 0};
    for (const Term *term = sum.terms; term < sum.terms + sum.count; term++) {
        const Node *node = term->node;
        if (node == counter) {
            stride.step += term->factor;
        } else if (reach_has(varying, node)) {
            bool is_clamp = node->op == OP_MAX && node_is_literal(node->sources[1]);
            Stride inner = is_clamp && depth < CLAMP_DEPTH
                               ? stride_within(node->sources[0], counter, varying, depth + 1)
                               : (Stride){STRIDE_UNKNOWN, 0};
            if (inner.kind == STRIDE_UNKNOWN || inner.step > INT32_MAX || inner.step < INT32_MIN) {
                return (Stride){STRIDE_UNKNOWN, 0};
            }
            stride = (Stride){STRIDE_CLAMPED, stride.step + inner.step * term->factor};
        }
    }
    return stride;
}

// Exercise 7.1: how far an address moves in one turn.
Stride stride_of(const Node *offset, const Node *counter, Reach *varying) {
    return stride_within(offset, counter, varying, 0);
}
