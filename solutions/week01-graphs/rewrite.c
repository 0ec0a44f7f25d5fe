// Matching patterns, driving rules to a fixed point, and inlining. The contracts are in pattern.h
// and rewrite.h.
#include "rewrite.h"

#include "body.h"

// Exercise 1.11: match a pattern.
bool pattern_match(const Pattern *pattern, const Node *node, const Node **captures) {
    if (pattern->kind == PATTERN_LITERAL) {
        return node_is_literal(node) && node_value(node) == pattern->value;
    }
    if (pattern->kind != PATTERN_OP) {
        const Node *earlier = captures[pattern->capture];
        captures[pattern->capture] = node;
        return (!earlier || earlier == node) &&
               (pattern->kind == PATTERN_ANY || node_is_literal(node));
    }
    if (node->op != pattern->op) {
        return false;
    }
    int count = 0;
    for (; count < PATTERN_SOURCE_LIMIT && pattern->sources[count]; count++) {
        if (count == node->source_count ||
            !pattern_match(pattern->sources[count], node->sources[count], captures)) {
            return false;
        }
    }
    return count == node->source_count;
}

// Pushes `node` unless it is finished, and says whether it did.
static bool wait_for(Rewriter *rewriter, const Node *node) {
    if (node_map_get(&rewriter->finished, node)) {
        return false;
    }
    PUSH(rewriter->graph->arena, &rewriter->stack, node);
    return true;
}

// Finishes `node`, or pushes what must be finished before it.
static void work_on(Rewriter *rewriter, const Node *node) {
    bool is_waiting = false;
    for (int i = node->source_count - 1; i >= rewriter_first_source(rewriter, node); i--) {
        is_waiting |= wait_for(rewriter, node->sources[i]);
    }
    if (is_waiting) {
        return;
    }
    const Node *next = rewriter_successor(rewriter, node);
    if (next == node || !wait_for(rewriter, next)) {
        const Node *final = next == node ? node : node_map_get(&rewriter->finished, next);
        node_map_put(rewriter->graph->arena, &rewriter->finished, node, final);
    }
}

// Exercise 1.11: rewrite until no rule applies.
const Node *rewrite(Rewriter *rewriter, const Node *root) {
    wait_for(rewriter, root);
    while (rewriter->stack.count > 0) {
        const Node *top = rewriter->stack.items[rewriter->stack.count - 1];
        if (node_map_get(&rewriter->finished, top)) {
            rewriter->stack.count--;
        } else {
            work_on(rewriter, top);
        }
    }
    return node_map_get(&rewriter->finished, root);
}

// Exercise 1.12: put a call's arguments into its body.
const Node *rewrite_inline_call(Graph *graph, const Node *call) {
    const Body *body = body_of(graph, call->sources[0]);
    const Node **copies = NEW(graph->arena, const Node *, body->count);
    for (int i = 0; i < body->count; i++) {
        const Node *node = body->steps[i].node;
        if (node->op == OP_PARAM) {
            copies[i] = call->sources[1 + node->attributes[KEY_SLOT]];
            continue;
        }
        // A nested call keeps its body, whose params are that call's to fill.
        const Node **sources = NEW(graph->arena, const Node *, node->source_count);
        int first = node_first_input(node);
        for (int k = 0; k < node->source_count; k++) {
            sources[k] = k < first ? node->sources[k] : copies[body->steps[i].inputs[k - first]];
        }
        copies[i] = graph_rebuild(graph, node, sources);
    }
    return copies[body->count - 1];
}
