// The shrinker's edits.
#include "stand_ins.h"

#include "binary32.h"
#include "body.h"
#include "buffers.h"
#include "language.h"
#include "sketch.h"
#include "week05.h"

// An edge outweighs any number, and a line of its own weighs more than a few edges.
enum { EDGE_WEIGHT = 64, DECLARATION_WEIGHT = 3 * EDGE_WEIGHT, CALL_WEIGHT = 2 * EDGE_WEIGHT };

enum { MOST_SOURCES_TRIED = 6, LARGEST_CONSTANT = 16, LARGEST_DATA = 256 };

static int32_t one(Dtype dtype) {
    return dtype == DTYPE_F32 ? binary32_bits(1.0f) : 1;
}

static int64_t weigh_element(Dtype dtype, int32_t element) {
    if (element == 0 || element == one(dtype)) {
        return element != 0;
    }
    return dtype == DTYPE_I32 && element > 0 && element < 8 ? element : 8;
}

static int64_t weigh_node(Graph *graph, const Node *node) {
    int64_t weight = (int64_t)EDGE_WEIGHT * node->source_count;
    for (int i = 0; i < node->source_count; i++) {
        const Node *source = node->sources[i];
        weight +=
            node_is_literal(source) ? weigh_element(source->type.dtype, node_value(source)) : 0;
    }
    if (graph->language->ops[node->op].required_keys & KEY_BIT(KEY_SLOT)) {
        weight += DECLARATION_WEIGHT;
    }
    const int32_t *data = node->op == OP_BUFFER && !node->fault ? buffers_data(graph, node) : NULL;
    for (int64_t i = 0; data && i < shape_size(node->type.shape); i++) {
        weight += 8 + weigh_element(node->type.dtype, data[i]);
    }
    return weight + (node->op == OP_CALL ? CALL_WEIGHT : 0) + (node->op == OP_ALLOC);
}

int64_t stand_ins_weigh(Graph *graph, const Node *root) {
    NodeList nodes = body_reachable(graph, root);
    int64_t size = shape_size(root->type.shape); // an assert writes out every element
    int64_t weight = graph->language->week >= 4 && size <= INT32_MAX ? 2 * size : 0;
    for (int i = 0; i < nodes.count; i++) {
        weight += weigh_node(graph, nodes.items[i]);
    }
    return weight;
}

static void add(Graph *graph, NodeList *list, const Node *node) {
    PUSH(graph->arena, list, node);
}

// The effects nearest below `node`, as one effect. With none, a value, which nothing waits for.
static const Node *earlier_effects(Graph *graph, const Node *node) {
    const Body *body = body_of(graph, node);
    bool *is_near = NEW(graph->arena, bool, body->count);
    is_near[body->count - 1] = true;
    NodeList effects = {0};
    for (int position = body->count - 1; position >= 0; position--) {
        const Step *step = &body->steps[position];
        if (is_near[position] && step->node != node && step->node->type.kind == KIND_EFFECT) {
            add(graph, &effects, step->node);
            continue;
        }
        for (int i = 0; is_near[position] && i < step->input_count; i++) {
            is_near[step->inputs[i]] = true;
        }
    }
    return effects.count > 0 ? sketch_after(graph, effects.items[0], effects.count, effects.items)
                             : graph_int(graph, 0);
}

static int32_t free_slot(Graph *graph, const Node *root) {
    NodeList buffers = buffers_in(graph, root);
    int32_t slot = 0;
    for (int i = 0; i < buffers.count; i++) {
        slot += buffers.items[i]->attributes[KEY_SLOT] == slot;
    }
    return slot;
}

// Values of any size that take one line: all ones, and from week 5 all different.
static void add_patterns(Graph *graph, NodeList *list, Type type) {
    int64_t size = shape_size(type.shape);
    if (graph->language->week >= 5 && size <= INT32_MAX) {
        const Node *x = sketch_unary(graph, OP_ARANGE, graph_int(graph, (int32_t)size));
        x = type.shape.rank == 1 ? x : sketch_shaped(graph, OP_RESHAPE, x, type.shape);
        add(graph, list, type.dtype == DTYPE_I32 ? x : sketch_cast(graph, x, type.dtype));
    }
    const Node *element = graph_literal(graph, type.dtype, one(type.dtype));
    add(graph, list, sketch_shaped(graph, OP_EXPAND, element, type.shape));
}

// A compiler folds a literal away, and the fault with it. It cannot fold a load.
static void add_values(Graph *graph, NodeList *list, const Node *root, const Node *node,
                       const int32_t *value) {
    int week = graph->language->week;
    int64_t size = shape_size(node->type.shape);
    if (size <= LARGEST_CONSTANT) {
        add(graph, list, sketch_constant(graph, node->type, value));
    }
    if (week >= 4 && node->type.shape.rank > 0) {
        add_patterns(graph, list, node->type);
    }
    if (value && week >= 2 && node->op != OP_RANGE && size <= LARGEST_DATA) {
        const Node *buffer =
            sketch_memory(graph, OP_BUFFER, node->type, free_slot(graph, root), value);
        add(graph, list, sketch_unary(graph, OP_LOAD, buffer));
    }
}

static bool may_replace(const Node *node, const Node *other) {
    return node->fault
               ? other->fault != NULL
               : other->type.kind == node->type.kind && type_matches(other->type, node->type);
}

