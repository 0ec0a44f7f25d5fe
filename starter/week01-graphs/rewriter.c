// One step of rewriting: choosing a rule, and refusing a replacement that is not safe.
#include "body.h"
#include "printer.h"
#include "rewrite.h"

enum { TRACE_DEPTH = 3 };

Rewriter rewriter_new(Graph *graph, RewriteMode mode, Text *trace) {
    return (Rewriter){.graph = graph, .mode = mode, .trace = trace};
}

int rewriter_first_source(const Rewriter *rewriter, const Node *node) {
    return rewriter->mode == REWRITE_INLINE ? node_first_input(node) : 0;
}

// Dropping a load, a store or a range would change what happens and where, even if the value is
// the same. So of impure nodes only an ALU op is replaced, and only by its one impure source.
static bool keeps_effects(const Graph *graph, const Node *node, const Node *replacement) {
    if (!graph->language->ops[node->op].is_alu) {
        return node->is_pure;
    }
    for (int i = 0; i < node->source_count; i++) {
        if (!node->sources[i]->is_pure && node->sources[i] != replacement) {
            return false;
        }
    }
    return true;
}

static bool accept(Rewriter *rewriter, const char *rule, const Node *node,
                   const Node *replacement) {
    if (!replacement || replacement == node) {
        return false;
    }
    Graph *graph = rewriter->graph;
    if (replacement->fault || !type_matches(replacement->type, node->type)) {
        fail("the rule \"%s\" made %s into %s", rule, graph_type_name(graph, node),
             replacement->fault ? replacement->fault->why : graph_type_name(graph, replacement));
    }
    // With wider bounds, an index that was proved to be in range might no longer be.
    if (!interval_contains(node->bounds, replacement->bounds) ||
        !keeps_effects(graph, node, replacement)) {
        return false;
    }
    if (rewriter->trace) {
        text_print(rewriter->trace, "%s\n    ", rule);
        printer_expression(graph, node, TRACE_DEPTH, NULL, rewriter->trace);
        text_print(rewriter->trace, "  =>  ");
        printer_expression(graph, replacement, TRACE_DEPTH, NULL, rewriter->trace);
        text_print(rewriter->trace, "\n");
    }
    return true;
}

static bool allows_captures(const RuleSet *set, const Match *match) {
    for (int i = 0; set->may_capture && i < CAPTURE_LIMIT; i++) {
        if (match->at[i] && !set->may_capture(match->at[i])) {
            return false;
        }
    }
    return true;
}

static const Node *apply_set(Rewriter *rewriter, const RuleSet *set, const Node *node) {
    if (set->covers && !set->covers(node)) {
        return NULL;
    }
    for (const Rule *rule = set->rules; rule < set->rules + set->count; rule++) {
        Match match = {.graph = rewriter->graph, .node = node};
        if (pattern_match(rule->pattern, node, match.at) && allows_captures(set, &match)) {
            const Node *replacement = rule->replace(&match);
            if (accept(rewriter, rule->name, node, replacement)) {
                return replacement;
            }
        }
    }
    return NULL;
}

// Week 1's inliner need not know later weeks' attributes. Lowering takes the calls that have any.
static bool has_later_attributes(Graph *graph, const Node *call) {
    NodeList nodes = body_of(graph, call->sources[0])->nodes;
    for (int i = 0; i < nodes.count; i++) {
        for (Key key = WEEK01_KEY_END; key < KEY_LIMIT; key++) {
            if (nodes.items[i]->attributes[key] != 0) {
                return true;
            }
        }
    }
    return false;
}

static const Node *apply_rules(Rewriter *rewriter, const Node *node) {
    const Language *language = rewriter->graph->language;
    for (int i = 0; !node_is_literal(node) && i < language->rule_sets.count; i++) {
        const Node *replacement = apply_set(rewriter, language->rule_sets.items[i], node);
        if (replacement) {
            return replacement;
        }
    }
    if (node->op == OP_CALL && node->is_pure && rewriter->mode == REWRITE_INLINE &&
        !has_later_attributes(rewriter->graph, node)) {
        const Node *body = rewrite_inline_call(rewriter->graph, node);
        if (accept(rewriter, "inline a call", node, body)) {
            return body;
        }
    }
    return node;
}

static const Node *on_finished_sources(Rewriter *rewriter, const Node *node) {
    const Node **sources = NULL;
    for (int i = rewriter_first_source(rewriter, node); i < node->source_count; i++) {
        const Node *source = node_map_get(&rewriter->finished, node->sources[i]);
        if (!source) {
            fail("rewriter_successor was called on a node with an unfinished source");
        }
        if (source != node->sources[i]) {
            sources = sources ? sources
                              : arena_copy(rewriter->graph->arena, node->sources,
                                           node->source_count, node->source_count, sizeof *sources);
            sources[i] = source;
        }
    }
    return sources ? graph_rebuild(rewriter->graph, node, sources) : node;
}

const Node *rewriter_successor(Rewriter *rewriter, const Node *node) {
    const Node *successor = node_map_get(&rewriter->successors, node);
    if (!successor) {
        successor = on_finished_sources(rewriter, node);
        successor = successor == node ? apply_rules(rewriter, node) : successor;
    }
    if (successor != node) {
        node_map_put(rewriter->graph->arena, &rewriter->successors, node, successor);
    }
    return successor;
}
