// Which turns of a loop store what was there already. The contracts are in idle.h.
#include "idle.h"

#include <math.h>

#include "floats.h"

// Exercise 10.6: is this what the store will overwrite?
bool idle_is_old(const Idle *idle, const Node *node) {
    for (int i = 0; i < idle->inside->reads.count; i++) {
        const Statement *load = idle->inside->reads.items[i];
        if (load->variable == node) {
            return load->from.offset == idle->store->to.offset;
        }
    }
    return false;
}

// Exercise 10.6: the turns in which an update changes something.
void idle_fence_update(Idle *idle) {
    for (const Node *value = idle->store->value; value->op == OP_WHERE;) {
        bool keeps_if_false = idle_is_old(idle, value->sources[2]);
        if (!keeps_if_false && !idle_is_old(idle, value->sources[1])) {
            return;
        }
        fences_require(&idle->fences, value->sources[0], keeps_if_false);
        value = value->sources[keeps_if_false ? 1 : 2];
    }
}

static bool is_float(const Node *node, float number) {
    return node_is_literal(node) && node_value(node) == float_to_bits(number);
}

static bool adds_to_itself(const Node *value, const Touches *touches) {
    for (int i = 0; value->op == OP_ADD && i < touches->reads.count; i++) {
        const Node *loaded = touches->reads.items[i]->variable;
        if (loaded == value->sources[0] || loaded == value->sources[1]) {
            return true;
        }
    }
    return false;
}

// Exercise 10.7: can a total be -0.0?
bool idle_avoids_minus_zero(const Array *array, const Touches *touches) {
    bool avoids = array->storage == STORAGE_SCRATCH;
    for (int i = 0; avoids && i < touches->writes.count; i++) {
        const Statement *write = touches->writes.items[i];
        if (write->kind != STATEMENT_STORE) {
            avoids = write->kind == STATEMENT_CLEAR;
        } else if (node_is_literal(write->value)) {
            avoids = !is_float(write->value, -0.0f);
        } else {
            avoids = adds_to_itself(write->value, touches);
        }
    }
    return avoids;
}

// Exercise 10.7: does this term change nothing?
bool idle_is_identity(const Idle *idle, Op op, const Node *node) {
    if (node->type.dtype == DTYPE_I32) {
        int32_t identity = op == OP_ADD ? 0 : op == OP_MUL ? 1 : INT32_MIN;
        return node_is_literal(node) && node_value(node) == identity;
    }
    if (op == OP_ADD) {
        return is_float(node, -0.0f) || (is_float(node, 0.0f) && idle->avoids_minus_zero);
    }
    return is_float(node, op == OP_MUL ? 1.0f : -INFINITY);
}

// Exercise 10.8: the turns in which a fold changes something.
void idle_fence_fold(Idle *idle) {
    const Node *value = idle->store->value;
    Op op = value->op;
    if ((op != OP_ADD && op != OP_MUL && op != OP_MAX) || value->type.dtype == DTYPE_BOOL) {
        return;
    }
    bool old_is_first = idle_is_old(idle, value->sources[0]);
    if (!old_is_first && !idle_is_old(idle, value->sources[1])) {
        return;
    }
    for (const Node *term = value->sources[old_is_first ? 1 : 0]; term->op == OP_WHERE;) {
        bool idles_if_false = idle_is_identity(idle, op, term->sources[2]);
        if (!idles_if_false && !idle_is_identity(idle, op, term->sources[1])) {
            return;
        }
        fences_require(&idle->fences, term->sources[0], idles_if_false);
        term = term->sources[idles_if_false ? 1 : 2];
    }
}
