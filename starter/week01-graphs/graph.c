// Making nodes: look the draft up, and if it is new, work out its type and bounds.
#include "graph.h"

#include <string.h>

#include "bounds.h"
#include "intern.h"
#include "language.h"

Graph *graph_new(Arena *arena, const Language *language) {
    Graph *graph = NEW(arena, Graph, 1);
    graph->arena = arena;
    graph->language = language;
    return graph;
}

// Moving the nodes is most of what a large table costs, so it grows in large steps.
static void grow_table(Graph *graph) {
    graph->table_size = graph->table_size > 0 ? graph->table_size * 4 : 256;
    graph->table = NEW(graph->arena, const Node *, graph->table_size);
    for (int id = 0; id < graph->nodes.count; id++) {
        const Node *node = graph->nodes.items[id];
        *intern_find(graph->table, graph->table_size, node) = node;
    }
}

static const Verdict *check_arity(Graph *graph, const Node *node, const OpInfo *info) {
    int count = node->source_count;
    if (count >= info->min_sources && count <= info->max_sources) {
        return NULL;
    }
    int wanted = count < info->min_sources ? info->min_sources : info->max_sources;
    const char *limit = count < info->min_sources ? "at least " : "at most ";
    return REJECT(graph, node, "%s takes %s%d source%s, not %d", info->name,
                  info->min_sources == info->max_sources ? "" : limit, wanted,
                  wanted == 1 ? "" : "s", count);
}

// An op's own rules run only on sources that are valid, and only on the right number of them.
static const Verdict *infer_type(Graph *graph, Node *node, const OpInfo *info) {
    for (int i = 0; i < node->source_count; i++) {
        if (node->sources[i]->fault) {
            return node->sources[i]->fault;
        }
    }
    const Verdict *fault = check_arity(graph, node, info);
    return fault || !info->infer ? fault : info->infer(graph, node, &node->type);
}

static void derive_facts(Graph *graph, Node *node) {
    const OpInfo *info = &graph->language->ops[node->op];
    node->is_pure = !info->is_impure;
    for (int i = 0; i < node->source_count; i++) {
        node->is_pure &= node->sources[i]->is_pure;
    }
    node->fault = infer_type(graph, node, info);
    node->bounds = INTERVAL_FULL;
    if (!node->fault && node->type.kind == KIND_VALUE && node->type.dtype != DTYPE_F32) {
        Interval exact = info->bounds ? info->bounds(node) : INTERVAL_FULL;
        node->bounds = bounds_fit(node->type.dtype, exact);
    }
}

const Node *graph_add(Graph *graph, const Node *draft) {
    if ((size_t)graph->nodes.count * 2 >= graph->table_size) {
        grow_table(graph);
    }
    const Node **cell = intern_find(graph->table, graph->table_size, draft);
    if (*cell) {
        return *cell;
    }
    int count = draft->source_count;
    Node *node = NEW(graph->arena, Node, 1);
    node->op = draft->op;
    node->source_count = count;
    node->sources = arena_copy(graph->arena, draft->sources, count, count, sizeof(const Node *));
    memcpy(node->attributes, draft->attributes, sizeof node->attributes);
    node->id = graph->nodes.count;
    node->place = graph->place;

    *cell = node;
    PUSH(graph->arena, &graph->nodes, node);
    derive_facts(graph, node);
    return node;
}

const Node *graph_rebuild(Graph *graph, const Node *node, const Node *const *sources) {
    Node draft = *node;
    draft.sources = sources;
    return graph_add(graph, &draft);
}

const Node *graph_literal(Graph *graph, Dtype dtype, int32_t value) {
    Node draft = {.op = OP_CONST, .attributes = {[KEY_VALUE] = value, [KEY_DTYPE] = dtype}};
    return graph_add(graph, &draft);
}

const Node *graph_int(Graph *graph, int32_t value) {
    return graph_literal(graph, DTYPE_I32, value);
}

const Node *graph_binary(Graph *graph, Op op, const Node *x, const Node *y) {
    const Node *sources[] = {x, y};
    return graph_add(graph, &(Node){.op = op, .source_count = 2, .sources = sources});
}

const char *graph_op_name(const Graph *graph, const Node *node) {
    return graph->language->ops[node->op].name;
}

const char *graph_type_name(const Graph *graph, const Node *node) {
    Type type = node->type;
    if (type.kind == KIND_NOTHING || type.kind == KIND_EFFECT) {
        return type.kind == KIND_EFFECT ? "an effect" : "void";
    }
    Text name = text_new(graph->arena);
    text_print(&name, "%s", graph->language->dtypes[type.dtype].name);
    for (int axis = 0; axis < type.shape.rank; axis++) {
        text_print(&name, "%c%d", axis == 0 ? '[' : ' ', type.shape.extents[axis]);
    }
    text_print(&name, "%s%s", type.shape.rank > 0 ? "]" : "",
               type.kind == KIND_MEMORY ? " memory" : "");
    return name.data;
}
