// The typing rules of values with a shape. The contracts and some tools are in shapes.h.
#include "shapes.h"

#include "memory.h"
#include "week04.h"

// Exercise 4.1: an ALU op, element by element.
const Verdict *shapes_infer_elementwise(Graph *graph, const Node *node, Type *type,
                                        Infer *scalar_rule) {
    const Node *first = node->sources[0];
    Node scalars[3];
    const Node *stand_ins[3];
    for (int i = 0; i < node->source_count; i++) {
        const Node *source = node->sources[i];
        const Verdict *verdict = memory_require(graph, node, source, KIND_VALUE, "each source");
        if (verdict) {
            return verdict;
        }
        if (!shapes_equal(source->type.shape, first->type.shape)) {
            return REJECT(graph, node, "%s needs one shape, but has %s and %s",
                          graph_op_name(graph, node), graph_type_name(graph, first),
                          graph_type_name(graph, source));
        }
        scalars[i] = *source;
        scalars[i].type.shape = (Shape){0};
        stand_ins[i] = &scalars[i];
    }
    Node one_element = *node;
    one_element.sources = stand_ins;
    const Verdict *verdict = scalar_rule(graph, &one_element, type);
    type->shape = first->type.shape;
    return verdict;
}

// Exercise 4.2: the type of a stage.
const Verdict *shapes_infer_stage(Graph *graph, const Node *node, Type *type) {
    *type = node->sources[0]->type;
    return memory_require(graph, node, node->sources[0], KIND_VALUE, "its source");
}

// Exercise 4.2: the type of an expand.
const Verdict *shapes_infer_expand(Graph *graph, const Node *node, Type *type) {
    Shape front;
    const Verdict *verdict = shapes_read(graph, node, node->sources[1], &front);
    if (verdict) {
        return verdict;
    }
    *type = node->sources[0]->type;
    type->shape = shapes_join(graph->arena, front, type->shape);
    return memory_require(graph, node, node->sources[0], KIND_VALUE, "its first source");
}

// Exercise 4.2: the type of a reduce.
const Verdict *shapes_infer_reduce(Graph *graph, const Node *node, Type *type) {
    const Node *source = node->sources[0];
    *type = source->type;
    if (type->kind != KIND_VALUE || type->dtype == DTYPE_BOOL) {
        return REJECT(graph, node, "reduce takes an i32 or f32 value, not %s",
                      graph_type_name(graph, source));
    }
    int outer = node->attributes[KEY_OUTER], pop = node->attributes[KEY_POP];
    if ((int64_t)outer + pop > type->shape.rank) {
        return REJECT(graph, node, "reduce with outer=%d pop=%d needs more axes than %s has", outer,
                      pop, graph_type_name(graph, source));
    }
    type->shape = shapes_join(graph->arena, shapes_slice(type->shape, 0, outer),
                              shape_drop(type->shape, outer + pop));
    return NULL;
}
