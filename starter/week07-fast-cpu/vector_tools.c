// Vectors of expressions, and the walk over a loop's statements.
#include "vector.h"
#include "week07.h"

enum { FEWEST_LANES = 4 };

int vector_width(int64_t turns) {
    int width = FEWEST_LANES;
    while (width < turns) {
        width *= 2;
    }
    return width;
}

const Node *vector_lane(Editor *editor, const Node *vector, int lane) {
    return editor_binary(editor, OP_INDEX, vector, editor_int(editor, lane));
}

const Node *vector_from(Lanes *lanes, const Node *const *scalars) {
    Graph *graph = lanes->editor->graph;
    const Node *sources[MOST_LANES];
    for (int lane = 0; lane < lanes->width; lane++) {
        sources[lane] =
            lane < lanes->turns ? scalars[lane] : graph_literal(graph, scalars[0]->type.dtype, 0);
    }
    return graph_add(graph, &(Node){OP_STACK, lanes->width, .sources = sources});
}

bool vector_has_op(const Node *node) {
    if (node->op == OP_DIV || node->op == OP_MOD) {
        int32_t divisor = node_is_literal(node->sources[1]) ? node_value(node->sources[1]) : 0;
        return divisor > 0 && (divisor & (divisor - 1)) == 0;
    }
    bool saturates = node->op == OP_CAST && node->sources[0]->type.dtype == DTYPE_F32 &&
                     node->type.dtype == DTYPE_I32;
    return !saturates && node->op != OP_WIDE_INDEX;
}

static const Node *operand(Lanes *lanes, const Node *node) {
    Editor *editor = lanes->editor;
    return reach_has(&lanes->varying, node)
               ? node_map_get(&lanes->vectors, node)
               : graph_binary(editor->graph, OP_EXPAND, node, editor_int(editor, lanes->width));
}

static const Node *lane_by_lane(Lanes *lanes, const Node *node, const Node **sources) {
    const Node **scalars = NEW(lanes->editor->arena, const Node *, lanes->turns);
    for (int lane = 0; lane < lanes->turns; lane++) {
        for (int i = 0; i < node->source_count; i++) {
            const Node *source = node->sources[i];
            sources[i] = reach_has(&lanes->varying, source)
                             ? vector_lane(lanes->editor, operand(lanes, source), lane)
                             : source;
        }
        scalars[lane] = graph_rebuild(lanes->editor->graph, node, sources);
    }
    return vector_from(lanes, scalars);
}

static const void *widen(void *context, const Node *node) {
    Lanes *lanes = context;
    if (!reach_has(&lanes->varying, node)) {
        return node;
    }
    const Node **sources = NEW(lanes->editor->arena, const Node *, node->source_count);
    if (!vector_has_op(node)) {
        return lane_by_lane(lanes, node, sources);
    }
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = operand(lanes, node->sources[i]);
    }
    return graph_rebuild(lanes->editor->graph, node, sources);
}

const Node *vector_of(Lanes *lanes, const Node *node) {
    walk_expression(lanes->editor->arena, node, lanes->varying.oldest, &lanes->vectors, widen,
                    lanes);
    return operand(lanes, node);
}

const Node *vector_read(Editor *editor, Block *out, Address from, int count, int width,
                        const Node *like) {
    Type type = type_scalar(from.array->dtype);
    type.shape = shape_prepend(editor->arena, width, type.shape);
    const Node *vector = program_variable(editor->program, type, like->bounds);
    editor_emit(editor, out, (Statement){STATEMENT_LOAD, vector, .from = from, .count = count});
    return vector;
}

Spread vector_spread_private(Lanes *lanes, Address address) {
    Editor *editor = lanes->editor;
    Array *wide = (Array *)node_map_get(&lanes->arrays, address.array->key);
    bool varies = !wide->is_vector && reach_has(&lanes->varying, address.offset);
    address.offset = wide->is_vector ? editor->zero : address.offset;
    Spread spread = {.count = varies ? 0 : lanes->width};
    for (int lane = 0; lane < (varies ? lanes->turns : 1); lane++) {
        const Node *offset =
            varies ? vector_lane(editor, vector_of(lanes, address.offset), lane) : address.offset;
        spread.at[lane] =
            (Address){wide, editor_index(editor, editor_int(editor, lane), lanes->width, offset)};
    }
    return spread;
}

