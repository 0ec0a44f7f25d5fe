// Walks over the graph, with a work list in place of recursion.
#include "body.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b) {
    return (*(const Node *const *)a)->id - (*(const Node *const *)b)->id;
}

static void visit(Graph *graph, NodeList *found, const Node *node) {
    if (!graph->marks.items[node->id]) {
        graph->marks.items[node->id] = 1;
        PUSH(graph->arena, found, node);
    }
}

// Starts a walk: a list of just `root`, which is marked.
static NodeList start_walk(Graph *graph, const Node *root) {
    while (graph->marks.count < graph->nodes.count) {
        PUSH(graph->arena, &graph->marks, 0);
    }
    NodeList found = {0};
    graph->marks.items[root->id] = 1;
    PUSH(graph->arena, &found, root);
    return found;
}

static void clear_marks(Graph *graph, NodeList nodes) {
    for (int i = 0; i < nodes.count; i++) {
        graph->marks.items[nodes.items[i]->id] = 0;
    }
}

// Sorts the marked nodes and clears their marks. None is newer than `root`.
static void finish_walk(Graph *graph, NodeList nodes, const Node *root) {
    // When they are much of the graph, picking them out in order is quicker than sorting.
    if (nodes.count > root->id / 16) {
        for (int id = 0, count = 0; id <= root->id; id++) {
            if (graph->marks.items[id]) {
                nodes.items[count++] = graph->nodes.items[id];
            }
        }
    } else {
        qsort(nodes.items, nodes.count, sizeof *nodes.items, compare_ids);
    }
    clear_marks(graph, nodes);
}

static NodeList collect(Graph *graph, const Node *root, bool enters_bodies) {
    NodeList found = start_walk(graph, root);
    for (int next = 0; next < found.count; next++) {
        const Node *node = found.items[next];
        for (int i = enters_bodies ? 0 : node_first_input(node); i < node->source_count; i++) {
            visit(graph, &found, node->sources[i]);
        }
    }
    finish_walk(graph, found, root);
    return found;
}

static const Step *number_steps(Graph *graph, NodeList nodes) {
    Step *steps = NEW(graph->arena, Step, nodes.count);
    int *position_of = graph->marks.items;
    for (int position = 0; position < nodes.count; position++) {
        const Node *node = nodes.items[position];
        int first = node_first_input(node);
        int *inputs = NEW(graph->arena, int, node->source_count - first);
        for (int i = first; i < node->source_count; i++) {
            inputs[i - first] = position_of[node->sources[i]->id];
        }
        steps[position] = (Step){node, node->source_count - first, inputs};
        position_of[node->id] = position;
    }
    clear_marks(graph, nodes);
    return steps;
}

const Body *body_of(Graph *graph, const Node *root) {
    const Body *known = node_map_get(&graph->bodies, root);
    if (known) {
        return known;
    }
    NodeList nodes = collect(graph, root, false);
    Body *body = NEW(graph->arena, Body, 1);
    *body = (Body){root, nodes.count, number_steps(graph, nodes), nodes};
    node_map_put(graph->arena, &graph->bodies, root, body);
    return body;
}

NodeList body_reachable(Graph *graph, const Node *root) {
    if (graph->reached.count == 0 || graph->reached.items[graph->reached.count - 1] != root) {
        graph->reached = collect(graph, root, true);
    }
    return graph->reached;
}

NodeList body_roots(Graph *graph, const Node *root) {
    NodeList nodes = body_reachable(graph, root);
    NodeList roots = start_walk(graph, root);
    for (int i = 0; i < nodes.count; i++) {
        if (node_first_input(nodes.items[i]) > 0) {
            visit(graph, &roots, nodes.items[i]->sources[0]);
        }
    }
    finish_walk(graph, roots, root);
    return roots;
}
