// Making and editing nodes for the generator and the shrinker.
#include "sketch.h"

#include "body.h"
#include "buffers.h"
#include "week05.h"

const Node *sketch_node(Graph *graph, Op op, int count, const Node *const *sources) {
    return graph_add(graph, &(Node){.op = op, .source_count = count, .sources = sources});
}

const Node *sketch_with_int(Graph *graph, Op op, const Node *x, int64_t y) {
    return graph_binary(graph, op, x, graph_int(graph, (int32_t)y));
}

const Node *sketch_unary(Graph *graph, Op op, const Node *x) {
    return sketch_node(graph, op, 1, &x);
}

const Node *sketch_list(Graph *graph, int count, const Node *const *items) {
    return sketch_node(graph, count > 0 ? OP_STACK : OP_EMPTY, count, items);
}

const Node *sketch_numbers(Graph *graph, int count, const int32_t *numbers) {
    const Node **items = NEW(graph->arena, const Node *, count);
    for (int i = 0; i < count; i++) {
        items[i] = graph_int(graph, numbers[i]);
    }
    return sketch_list(graph, count, items);
}

const Node *sketch_shape(Graph *graph, Shape shape) {
    return shape.rank == 1 ? graph_int(graph, shape.extents[0])
                           : sketch_numbers(graph, shape.rank, shape.extents);
}

const Node *sketch_shaped(Graph *graph, Op op, const Node *x, Shape shape) {
    return graph_binary(graph, op, x, sketch_shape(graph, shape));
}

const Node *sketch_permute(Graph *graph, const Node *x, const int32_t *order) {
    return graph_binary(graph, OP_PERMUTE, x, sketch_numbers(graph, x->type.shape.rank, order));
}

const Node *sketch_reduce(Graph *graph, const Node *x, Op fold, int outer, int pop) {
    Node draft = {.op = OP_REDUCE, .source_count = 1, .sources = &x};
    draft.attributes[KEY_OP] = fold;
    draft.attributes[KEY_OUTER] = outer;
    draft.attributes[KEY_POP] = pop;
    return graph_add(graph, &draft);
}

const Node *sketch_bitcast(Graph *graph, const Node *x) {
    Node draft = {.op = OP_BITCAST, .source_count = 1, .sources = &x};
    draft.attributes[KEY_DTYPE] = x->type.dtype == DTYPE_I32 ? DTYPE_F32 : DTYPE_I32;
    return graph_add(graph, &draft);
}

const Node *sketch_cast(Graph *graph, const Node *x, Dtype dtype) {
    Node draft = {.op = OP_CAST, .source_count = 1, .sources = &x};
    draft.attributes[KEY_DTYPE] = dtype;
    return graph_add(graph, &draft);
}

const Node *sketch_range(Graph *graph, int32_t slot, int32_t turns) {
    const Node *length = graph_int(graph, turns);
    Node draft = {.op = OP_RANGE, .source_count = 1, .sources = &length};
    draft.attributes[KEY_SLOT] = slot;
    return graph_add(graph, &draft);
}

const Node *sketch_param(Graph *graph, int32_t slot, Dtype dtype, const Interval *limits) {
    const Node *sources[2] = {sketch_node(graph, OP_EMPTY, 0, NULL)};
    if (limits) {
        const Node *low = graph_literal(graph, dtype, (int32_t)limits->low);
        const Node *high = graph_literal(graph, dtype, (int32_t)limits->high);
        sources[1] = graph_binary(graph, OP_STACK, low, high);
    }
    Node draft = {.op = OP_PARAM, .source_count = limits ? 2 : 1, .sources = sources};
    draft.attributes[KEY_SLOT] = slot;
    draft.attributes[KEY_DTYPE] = dtype;
    return graph_add(graph, &draft);
}

const Node *sketch_constant(Graph *graph, Type type, const int32_t *elements) {
    if (type.shape.rank == 0) {
        return graph_literal(graph, type.dtype, elements ? elements[0] : 0);
    }
    int count = type.shape.extents[0];
    const Node **rows = NEW(graph->arena, const Node *, count);
    type.shape = shape_drop(type.shape, 1);
    for (int i = 0; i < count; i++) {
        rows[i] =
            sketch_constant(graph, type, elements ? elements + i * shape_size(type.shape) : NULL);
    }
    return sketch_node(graph, OP_STACK, count, rows);
}

const Node *sketch_memory(Graph *graph, Op op, Type type, int32_t slot, const int32_t *data) {
    const Node *shape = sketch_shape(graph, type.shape);
    Node draft = {.op = op, .source_count = 1, .sources = &shape};
    draft.attributes[KEY_SLOT] = slot;
    draft.attributes[KEY_DTYPE] = type.dtype;
    if (data) {
        draft.attributes[KEY_DATA] =
            buffers_intern_data(graph, type.dtype, shape_size(type.shape), data);
    }
    return graph_add(graph, &draft);
}

static bool is_effect(const Node *node) {
    return node->type.kind == KIND_EFFECT;
}

