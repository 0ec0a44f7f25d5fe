// Making the parts of the loop form.
#include "program.h"

#include <inttypes.h>

#include "week02.h"

Program *program_new(Graph *graph) {
    Program *program = NEW(graph->arena, Program, 1);
    program->graph = graph;
    return program;
}

Array *program_array(Program *program, Storage storage, Dtype dtype, int64_t count) {
    if (count > INT32_MAX) {
        fail("an array has too many elements for an i32 offset");
    }
    Arena *arena = program->graph->arena;
    bool is_parameter = storage == STORAGE_BUFFER || storage == STORAGE_RESULT;
    ArrayList *list = is_parameter ? &program->parameters : &program->locals;
    Array *array = NEW(arena, Array, 1);
    *array = (Array){storage, dtype, count, .slot = RESULT_SLOT, .number = list->count};
    array->name = storage == STORAGE_RESULT
                      ? "result"
                      : text_format(arena, "%c%d", is_parameter ? 'b' : 't', list->count);
    array->key = graph_int(program->graph, is_parameter ? -1 - list->count : list->count);
    PUSH(arena, list, array);
    return array;
}

const char *program_array_start(Arena *arena, const Array *array) {
    return array->pool ? text_format(arena, "%s + %" PRId64, array->pool->name, array->place)
                       : array->name;
}

// A variable's sources are its extents, as literals, so a scalar has none.
const Node *program_variable(Program *program, Type type, Interval bounds) {
    const Node **extents = NEW(program->graph->arena, const Node *, type.shape.rank);
    for (int axis = 0; axis < type.shape.rank; axis++) {
        extents[axis] = graph_int(program->graph, type.shape.extents[axis]);
    }
    Node draft = {.op = OP_VARIABLE, .source_count = type.shape.rank, .sources = extents};
    draft.attributes[KEY_SLOT] = program->variable_count++;
    draft.attributes[KEY_DTYPE] = (int32_t)type.dtype;
    draft.attributes[KEY_LOW] = (int32_t)bounds.low;
    draft.attributes[KEY_HIGH] = (int32_t)bounds.high;
    return graph_add(program->graph, &draft);
}

const Verdict *program_infer_variable(Graph *graph, const Node *node, Type *type) {
    *type = type_scalar((Dtype)node->attributes[KEY_DTYPE]);
    for (int axis = node->source_count - 1; axis >= 0; axis--) {
        type->shape = shape_prepend(graph->arena, node_value(node->sources[axis]), type->shape);
    }
    return NULL;
}

Interval program_variable_bounds(const Node *variable) {
    return (Interval){variable->attributes[KEY_LOW], variable->attributes[KEY_HIGH]};
}

void builder_emit_at(Builder *builder, int depth, Statement statement) {
    if (statement.to.array) {
        statement.to.array->is_used = true;
    }
    if (statement.from.array) {
        statement.from.array->is_used = true;
    }
    Block *block = depth > 0 ? &builder->open.items[depth - 1].body : &builder->top;
    PUSH(builder->arena, block, statement);
}

void builder_emit(Builder *builder, Statement statement) {
    builder_emit_at(builder, builder->open.count, statement);
}

void builder_emit_all(Builder *builder, Block block) {
    for (int i = 0; i < block.count; i++) {
        builder_emit(builder, block.items[i]);
    }
}

void builder_open(Builder *builder, Statement statement) {
    statement.body = (Block){0};
    PUSH(builder->arena, &builder->open, statement);
}

void builder_close(Builder *builder) {
    if (builder->open.count == 0) {
        fail("builder_close was called with nothing open");
    }
    builder->open.count--;
    builder_emit(builder, builder->open.items[builder->open.count]);
}
