// Scopes, and what a program may leave out. The contracts are in sugar.h, and the tools in made.h.
#include "sugar.h"

#include "made.h"
#include "parser.h"
#include "shapes.h"
#include "week06.h"

// Exercise 6.1: read a scope.
const Node *sugar_parse_scope(Parser *parser) {
    Place place = parser->token.place;
    parser_advance(parser);
    LIST(Slice) names = {0};
    const Node *last;
    do {
        PUSH(parser->graph->arena, &names, parser->token.text);
        last = parse_binding(parser);
    } while (last && parser->token.kind == TOKEN_DEF);
    for (int i = 0; i < names.count; i++) {
        parser_bind(parser, names.items[i], NULL);
    }
    return last && parser_close(parser, '}', place) ? last : NULL;
}

// Exercise 6.2: where memory is loaded.
bool sugar_needs_value(Op op, int position) {
    switch (op) {
    case OP_LOAD:
    case OP_AFTER:
    case OP_ASSERT:
    case OP_RESHAPE:
    case OP_PERMUTE:
        return false;
    case OP_INDEX:
    case OP_SHRINK:
    case OP_STORE:
        return position > 0;
    case OP_GRADIENT:
        return position == 0;
    default:
        return true;
    }
}

// The extent of `shape` that lines up with `axis` of a shape of `rank`, or 0 if there is none.
static int32_t aligned_extent(Shape shape, int rank, int axis) {
    return axis < rank - shape.rank ? 0 : shape.extents[axis - (rank - shape.rank)];
}

// Exercise 6.3: the shape that two shapes broadcast to.
bool sugar_common_shape(Arena *arena, Shape a, Shape b, Shape *common) {
    int rank = a.rank > b.rank ? a.rank : b.rank;
    int32_t *extents = NEW(arena, int32_t, rank);
    for (int axis = 0; axis < rank; axis++) {
        int32_t x = aligned_extent(a, rank, axis), y = aligned_extent(b, rank, axis);
        if (x > 1 && y > 1 && x != y) {
            return false;
        }
        extents[axis] = x > y ? x : y;
    }
    *common = (Shape){rank, extents};
    return true;
}

// Exercise 6.3: broadcast a value.
const Node *sugar_broadcast(Graph *graph, const Node *x, Shape shape) {
    int32_t *kept = NEW(graph->arena, int32_t, shape.rank),
            *added = NEW(graph->arena, int32_t, shape.rank);
    int32_t *order = NEW(graph->arena, int32_t, shape.rank);
    int kept_count = 0, added_count = 0;
    for (int axis = 0; axis < shape.rank; axis++) {
        if (aligned_extent(x->type.shape, shape.rank, axis) != shape.extents[axis]) {
            order[axis] = added_count;
            added[added_count++] = shape.extents[axis];
        }
    }
    for (int axis = 0; axis < shape.rank; axis++) {
        if (aligned_extent(x->type.shape, shape.rank, axis) == shape.extents[axis]) {
            order[axis] = added_count + kept_count;
            kept[kept_count++] = shape.extents[axis];
        }
    }
    const Node *core = made_reshape(graph, x, (Shape){kept_count, kept});
    return made_permute(graph, made_expand(graph, core, (Shape){added_count, added}), order);
}

static const Node *promote(Graph *graph, const Node *x, Dtype other) {
    return x->type.dtype == DTYPE_I32 && other == DTYPE_F32 ? made_as_f32(graph, x) : x;
}

// Exercise 6.4: make an ALU op's sources agree.
const Verdict *sugar_unify(Graph *graph, const Node *node, const Node **sources) {
    int count = node->source_count;
    if (count > 1) {
        sources[count - 2] = promote(graph, sources[count - 2], sources[count - 1]->type.dtype);
        sources[count - 1] = promote(graph, sources[count - 1], sources[count - 2]->type.dtype);
    }
    Shape common = {0};
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < i; k++) {
            Shape pair;
            if (!sugar_common_shape(graph->arena, sources[k]->type.shape, sources[i]->type.shape,
                                    &pair)) {
                return REJECT(graph, node, "%s cannot broadcast %s with %s",
                              graph_op_name(graph, node), graph_type_name(graph, sources[k]),
                              graph_type_name(graph, sources[i]));
            }
        }
        sugar_common_shape(graph->arena, common, sources[i]->type.shape, &common);
    }
    for (int i = 0; i < count; i++) {
        sources[i] = sugar_broadcast(graph, sources[i], common);
    }
    return NULL;
}

// Exercise 6.4: make a store's value agree with its target.
const Node *sugar_fit(Graph *graph, const Node *value, Type target) {
    value = promote(graph, value, target.dtype);
    Shape common;
    bool fits = sugar_common_shape(graph->arena, value->type.shape, target.shape, &common) &&
                shapes_equal(common, target.shape);
    return fits ? sugar_broadcast(graph, value, common) : value;
}
