// The types and expressions of C's dialect with vectors. All that is scalar goes to the rows of
// earlier weeks.
#include <string.h>

#include "render_vectors.h"
#include "week07.h"

int c_vector_lanes(const Node *vector) {
    return (int)shape_size(vector->type.shape);
}

VectorTypes c_vector_types(Renderer *renderer, const Node *vector) {
    static const VectorTypes names[] = {
        {"f32x4", "i32x4", "u32x4"}, {"f32x8", "i32x8", "u32x8"}, {"f32x16", "i32x16", "u32x16"}};
    int lanes = c_vector_lanes(vector);
    if (lanes != 4 && lanes != 8 && lanes != 16) {
        fail("a vector must have 4, 8 or 16 lanes, and this has %d", lanes);
    }
    VectorTypes types = names[lanes / 8];
    if (!strstr(renderer->includes.data, types.wrapping)) {
        const char *size =
            text_format(renderer->arena, "__attribute__((vector_size(%d)))", 4 * lanes);
        text_print(&renderer->includes, "typedef float %s %s;\n", types.floats, size);
        text_print(&renderer->includes, "typedef int32_t %s %s;\n", types.ints, size);
        text_print(&renderer->includes, "typedef uint32_t %s %s;\n", types.wrapping, size);
    }
    return types;
}

const char *c_vector_type(Renderer *renderer, const Node *vector) {
    VectorTypes types = c_vector_types(renderer, vector);
    return vector->type.dtype == DTYPE_F32 ? types.floats : types.ints;
}

const char *c_vector_choose(Renderer *renderer, const Node *vector, const char *mask, const char *x,
                            const char *y) {
    const char *type = c_vector_type(renderer, vector),
               *ints = c_vector_types(renderer, vector).ints;
    renderer_helper(renderer, text_format(renderer->arena,
                                          "%s choose_%s(%s mask, %s x, %s y) {\n"
                                          "    return (%s)((mask & (%s)x) | (~mask & (%s)y));\n}\n",
                                          type, type, ints, type, type, type, ints, ints));
    return text_format(renderer->arena, "choose_%s(%s, %s, %s)", type, mask, x, y);
}

const Node *c_vector_literal(const Node *vector) {
    bool is_literal = vector->op == OP_EXPAND && node_is_literal(vector->sources[0]);
    return is_literal ? vector->sources[0] : NULL;
}

// A scalar as a lane holds it.
static const char *as_lane(Renderer *renderer, Dtype dtype, const char *scalar) {
    return dtype == DTYPE_BOOL ? text_format(renderer->arena, "-(int32_t)%s", scalar) : scalar;
}

static const char *list_of(Renderer *renderer, const char *const *items, int count) {
    Text list = text_new(renderer->arena);
    for (int i = 0; i < count; i++) {
        text_print(&list, "%s%s", i > 0 ? ", " : "", items[i]);
    }
    return list.data;
}

const char *c_vector_of_lanes(Renderer *renderer, const Node *vector, const char *const *scalars,
                              int count) {
    const char **lanes = NEW(renderer->arena, const char *, count);
    for (int i = 0; i < count; i++) {
        lanes[i] = as_lane(renderer, vector->type.dtype, scalars[i]);
    }
    return text_format(renderer->arena, "(%s){%s}", c_vector_type(renderer, vector),
                       list_of(renderer, lanes, count));
}

const char *const *c_numbered(Renderer *renderer, const char *before, const char *after,
                              int count) {
    const char **items = NEW(renderer->arena, const char *, count);
    for (int i = 0; i < count; i++) {
        items[i] = text_format(renderer->arena, "%s%d%s", before, i, after);
    }
    return items;
}

static const char *render_stack(Renderer *renderer, const Node *node, const char *const *operands) {
    return c_vector_of_lanes(renderer, node, operands, node->source_count);
}

static const char *render_arange(Renderer *renderer, const Node *node,
                                 const char *const *operands) {
    (void)operands;
    int width = c_vector_lanes(node);
    return c_vector_of_lanes(renderer, node, c_numbered(renderer, "", "", width), width);
}

