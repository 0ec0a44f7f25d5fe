// Shortening every axis of one length.
#include "resize.h"

#include "body.h"
#include "buffers.h"
#include "sketch.h"
#include "week05.h"

typedef struct {
    Graph *graph;
    int32_t from, to;
} Resize;

static Shape resized(const Resize *resize, Shape shape) {
    int32_t *extents = NEW(resize->graph->arena, int32_t, shape.rank);
    for (int axis = 0; axis < shape.rank; axis++) {
        extents[axis] = shape.extents[axis] == resize->from ? resize->to : shape.extents[axis];
    }
    return (Shape){shape.rank, extents};
}

// A reshape keeps its size by giving its longest axis whatever the others leave.
static Shape refitted(const Resize *resize, Shape shape, int64_t size) {
    shape = resized(resize, shape);
    int32_t *extents = (int32_t *)shape.extents;
    int longest = 0;
    for (int axis = 0; axis < shape.rank; axis++) {
        longest = extents[axis] > extents[longest] ? axis : longest;
    }
    if (shape.rank > 0 && size <= INT32_MAX) {
        extents[longest] = 1;
        extents[longest] = (int32_t)((size - 1) / shape_size(shape) + 1);
    }
    return shape;
}

static const Node *resize_node(const Resize *resize, const Node *node, const Node **sources) {
    Graph *graph = resize->graph;
    Type type = node->type;
    type.shape = resized(resize, type.shape);
    Node draft = *node;
    draft.sources = sources;
    switch (node->fault ? OP_CONST : node->op) {
    case OP_BUFFER:
    case OP_ALLOC:
        return sketch_memory(graph, node->op, type, node->attributes[KEY_SLOT],
                             node->op == OP_BUFFER ? buffers_data(graph, node) : NULL);
    case OP_STACK:
        // A list of integers is more likely to have one for each axis of something.
        draft.source_count = type.dtype == DTYPE_I32 && resize->from <= 4 ? node->source_count
                                                                          : type.shape.extents[0];
        break;
    case OP_EXPAND:
        type.shape.rank -= node->sources[0]->type.shape.rank;
        sources[1] = sketch_shape(graph, type.shape);
        break;
    case OP_RESHAPE:
        sources[1] = sketch_shape(
            graph, refitted(resize, node->type.shape, shape_size(sources[0]->type.shape)));
        break;
    case OP_SHRINK:
    case OP_PAD:
        sources[2] = sketch_shape(graph, type.shape);
        break;
    case OP_ARANGE:
    case OP_RANGE:
    case OP_MOD: {
        const Node **length = &sources[node->source_count - 1];
        *length =
            *length == graph_int(graph, resize->from) ? graph_int(graph, resize->to) : *length;
        break;
    }
    default:
        break;
    }
    return graph_add(graph, &draft);
}

const Node *resize_axes(Graph *graph, const Node *root, int32_t from, int32_t to) {
    Resize resize = {graph, from, to};
    NodeList nodes = body_reachable(graph, root);
    NodeMap images = {0};
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        const Node **sources = NEW(graph->arena, const Node *, node->source_count);
        for (int k = 0; k < node->source_count; k++) {
            sources[k] = node_map_get(&images, node->sources[k]);
        }
        node_map_put(graph->arena, &images, node, resize_node(&resize, node, sources));
    }
    return node_map_get(&images, root);
}
