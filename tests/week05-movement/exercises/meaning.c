// An interpreter of graphs with shapes, for tests. See meaning.h.
#include "meaning.h"

#include <math.h>

#include "buffers.h"
#include "floats.h"
#include "week05.h"

enum { ELEMENT_LIMIT = 1 << 20, AXIS_LIMIT = 32 };

typedef const int32_t *const *Inputs;

void meaning_give(Meaning *meaning, const Node *scalar, int32_t value) {
    Arena *arena = meaning->graph->arena;
    node_map_put(arena, &meaning->given, scalar, arena_copy(arena, &value, 1, 1, sizeof value));
}

static int32_t buffer_element(const Graph *graph, const Node *buffer, int64_t place) {
    const int32_t *data = buffers_data(graph, buffer);
    if (data || buffer->type.dtype != DTYPE_F32) {
        return data ? data[place] : 0;
    }
    uint64_t bits = hash_mix((uint64_t)buffer->attributes[KEY_SLOT] + 1, (uint64_t)place);
    return float_to_bits(((float)(bits % 2000) - 999.5f) / (float)(3 + (bits >> 32) % 500));
}

static int32_t apply(Graph *graph, const Node *node, const int32_t *values) {
    float x = float_from_bits(values[0]), y = float_from_bits(values[1]);
    bool is_float = node->type.dtype == DTYPE_F32;
    switch (node->op) {
    case OP_BITCAST:
        return !is_float && isnan(x) ? FLOAT_NAN_BITS : values[0];
    case OP_SQRT:
        return float_to_bits(sqrtf(x));
    case OP_EXP2: // near enough: no test depends on the last bits of these two
        return float_to_bits(exp2f(x));
    case OP_LOG2:
        return float_to_bits(log2f(x));
    case OP_ADD:
    case OP_MUL:
        // The commonest ops are done here, since machine_apply makes nodes for floats.
        return is_float ? float_to_bits(node->op == OP_ADD ? x + y : x * y)
                        : machine_apply(graph, node, values);
    default:
        return machine_apply(graph, node, values);
    }
}

static int32_t fold(Graph *graph, const Node *node, const int32_t *source, int64_t place) {
    Shape shape = node->sources[0]->type.shape;
    int outer = node->attributes[KEY_OUTER];
    int64_t stride = shape_size(shape_drop(shape, outer + node->attributes[KEY_POP]));
    int64_t span = shape_size(shape_drop(shape, outer));
    const Node *identity = reduce_identity(graph, node);
    const Node *step = graph_binary(graph, node->attributes[KEY_OP], identity, identity);
    int32_t total = node_value(identity);
    for (int64_t i = place % stride; i < span; i += stride) {
        total = apply(graph, step, (int32_t[]){total, source[place / stride * span + i], 0});
    }
    return total;
}

// For the ops that keep or drop whole axes. Outside the source, as in a pad's border, it is zero.
static int32_t move(const Node *node, Inputs inputs, int64_t place) {
    Shape result = node->type.shape, source = node->sources[0]->type.shape;
    int64_t at[AXIS_LIMIT] = {0};
    int dropped = source.rank - result.rank;
    for (int axis = 0; axis < dropped; axis++) {
        at[axis] = inputs[axis + 1][0];
    }
    for (int axis = result.rank - 1; axis >= 0; place /= result.extents[axis--]) {
        int64_t index = place % result.extents[axis];
        if (node->op == OP_INDEX || node->op == OP_PERMUTE) {
            at[node->op == OP_INDEX ? dropped + axis : inputs[1][axis]] = index;
        } else {
            at[axis] = node->op == OP_PAD ? index - inputs[1][axis] : index + inputs[1][axis];
        }
    }
    int64_t from = 0;
    for (int axis = 0; axis < source.rank; axis++) {
        if (at[axis] < 0 || at[axis] >= source.extents[axis]) {
            return 0;
        }
        from = from * source.extents[axis] + at[axis];
    }
    return inputs[0][from];
}

static int32_t wide(const Node *node, Inputs inputs) {
    int rank = node->attributes[KEY_POP], last = node->source_count - 1;
    int64_t flat = 0;
    for (int i = 0; i < rank; i++) {
        flat = flat * inputs[rank + i][0] + inputs[i][0];
    }
    for (int i = 2 * rank; i < last; i++) {
        flat /= inputs[i][0];
    }
    return (int32_t)(flat % inputs[last][0]);
}