const Node *sketch_after(Graph *graph, const Node *x, int count, const Node *const *waits) {
    NodeList sources = {0};
    PUSH(graph->arena, &sources, x);
    for (int i = 0; i < count; i++) {
        const Node *wait = waits[i];
        bool repeats = wait == x || wait == sources.items[sources.count - 1];
        if (wait && !repeats && (wait->fault || is_effect(wait) || wait->op == OP_RANGE)) {
            PUSH(graph->arena, &sources, wait);
        }
    }
    return sources.count == 1 ? x : sketch_node(graph, OP_AFTER, sources.count, sources.items);
}

// Nearest first, since a loop's range is near its `end` however much comes before the loop.
bool sketch_reaches(const Node *root, const Node *node) {
    Arena scratch = {0};
    NodeMap seen = {0};
    NodeList queue = {0};
    PUSH(&scratch, &queue, root);
    int next = 0;
    for (; next < queue.count && queue.items[next] != node; next++) {
        const Node *user = queue.items[next];
        for (int i = node_first_input(user); i < user->source_count; i++) {
            const Node *source = user->sources[i];
            if (source->id >= node->id && !node_map_get(&seen, source)) {
                node_map_put(&scratch, &seen, source, source);
                PUSH(&scratch, &queue, source);
            }
        }
    }
    arena_free(&scratch);
    return next < queue.count;
}

// `node` with other sources, some of which may have stopped being effects or ranges.
static const Node *mend(Graph *graph, const Node *node, const Node **sources) {
    int count = node->source_count;
    if (node->op == OP_AFTER && !node->fault) {
        // A group of effects is led by the first that is left.
        int first = 0;
        while (is_effect(node) && first < count && !is_effect(sources[first])) {
            first++;
        }
        return first == count ? sources[0]
                              : sketch_after(graph, sources[first], count - 1, sources + 1);
    }
    if (node->op == OP_END && !node->fault &&
        (sources[1]->op != OP_RANGE || !sketch_reaches(sources[0], sources[1]))) {
        return sources[0];
    }
    return graph_rebuild(graph, node, sources);
}

// Adds `node` to `changes` if any of its sources from `first` on is there.
static void follow_changes(Graph *graph, NodeMap *changes, const Node *node, int first) {
    const Node **sources = NULL;
    for (int i = first; i < node->source_count; i++) {
        const Node *changed = node_map_get(changes, node->sources[i]);
        if (changed) {
            int count = node->source_count;
            if (!sources) {
                sources = arena_copy(graph->arena, node->sources, count, count, sizeof *sources);
            }
            sources[i] = changed;
        }
    }
    if (sources) {
        node_map_put(graph->arena, changes, node, mend(graph, node, sources));
    }
}

static const Node *changed_or_same(const NodeMap *changes, const Node *node) {
    const Node *changed = node_map_get(changes, node);
    return changed ? changed : node;
}

static const Node *replace_all(Graph *graph, const Node *root, NodeMap changes) {
    NodeList nodes = body_reachable(graph, root);
    for (int i = 0; i < nodes.count; i++) {
        follow_changes(graph, &changes, nodes.items[i], 0);
    }
    return changed_or_same(&changes, root);
}

const Node *sketch_replace(Graph *graph, const Node *root, const Node *old, const Node *new) {
    NodeMap changes = {0};
    node_map_put(graph->arena, &changes, old, new);
    return replace_all(graph, root, changes);
}

const Node *sketch_with_data(Graph *graph, const Node *root, const int32_t *const *data) {
    NodeMap changes = {0};
    NodeList buffers = buffers_in(graph, root);
    for (int i = 0; i < buffers.count; i++) {
        const Node *buffer = buffers.items[i];
        int32_t slot = buffer->attributes[KEY_SLOT];
        node_map_put(graph->arena, &changes, buffer,
                     sketch_memory(graph, OP_BUFFER, buffer->type, slot, data[i]));
    }
    return replace_all(graph, root, changes);
}

const Node *sketch_inline(Graph *graph, const Node *call) {
    NodeMap changes = {0};
    const Body *body = body_of(graph, call->sources[0]);
    for (int i = 0; i < body->count; i++) {
        const Node *node = body->steps[i].node;
        if (node->op == OP_PARAM) {
            const Node *argument = call->sources[1 + node->attributes[KEY_SLOT]];
            node_map_put(graph->arena, &changes, node, argument);
        } else {
            follow_changes(graph, &changes, node, node_first_input(node));
        }
    }
    return changed_or_same(&changes, body->root);
}

const Node *sketch_with_source(Graph *graph, const Node *node, int position, const Node *source) {
    NodeList sources = {0};
    for (int i = 0; i < node->source_count; i++) {
        if (i != position || source) {
            PUSH(graph->arena, &sources, i == position ? source : node->sources[i]);
        }
    }
    Node draft = *node;
    draft.source_count = sources.count;
    draft.sources = sources.items;
    return graph_add(graph, &draft);
}