// C puts a scalar in every lane when it meets a vector, and taking away zero changes no bit. The
// helper is more than tidy: on Intel's processors clang splits 512-bit vectors in two, except in a
// function that passes one to another or gets one back.
static const char *render_expand(Renderer *renderer, const Node *node,
                                 const char *const *operands) {
    const char *type = c_vector_type(renderer, node);
    renderer_helper(renderer,
                    text_format(renderer->arena, "%s all_%s(%s x) {\n    return x - (%s){0};\n}\n",
                                type, type, node->type.dtype == DTYPE_F32 ? "float" : "int32_t",
                                type));
    return text_format(renderer->arena, "all_%s(%s)", type,
                       as_lane(renderer, node->type.dtype, operands[0]));
}

static const char *render_lane(Renderer *renderer, const Node *node, const char *const *operands) {
    return text_format(renderer->arena, "%s[%s]%s", operands[0], operands[1],
                       node->type.dtype == DTYPE_BOOL ? " != 0" : "");
}

static const char *render_shuffle(Renderer *renderer, const Node *node,
                                  const char *const *operands) {
    int width = c_vector_lanes(node), first = node->op == OP_ZIP_HIGH ? width / 2 : 0;
    Text call = text_new(renderer->arena);
    text_print(&call, "__builtin_shufflevector(%s, %s", operands[0], operands[1]);
    for (int lane = 0; lane < width; lane++) {
        text_print(&call, ", %d",
                   node->op == OP_EVENS ? 2 * lane : first + lane / 2 + lane % 2 * width);
    }
    text_print(&call, ")");
    return call.data;
}

static const Node *seen_by_clang(const Node *vector) {
    return c_vector_literal(vector) ? c_vector_literal(vector) : vector;
}

static const char *vector_where(Renderer *renderer, const Node *node, const char *const *operands) {
    bool is_at_risk =
        c_may_lose_sign(seen_by_clang(node->sources[1]), seen_by_clang(node->sources[2]));
    return c_vector_choose(renderer, node, operands[0],
                           is_at_risk ? c_disguise(renderer, operands[1]) : operands[1],
                           operands[2]);
}

static const char *vector_bitcast(Renderer *renderer, const Node *node, const char *x) {
    const char *same_bits =
        text_format(renderer->arena, "(%s)%s", c_vector_type(renderer, node), x);
    if (node->type.dtype == DTYPE_F32) {
        return same_bits;
    }
    return c_vector_choose(renderer, node, text_format(renderer->arena, "%s == %s", x, x),
                           same_bits,
                           render_expand(renderer, node, (const char *[]){"0x7fc00000"}));
}

// clang makes one instruction of these.
static const char *vector_sqrt(Renderer *renderer, const Node *node, const char *x) {
    const char *before = text_format(renderer->arena, "__builtin_sqrtf(%s[", x);
    return c_vector_of_lanes(renderer, node,
                             c_numbered(renderer, before, "])", c_vector_lanes(node)),
                             c_vector_lanes(node));
}

static const char *render_alu(Renderer *renderer, const Node *node, const char *const *operands) {
    if (node->type.shape.rank == 0) {
        return renderer->dialect->scalar->expressions[node->op](renderer, node, operands);
    }
    switch (node->op) {
    case OP_WHERE:
        return vector_where(renderer, node, operands);
    case OP_CAST:
        return c_vector_cast(renderer, node, operands);
    case OP_BITCAST:
        return vector_bitcast(renderer, node, operands[0]);
    case OP_SQRT:
        return vector_sqrt(renderer, node, operands[0]);
    default: {
        bool is_float = node->sources[0]->type.dtype == DTYPE_F32;
        return (is_float ? c_vector_float_op : c_vector_integer_op)(renderer, node, operands);
    }
    }
}

void c_add_vectors(Arena *arena, Dialect *dialect) {
    const Dialect *scalar = arena_copy(arena, dialect, 1, 1, sizeof *dialect);
    dialect->scalar = scalar;
    for (Op op = 0; op < OP_LIMIT; op++) {
        dialect->expressions[op] = scalar->expressions[op] ? render_alu : NULL;
    }
    dialect->expressions[OP_STACK] = render_stack;
    dialect->expressions[OP_ARANGE] = render_arange;
    dialect->expressions[OP_EXPAND] = render_expand;
    dialect->expressions[OP_INDEX] = render_lane;
    dialect->expressions[OP_ZIP_LOW] = dialect->expressions[OP_ZIP_HIGH] = render_shuffle;
    dialect->expressions[OP_EVENS] = render_shuffle;
    c_add_vector_statements(dialect);
}