// Its inputs, and where one is of another type, as the stack under an index is, that one's inputs.
static void add_inputs(Graph *graph, NodeList *list, const Node *node) {
    for (int i = node_first_input(node); i < node->source_count && i < MOST_SOURCES_TRIED; i++) {
        const Node *input = node->sources[i];
        if (may_replace(node, input)) {
            if (!node_is_literal(input)) {
                add(graph, list, input);
            }
            continue;
        }
        for (int k = node_first_input(input); k < input->source_count && k < MOST_SOURCES_TRIED;
             k++) {
            if (may_replace(node, input->sources[k]) && !node_is_literal(input->sources[k])) {
                add(graph, list, input->sources[k]);
            }
        }
    }
}

// Another declaration of the same type, so that one of the two can go.
static void add_peers(Graph *graph, NodeList *list, const Node *root, const Node *node) {
    NodeList nodes = body_reachable(graph, root);
    for (int i = 0; i < nodes.count && list->count < MOST_SOURCES_TRIED; i++) {
        const Node *peer = nodes.items[i];
        bool is_declared = peer->op == node->op || peer->op == OP_BUFFER;
        if (peer != node && is_declared && may_replace(node, peer)) {
            add(graph, list, peer);
        }
    }
}

static void add_for_memory(Graph *graph, NodeList *list, const Node *root, const Node *node,
                           const int32_t *value) {
    if (node->op == OP_BUFFER || node->op == OP_ALLOC) {
        add_peers(graph, list, root, node);
    } else if (node->op != OP_AFTER && shape_size(node->type.shape) <= LARGEST_CONSTANT) {
        add(graph, list,
            sketch_memory(graph, OP_BUFFER, node->type, free_slot(graph, root), value));
    }
}

NodeList stand_ins_smaller(Graph *graph, const Node *root, const Node *node, const int32_t *value) {
    NodeList list = {0};
    if (node->source_count == 0) {
        return list;
    }
    if (!node->fault && node->type.kind == KIND_EFFECT) {
        add(graph, &list, graph_int(graph, 0));
        add(graph, &list, earlier_effects(graph, node));
    } else if (!node->fault && node->type.kind == KIND_VALUE) {
        add_values(graph, &list, root, node, value);
    } else if (!node->fault && node->type.kind == KIND_MEMORY) {
        add_for_memory(graph, &list, root, node, value);
    }
    add_inputs(graph, &list, node);
    if (graph->language->week >= 4 && node->op != OP_CALL &&
        node->sources[0]->type.shape.rank > 0 && !may_replace(node, node->sources[0])) {
        add(graph, &list, node->sources[0]); // its users may do as well with another type
    }
    if (node->op == OP_PARAM) {
        add_peers(graph, &list, root, node);
    }
    if (node->op == OP_CALL && value) {
        add(graph, &list, sketch_inline(graph, node));
    }
    int first = node->op == OP_AFTER ? 1 : node->op == OP_STACK ? 0 : node->source_count - 1;
    for (int i = node->source_count - 1; i >= first && i + MOST_SOURCES_TRIED >= node->source_count;
         i--) {
        const Node *shorter = sketch_with_source(graph, node, i, NULL);
        if (!shorter->fault || node->fault) {
            add(graph, &list, shorter);
        }
    }
    return list;
}

// The same memory with fewer rows, and with its data gone or made plain from one end.
static void add_plainer_memory(Graph *graph, NodeList *list, const Node *node) {
    const int32_t *data = node->op == OP_BUFFER ? buffers_data(graph, node) : NULL;
    int32_t slot = node->attributes[KEY_SLOT];
    Type type = node->type;
    add(graph, list, sketch_memory(graph, node->op, type, slot, NULL));
    if (type.shape.rank > 0) {
        int32_t rows = type.shape.extents[0];
        const int32_t fewer[] = {1, (rows + 1) / 2, rows - 1};
        for (int i = 0; i < COUNT_OF(fewer) && rows > 1; i++) {
            type.shape = shape_prepend(graph->arena, fewer[i], shape_drop(node->type.shape, 1));
            add(graph, list, sketch_memory(graph, node->op, type, slot, data));
        }
    }
    size_t size = (size_t)shape_size(node->type.shape);
    for (size_t run = (size + 1) / 2; data && run > 0 && run * 8 >= size; run /= 2) {
        for (size_t first = 0; first < size; first += run) {
            int32_t *plainer = arena_copy(graph->arena, data, size, size, sizeof *data);
            for (size_t i = first; i < first + run && i < size; i++) {
                plainer[i] = 0;
            }
            add(graph, list, sketch_memory(graph, node->op, node->type, slot, plainer));
        }
    }
}

NodeList stand_ins_plainer(Graph *graph, const Node *root, const Node *node, const int32_t *value) {
    (void)root;
    NodeList list = {0};
    if (value && (node->op == OP_BUFFER || node->op == OP_ALLOC)) {
        add_plainer_memory(graph, &list, node);
        return list;
    }
    for (int i = 0; i < node->source_count && i < MOST_SOURCES_TRIED; i++) {
        const Node *source = node->sources[i];
        if (node_is_literal(source)) {
            Dtype dtype = source->type.dtype;
            int32_t plain = node->op == OP_RANGE ? 2 : one(dtype);
            add(graph, &list,
                sketch_with_source(graph, node, i, graph_literal(graph, dtype, plain)));
        }
    }
    return list;
}
