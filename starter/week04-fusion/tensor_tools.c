// Asking a tensor for an element, and the loops and scopes that this happens in.
#include "shapes.h"
#include "tensor.h"

// An element is a variable or is made of them, so it can be used again only inside its block.
typedef struct Scope {
    struct Scope *outer;
    bool is_closed;
} Scope;

typedef struct {
    const Node *element;
    const Scope *scope;
} Known;

// Values too large to hold are computed again for each use, which can double at every level.
enum { EXPRESSION_LIMIT = 1 << 24 };

void scope_open(Fusion *fusion) {
    Scope *scope = NEW(fusion->lowering.graph->arena, Scope, 1);
    scope->outer = fusion->scope;
    fusion->scope = scope;
}

void scope_close(Fusion *fusion) {
    fusion->scope->is_closed = true;
    fusion->scope = fusion->scope->outer;
}

const TensorRule *tensor_rule(const Graph *graph, Op op) {
    return &graph->language->backend->tensor_rules[op];
}

// One element of a shape, for as long as the variables in its indices exist.
typedef struct {
    Shape shape;
    Indices indices;
    const Scope *scope;
} Position;

// Indices are interned, so a node that lists them is a key for all of them together.
static const Node *key_of(Graph *graph, Position at) {
    int rank = at.shape.rank;
    return graph_add(
        graph,
        &(Node){.op = rank > 0 ? OP_STACK : OP_EMPTY, .source_count = rank, .sources = at.indices});
}

typedef struct {
    Shape shape;
    Position origin;
} Reshaped;

// A reshape keeps each element's place in row-major order. So if these indices came out of one,
// those that went in give the same offset, with no div or mod to simplify away.
static Position before_reshapes(Fusion *fusion, Position at) {
    const Reshaped *known =
        fusion->reshaped.count > 0
            ? node_map_get(&fusion->reshaped, key_of(fusion->lowering.graph, at))
            : NULL;
    return known && shapes_equal(known->shape, at.shape) && !known->origin.scope->is_closed
               ? known->origin
               : at;
}

static void remember_reshape(Fusion *fusion, Position result, Position source) {
    Graph *graph = fusion->lowering.graph;
    Reshaped *reshaped = NEW(graph->arena, Reshaped, 1);
    *reshaped = (Reshaped){source.shape, before_reshapes(fusion, result)};
    node_map_put(graph->arena, &fusion->reshaped, key_of(graph, source), reshaped);
}

// Follows the ops that only rearrange. It is a loop, because a chain of them may be long.
static Tensor *follow_views(Fusion *fusion, Tensor *tensor, Indices *indices) {
    while (tensor->inputs) {
        const TensorRule *rule = tensor_rule(fusion->lowering.graph, tensor->node->op);
        if (!rule->locate) {
            break;
        }
        Position result = {tensor->node->type.shape, *indices, fusion->scope};
        *indices = rule->locate(fusion, tensor, *indices);
        tensor = tensor->inputs[0];
        if (rule->keeps_order) {
            remember_reshape(fusion, result, (Position){tensor->node->type.shape, *indices, NULL});
        }
    }
    return tensor;
}

static Address address_of(Fusion *fusion, Tensor *memory, Indices indices) {
    memory = follow_views(fusion, memory, &indices);
    Position at = before_reshapes(fusion, (Position){memory->node->type.shape, indices, NULL});
    return tensor_address(fusion, memory->address, at.shape, at.indices);
}

const Node *tensor_read(Fusion *fusion, Tensor *memory, Indices indices) {
    Address address = address_of(fusion, memory, indices);
    fusion->is_clashing |=
        address.array == fusion->writing.array && address.offset != fusion->writing.offset;
    return lowering_read(&fusion->lowering, address, memory->node);
}

Address tensor_aim(Fusion *fusion, Tensor *memory, Indices indices) {
    fusion->writing = address_of(fusion, memory, indices);
    return fusion->writing;
}

const Node *tensor_element(Fusion *fusion, Tensor *tensor, Indices indices) {
    Graph *graph = fusion->lowering.graph;
    tensor = follow_views(fusion, tensor, &indices);
    if (tensor->scalar) {
        return tensor->scalar;
    }
    const Node *key = key_of(graph, (Position){tensor->node->type.shape, indices, NULL});
    const Known *earlier = node_map_get(&tensor->known, key);
    if (earlier && !earlier->scope->is_closed) {
        return earlier->element;
    }
    if (graph->nodes.count > EXPRESSION_LIMIT) {
        fail("the fused loops need more than %d expressions", EXPRESSION_LIMIT);
    }
    Known *known = NEW(graph->arena, Known, 1);
    known->element = tensor->inputs
                         ? tensor_rule(graph, tensor->node->op)->element(fusion, tensor, indices)
                         : tensor_read(fusion, tensor, indices);
    known->scope = fusion->scope;
    node_map_put(graph->arena, &tensor->known, key, known);
    return known->element;
}

Tensor *tensor_at(Fusion *fusion, const Node *node, Address address) {
    Tensor *tensor = NEW(fusion->lowering.graph->arena, Tensor, 1);
    *tensor = (Tensor){node, .address = address};
    return tensor;
}

Indices tensor_join(Fusion *fusion, Indices front, int front_count, Indices back, int back_count) {
    const Node **joined =
        NEW(fusion->lowering.graph->arena, const Node *, front_count + back_count);
    for (int i = 0; i < front_count + back_count; i++) {
        joined[i] = i < front_count ? front[i] : back[i - front_count];
    }
    return joined;
}

Indices tensor_skip(Indices indices, int first) {
    return indices ? indices + first : NULL;
}

const Node *tensor_where(Fusion *fusion, const Node *condition, const Node *x, const Node *y) {
    const Node *sources[] = {condition, x, y};
    Node draft = {.op = OP_WHERE, .source_count = 3, .sources = sources};
    return rewrite(&fusion->lowering.rewriter, graph_add(fusion->lowering.graph, &draft));
}
