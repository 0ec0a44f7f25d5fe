// The interpreter's floats are the processor's, whose flags record every rounding.
#include "exact.h"

#include <fenv.h>
#include <math.h>

#include "binary32.h"
#include "body.h"
#include "week02.h"
#include "week05.h"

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

void exact_start_watching(void) {
    feclearexcept(FE_ALL_EXCEPT);
}

bool exact_saw_rounding(void) {
    return fetestexcept(FE_ALL_EXCEPT) != 0;
}