static Spread spread_of(Lanes *lanes, Address address) {
    return survey_declares(&lanes->survey, address.array) ? vector_spread_private(lanes, address)
                                                          : vector_spread(lanes, address);
}

// Part of a vector is slower to load than all of it, and a panel is padded for this.
static bool may_read_dead_lanes(const Lanes *lanes, Address from) {
    return from.array->is_padded && from.offset->bounds.high + lanes->width <= from.array->count;
}

// A stride of 2 is common in images, and much quicker as two vectors than a lane at a time. That
// also reads the elements in between, which no other thread may be writing, and which must be fit
// to read as a value even if nothing has set them.
static bool may_load_evens(Lanes *lanes, Address from) {
    const Survey *nest = lanes->editor->nest;
    bool is_still =
        nest && from.array->storage != STORAGE_PRIVATE && !survey_writes(nest, from.array);
    return is_still && from.array->dtype != DTYPE_BOOL &&
           stride_is(stride_of(from.offset, lanes->counter, &lanes->varying), 2);
}

static const Node *load_evens(Lanes *lanes, const Statement *load, Block *out) {
    Editor *editor = lanes->editor;
    int width = lanes->width, span = 2 * lanes->turns - 1;
    Address from = {load->from.array, editor_first(editor, load->from.offset, lanes->counter)};
    const Node *low =
        vector_read(editor, out, from, (int)smaller(span, width), width, load->variable);
    from.offset = editor_index(editor, from.offset, 1, editor_int(editor, width));
    const Node *high =
        span > width ? vector_read(editor, out, from, span - width, width, load->variable) : low;
    return graph_binary(editor->graph, OP_EVENS, low, high);
}

static void lower_load(Lanes *lanes, const Statement *load, Block *out) {
    if (!reach_has(&lanes->varying, load->variable)) {
        editor_emit(lanes->editor, out, *load);
        return;
    }
    if (may_load_evens(lanes, load->from)) {
        node_map_put(lanes->editor->arena, &lanes->vectors, load->variable,
                     load_evens(lanes, load, out));
        return;
    }
    Spread spread = spread_of(lanes, load->from);
    if (spread.count > 0 && may_read_dead_lanes(lanes, spread.at[0])) {
        spread.count = lanes->width;
    }
    node_map_put(lanes->editor->arena, &lanes->vectors, load->variable,
                 vector_load(lanes, load, &spread, out));
}

static Block lower_block(Lanes *lanes, Block block) {
    Editor *editor = lanes->editor;
    Block out = {0};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        if (statement.kind == STATEMENT_LOAD) {
            lower_load(lanes, &statement, &out);
        } else if (statement.kind == STATEMENT_STORE) {
            Spread spread = spread_of(lanes, statement.to);
            vector_store(lanes, &statement, &spread, &out);
        } else if (statement.kind == STATEMENT_DECLARE) {
            const Array *array = statement.to.array;
            Address wide = editor_declare(editor, &out, array->dtype, array->count * lanes->width);
            wide.array->is_vector = array->count == 1;
            node_map_put(editor->arena, &lanes->arrays, array->key, wide.array);
        } else {
            statement.body = lower_block(lanes, statement.body);
            editor_emit(editor, &out, statement);
        }
    }
    return out;
}

Block vector_lower(Editor *editor, const Statement *loop) {
    Lanes lanes = {editor, loop->variable, loop_turns(loop), vector_width(loop_turns(loop)),
                   .survey = editor_survey(editor, loop->body)};
    lanes.varying = reach_of_turn(&lanes.survey, lanes.counter);
    const Node *width = editor_int(editor, lanes.width);
    node_map_put(editor->arena, &lanes.vectors, lanes.counter,
                 graph_add(editor->graph, &(Node){OP_ARANGE, 1, .sources = &width}));
    return lower_block(&lanes, loop->body);
}
