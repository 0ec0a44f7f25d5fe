// The rules about whole programs and calls. The contracts are in check.h, and the walks in body.h.
#include "check.h"

#include <inttypes.h>

#include "body.h"

// Exercise 1.9: every node must be used.
const Verdict *check_all_reachable(Graph *graph, const Node *root) {
    // Both lists are in creation order, so from the back they agree up to the newest stray node.
    NodeList reached = body_reachable(graph, root);
    for (int back = 1; back <= graph->nodes.count; back++) {
        const Node *node = graph->nodes.items[graph->nodes.count - back];
        if (back > reached.count || reached.items[reached.count - back] != node) {
            return REJECT(graph, node, "this %s is never used", graph_op_name(graph, node));
        }
    }
    return NULL;
}

// Exercise 1.9: a param belongs in a call's body.
const Verdict *check_no_free_params(Graph *graph, const Node *root) {
    const Body *body = body_of(graph, root);
    for (int i = 0; i < body->count; i++) {
        if (body->steps[i].node->op == OP_PARAM) {
            return REJECT(graph, body->steps[i].node,
                          "this param is used outside every call's body");
        }
    }
    return NULL;
}

static const Verdict *check_argument(Graph *graph, const Node *call, const Node *param) {
    int32_t slot = param->attributes[KEY_SLOT];
    const Node *argument = call->sources[1 + slot];
    if (!type_matches(argument->type, param->type)) {
        return REJECT(graph, call, "the argument for slot %" PRId32 " is %s, but its param is %s",
                      slot, graph_type_name(graph, argument), graph_type_name(graph, param));
    }
    if (!interval_contains(param->bounds, argument->bounds)) {
        return REJECT(graph, call,
                      "the argument for slot %" PRId32 " has bounds [%" PRId64 ", %" PRId64
                      "], which are not inside its param's limits",
                      slot, argument->bounds.low, argument->bounds.high);
    }
    return NULL;
}

// Exercise 1.10: a call's arguments must suit its params.
const Verdict *check_call(Graph *graph, const Node *call) {
    const Body *body = body_of(graph, call->sources[0]);
    int argument_count = call->source_count - 1;
    bool *is_taken = NEW(graph->arena, bool, argument_count);
    const Verdict *verdict = NULL;
    for (int i = 0; !verdict && i < body->count; i++) {
        const Node *node = body->steps[i].node;
        if (node->op != OP_PARAM) {
            continue;
        }
        int32_t slot = node->attributes[KEY_SLOT];
        if (slot >= argument_count || is_taken[slot]) {
            return REJECT(graph, call, "this call has %s for slot %" PRId32,
                          slot >= argument_count ? "no argument" : "two different params", slot);
        }
        is_taken[slot] = true;
        verdict = check_argument(graph, call, node);
    }
    return verdict;
}

static int64_t own_cost(const Node *node) {
    bool is_free = node->op == OP_CONST || node->op == OP_PARAM || node->op == OP_ASSERT;
    return is_free ? 0 : shape_size(node->type.shape);
}

// Exercise 1.10: what a body costs.
int64_t cost_of(Graph *graph, const Node *root) {
    NodeList roots = body_roots(graph, root);
    NodeMap costs = {0};
    for (int r = 0; r < roots.count; r++) {
        const Body *body = body_of(graph, roots.items[r]);
        int64_t total = 0;
        for (int i = 0; i < body->count; i++) {
            const Node *node = body->steps[i].node;
            int64_t callee =
                node->op == OP_CALL ? node_map_get_number(&costs, node->sources[0]) : 0;
            total = saturating_add(total, saturating_add(own_cost(node), callee));
        }
        node_map_put_number(graph->arena, &costs, body->root, total);
    }
    return node_map_get_number(&costs, root);
}
