// Checks the interpreter's f32 ops against the same ops on doubles.
#include "exact.h"

#include <math.h>

#include "binary32.h"
#include "body.h"
#include "meaning.h"
#include "week02.h"
#include "week04.h"
#include "week05.h"

// Static, because a meaning is given only its cell.
static bool has_rounded;

bool exact_is_kept(Dtype dtype, int32_t element) {
    return dtype != DTYPE_F32 || (element & INT32_MAX) == 0 || isnormal(binary32_value(element));
}

const char *exact_obstacle(Graph *graph, const Node *root) {
    NodeList nodes = body_reachable(graph, root);
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        if (node->op == OP_RECIP || node->op == OP_SQRT || node->op == OP_EXP2 ||
            node->op == OP_LOG2) {
            return "it uses recip, sqrt, exp2 or log2";
        }
        if (node_is_literal(node) && !exact_is_kept(node->type.dtype, node_value(node))) {
            return "it has an infinite, NaN or subnormal literal";
        }
    }
    return NULL;
}

static int32_t watched_op(const Cell *cell, const int32_t *x) {
    const Node *node = cell->node;
    Op op = node->op == OP_REDUCE ? (Op)node->attributes[KEY_OP] : node->op;
    int32_t bits = week01_meanings[op].element(cell, x);
    double result = binary32_value(bits);
    if (op == OP_CAST) {
        has_rounded |= cell->inputs[0]->node->type.dtype == DTYPE_I32 && result != x[0];
    } else if (op != OP_MAX) {
        // A double holds any product of two floats. It may round a sum, but not both differences.
        double a = binary32_value(x[0]), b = binary32_value(x[1]);
        has_rounded |= op == OP_MUL ? result != a * b : result - a != b || result - b != a;
    }
    has_rounded |= !exact_is_kept(DTYPE_F32, bits);
    return bits;
}

void exact_watch(Interpreter *interpreter, Graph *graph, const Node *root) {
    NodeList roots = body_roots(graph, root);
    for (int i = 0; i < roots.count; i++) {
        Frame *frame = interpreter_frame(interpreter, roots.items[i]);
        for (Cell *cell = frame->cells; cell < frame->cells + frame->count; cell++) {
            Op op = cell->node->op;
            bool is_float = cell->size > 0 && cell->node->type.dtype == DTYPE_F32;
            if (is_float && op == OP_REDUCE) {
                cell->meaning.fold = watched_op;
            } else if (is_float && (op == OP_ADD || op == OP_MUL || op == OP_CAST)) {
                cell->meaning.element = watched_op;
            }
        }
    }
}

bool exact_saw_rounding(void) {
    bool saw = has_rounded;
    has_rounded = false;
    return saw;
}
