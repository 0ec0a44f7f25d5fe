// Small tools for shapes, and the safety limits on values that no memory could hold.
#include "compilation.h"
#include "memory.h"
#include "safety.h"
#include "shapes.h"
#include "week04.h"

// A value of 2^31 elements or more can never be held, so each is computed inside its user. That
// recurses, so their number is limited.
enum { HUGE_VALUE_LIMIT = 4096 };
static const int64_t element_limit = (int64_t)1 << 62;

Shape shapes_join(Arena *arena, Shape front, Shape back) {
    int32_t *extents = NEW(arena, int32_t, front.rank + back.rank);
    for (int axis = 0; axis < front.rank + back.rank; axis++) {
        extents[axis] = axis < front.rank ? front.extents[axis] : back.extents[axis - front.rank];
    }
    return (Shape){front.rank + back.rank, extents};
}

Shape shapes_slice(Shape shape, int first, int count) {
    return (Shape){count, shape_drop(shape, first).extents};
}

bool shapes_equal(Shape a, Shape b) {
    return type_matches((Type){.shape = a}, (Type){.shape = b});
}

const Verdict *shapes_read(Graph *graph, const Node *node, const Node *operand, Shape *shape) {
    if (!memory_read_shape(graph->arena, operand, shape)) {
        return REJECT(graph, node,
                      "%s needs a shape: [], n or [n ...], with literals of at least 1",
                      graph_op_name(graph, node));
    }
    return NULL;
}

const Verdict *shapes_infer_alu(Graph *graph, const Node *node, Type *type, Infer *scalar_rule) {
    const Node *first = node->sources[0];
    bool has_shape = false, has_one_shape = true;
    for (int i = 0; i < node->source_count; i++) {
        Type source = node->sources[i]->type;
        has_shape |= source.shape.rank > 0;
        has_one_shape &= source.kind == KIND_VALUE && shapes_equal(source.shape, first->type.shape);
    }
    if (!has_shape) {
        return scalar_rule(graph, node, type);
    }
    // With the shapes in order, a complaint is the scalar rule's, and speaks of scalars.
    const Verdict *verdict = shapes_infer_elementwise(graph, node, type, scalar_rule);
    return verdict && has_one_shape ? REJECT(graph, node, "for each element of %s, %s",
                                             graph_type_name(graph, first), verdict->why)
                                    : verdict;
}

bool shapes_is_window(const Node *shrink) {
    return shrink->sources[0]->type.kind == KIND_MEMORY &&
           type_is_scalar(shrink->sources[1]->type) && type_is_scalar(shrink->sources[2]->type);
}

Shape shapes_folded(const Node *reduce) {
    return shapes_slice(reduce->sources[0]->type.shape, reduce->attributes[KEY_OUTER],
                        reduce->attributes[KEY_POP]);
}

const Verdict *shapes_check_sizes(Compilation *compilation) {
    Graph *graph = compilation->graph;
    int huge_values = 0;
    for (int id = 0; id < graph->nodes.count; id++) {
        const Node *node = graph->nodes.items[id];
        int64_t size = shape_size(node->type.shape);
        if (size <= INT32_MAX) {
            continue;
        }
        if (size >= element_limit) {
            return OVERBUDGET(graph, node, "%s has 2^62 elements or more",
                              graph_type_name(graph, node));
        }
        if (node->op == OP_STAGE || node == compilation->root) {
            return OVERBUDGET(graph, node,
                              "%s must be held in memory, but has 2^31 elements or more",
                              graph_type_name(graph, node));
        }
        if (++huge_values > HUGE_VALUE_LIMIT) {
            return OVERBUDGET(graph, node, "more than %d values have 2^31 elements or more",
                              HUGE_VALUE_LIMIT);
        }
    }
    return NULL;
}

// Only the elements that something asks for are computed: an index of a huge value is cheap.
const int64_t *shapes_work(Graph *graph, const Body *body) {
    const int64_t *copied = safety_copying_work(graph, body);
    int64_t *work = NEW(graph->arena, int64_t, body->count);
    int64_t *wanted = NEW(graph->arena, int64_t, body->count);
    for (int position = body->count - 1; position >= 0; position--) {
        const Step *step = &body->steps[position];
        const Node *node = step->node;
        int64_t size = shape_size(node->type.shape);
        bool is_whole = size <= INT32_MAX;
        int64_t count = is_whole ? size : wanted[position];
        if (node->op == OP_REDUCE) {
            count = saturating_multiply(count, shape_size(shapes_folded(node)));
        }
        for (int i = 0; i < step->input_count; i++) {
            wanted[step->inputs[i]] = saturating_add(wanted[step->inputs[i]], count);
        }
        bool computes =
            graph->language->ops[node->op].is_alu || node->op == OP_REDUCE || node->op == OP_STAGE;
        work[position] = computes ? count : copied[position];
    }
    return work;
}
