// Checking the loops of a whole program, and scheduling one body.
#include "buffers.h"
#include "nest.h"
#include "week03.h"

static const Verdict *too_deep(Graph *graph, const Node *node) {
    return OVERBUDGET(graph, node, "loops are nested more than %d deep here", LOOP_DEPTH_LIMIT);
}

static bool has_ranges(const Body *body) {
    for (int position = 0; position < body->count; position++) {
        if (body->steps[position].node->op == OP_RANGE) {
            return true;
        }
    }
    return false;
}

const Verdict *nest_build(Graph *graph, const Body *body, Nest *nest) {
    Arena *arena = graph->arena;
    *nest = (Nest){body, NEW(arena, RangeSet, body->count), NEW(arena, int, body->count),
                   NEW(arena, int, body->count)};
    for (int position = 0; position < body->count; position++) {
        nest->end_of[position] = nest->loop_of[position] = NO_STEP;
    }
    if (!has_ranges(body)) {
        return NULL;
    }
    for (int position = 0; position < body->count; position++) {
        nest->open[position] = nest_open_at(arena, nest, position);
        if (nest->open[position].count > LOOP_DEPTH_LIMIT) {
            return too_deep(graph, body->steps[position].node);
        }
    }
    const Verdict *verdict = nest_match_ends(graph, nest);
    if (!verdict) {
        nest_place(nest);
    }
    return verdict;
}

// Records how deep the body's loops go, those in its calls included.
static const Verdict *check_depth(Graph *graph, const Nest *nest, NodeMap *depths) {
    int64_t deepest = 0;
    for (int position = 0; position < nest->body->count; position++) {
        const Node *node = nest->body->steps[position].node;
        int64_t depth = node->op == OP_CALL ? node_map_get_number(depths, node->sources[0]) : 0;
        depth += nest->loop_of[position] == NO_STEP ? 0 : nest_depth(nest, position);
        if (depth > LOOP_DEPTH_LIMIT) {
            return too_deep(graph, node);
        }
        deepest = depth > deepest ? depth : deepest;
    }
    node_map_put_number(graph->arena, depths, nest->body->root, deepest);
    return NULL;
}

const Verdict *nest_check(Compilation *compilation) {
    Graph *graph = compilation->graph;
    NodeList roots = body_roots(graph, compilation->root);
    NodeMap depths = {0};
    const Verdict *verdict = NULL;
    for (int i = 0; !verdict && i < roots.count; i++) {
        const Body *body = body_of(graph, roots.items[i]);
        Nest nest;
        verdict = buffers_check_slots(graph, body->nodes, OP_RANGE);
        verdict = verdict ? verdict : nest_build(graph, body, &nest);
        verdict = verdict ? verdict : check_depth(graph, &nest, &depths);
    }
    return verdict;
}

Schedule nest_schedule(Graph *graph, const Body *body) {
    if (!has_ranges(body)) {
        return backend_straight_schedule(graph, body);
    }
    Nest nest;
    const Verdict *verdict = nest_build(graph, body, &nest);
    if (verdict) {
        fail("a pass broke the program's loops: %s", verdict->why);
    }
    return (Schedule){nest_order(graph->arena, &nest), nest_turns(graph->arena, &nest)};
}