static int32_t element(const Meaning *meaning, const Node *node, Inputs inputs, int64_t place) {
    Graph *graph = meaning->graph;
    int64_t size = node->source_count > 0 ? shape_size(node->sources[0]->type.shape) : 1;
    switch (node->op) {
    case OP_CONST:
        return node_value(node);
    case OP_BUFFER:
        return buffer_element(graph, node, place);
    case OP_ARANGE:
        return (int32_t)place;
    case OP_STACK:
        return inputs[place / size][place % size];
    case OP_GATHER:
        size /= node->sources[0]->type.shape.extents[0];
        return inputs[0][inputs[1][place / size] * size + place % size];
    case OP_INDEX:
    case OP_PERMUTE:
    case OP_SHRINK:
    case OP_PAD:
        return move(node, inputs, place);
    case OP_REDUCE:
        return fold(graph, node, inputs[0], place);
    case OP_WIDE_INDEX:
        return wide(node, inputs);
    case OP_LOAD:
    case OP_STAGE:
    case OP_RESHAPE:
    case OP_EXPAND:
        return inputs[0][place % size];
    default:
        break;
    }
    if (tensor_rule(graph, node->op)->is_transparent) {
        return inputs[0][place];
    }
    CHECK(graph->language->ops[node->op].is_alu, "%s\nuses a %s that the test did not give it",
          meaning->what, graph_op_name(graph, node));
    int32_t values[3] = {0};
    for (int i = 0; i < node->source_count; i++) {
        values[i] = inputs[i][place];
    }
    return apply(graph, node, values);
}

static const int32_t *elements(const Meaning *meaning, const Node *node, Inputs inputs) {
    Graph *graph = meaning->graph;
    int64_t count = node->op == OP_EMPTY ? 0 : shape_size(node->type.shape);
    CHECK(count <= ELEMENT_LIMIT && node->type.shape.rank <= AXIS_LIMIT,
          "%s\nuses %s, which is far too large", meaning->what, graph_type_name(graph, node));
    const OpInfo *info = &graph->language->ops[node->op];
    const Verdict *verdict = info->prove ? info->prove(graph, node) : NULL;
    CHECK(!verdict, "%s\nholds a node that is not valid: %s", meaning->what, verdict->why);
    int32_t *result = NEW(graph->arena, int32_t, count);
    for (int64_t place = 0; place < count; place++) {
        result[place] = element(meaning, node, inputs, place);
    }
    return result;
}

static void check_valid(const Meaning *meaning, const Node *node) {
    CHECK(node, "%s\ngave NULL", meaning->what);
    CHECK(!node->fault, "%s\ngave a node that has no type: %s", meaning->what, node->fault->why);
}

const int32_t *meaning_of(const Meaning *meaning, const Node *node) {
    check_valid(meaning, node);
    Arena *arena = meaning->graph->arena;
    const Body *body = body_of(meaning->graph, node);
    const int32_t **results = NEW(arena, const int32_t *, body->count);
    for (int position = 0; position < body->count; position++) {
        const Step *step = &body->steps[position];
        const int32_t **inputs = NEW(arena, const int32_t *, step->input_count);
        for (int i = 0; i < step->input_count; i++) {
            inputs[i] = results[step->inputs[i]];
        }
        const int32_t *given = node_map_get(&meaning->given, step->node);
        results[position] = given ? given : elements(meaning, step->node, inputs);
    }
    return results[body->count - 1];
}

const float *meaning_floats(const Meaning *meaning, const Node *node) {
    const int32_t *bits = meaning_of(meaning, node);
    int64_t count = shape_size(node->type.shape);
    return arena_copy(meaning->graph->arena, bits, count, count, sizeof(float));
}

void meaning_check_type(const Meaning *meaning, const Node *node, Type type) {
    check_valid(meaning, node);
    type.kind = KIND_VALUE;
    CHECK(node->type.kind == KIND_VALUE && type_matches(node->type, type),
          "%s\nmust give %s, but gave %s", meaning->what,
          graph_type_name(meaning->graph, &(Node){.type = type}),
          graph_type_name(meaning->graph, node));
}

void meaning_check(const Meaning *meaning, const Node *node, const int32_t *expected) {
    Arena *arena = meaning->graph->arena;
    const int32_t *got = meaning_of(meaning, node);
    Type type = node->type;
    for (int64_t i = 0; i < shape_size(type.shape); i++) {
        CHECK(element_equals(type.dtype, got[i], expected[i]), "%s\n%s%s: expected %s, got %s",
              meaning->what, type.shape.rank > 0 ? "at indices " : "its value",
              type.shape.rank > 0 ? typing_show_shape(arena, bench_indices_at(arena, type.shape, i))
                                  : "",
              element_show(arena, type.dtype, expected[i]),
              element_show(arena, type.dtype, got[i]));
    }
}

void meaning_check_floats(const Meaning *meaning, const Node *node, const float *expected) {
    check_valid(meaning, node);
    int64_t count = shape_size(node->type.shape);
    meaning_check(meaning, node,
                  arena_copy(meaning->graph->arena, expected, count, count, sizeof(int32_t)));
}

void meaning_check_same(const Meaning *meaning, const Node *node, const Node *expected) {
    meaning_check_type(meaning, node, expected->type);
    meaning_check(meaning, node, meaning_of(meaning, expected));
}

bool meaning_uses(const Meaning *meaning, const Node *root, const Node *node) {
    NodeList nodes = body_of(meaning->graph, root)->nodes;
    for (int i = 0; i < nodes.count; i++) {
        if (nodes.items[i] == node) {
            return true;
        }
    }
    return false;
}

const Node *meaning_find(const Meaning *meaning, const Node *root, Op op) {
    NodeList nodes = body_of(meaning->graph, root)->nodes;
    for (int i = 0; i < nodes.count; i++) {
        if (nodes.items[i]->op == op) {
            return nodes.items[i];
        }
    }
    return NULL;
}
