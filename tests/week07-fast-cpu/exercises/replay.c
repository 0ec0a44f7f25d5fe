// An interpreter of the loop form with vectors, for tests. See replay.h.
#include "replay.h"

#include <inttypes.h>

#include "floats.h"
#include "machine.h"
#include "week07.h"

enum { RUBBISH = 777777777, WIDEST = 16 };

// A scalar is in lane 0.
typedef struct {
    int32_t lanes[WIDEST];
} Value;

typedef struct {
    Value value;
    bool is_set;
} Variable;

// Floats differ so much in size that the order of a sum changes it.
static int32_t first_contents(const Array *array, int64_t index) {
    uint32_t mixed = ((uint32_t)index + 1000u * (uint32_t)array->number + 1) * 2654435761u;
    int32_t number = (int32_t)(mixed >> 20) - 2048;
    if (array->dtype == DTYPE_F32) {
        return float_to_bits((float)number / 7 * (float)(1 << (mixed >> 8) % 12));
    }
    return array->dtype == DTYPE_BOOL ? number > 0 : number;
}

static void fill(ReplayArray *state) {
    const Array *array = state->array;
    for (int64_t i = 0; i < array->count; i++) {
        state->elements[i] = array->storage == STORAGE_BUFFER ? first_contents(array, i) : RUBBISH;
    }
}

ReplayArray *replay_array(Replay *replay, const Array *array) {
    CHECK(array, "%s\nhas an address with no array", replay->what);
    ReplayArray *state = (ReplayArray *)node_map_get(&replay->arrays, array->key);
    if (!state) {
        Arena *arena = replay->graph->arena;
        state = NEW(arena, ReplayArray, 1);
        *state = (ReplayArray){array, .elements = NEW(arena, int32_t, array->count)};
        fill(state);
        node_map_put(arena, &replay->arrays, array->key, state);
    }
    return state;
}

static Variable *variable_of(Replay *replay, const Node *node) {
    return (Variable *)node_map_get(&replay->variables, node);
}

static int32_t lane_of(Replay *replay, const Node *node, int lane) {
    CHECK(node, "%s\nhas a NULL where an expression is needed", replay->what);
    CHECK(!node->fault, "%s\nhas an expression with no type: %s", replay->what, node->fault->why);
    if (node_is_literal(node)) {
        return node_value(node);
    }
    const Node *const *sources = node->sources;
    int half = (int)shape_size(node->type.shape) / 2;
    switch (node->op) {
    case OP_VARIABLE: {
        const Variable *variable = variable_of(replay, node);
        CHECK(variable && variable->is_set,
              "%s\nuses a variable that is not set there: is it an old one, or outside its block?",
              replay->what);
        return variable->value.lanes[lane];
    }
    case OP_ARANGE:
        return lane;
    case OP_EXPAND:
        return lane_of(replay, sources[0], 0);
    case OP_STACK:
        return lane_of(replay, sources[lane], 0);
    case OP_INDEX:
        return lane_of(replay, sources[0], lane_of(replay, sources[1], 0));
    case OP_ZIP_LOW:
        return lane_of(replay, sources[lane % 2], lane / 2);
    case OP_ZIP_HIGH:
        return lane_of(replay, sources[lane % 2], half + lane / 2);
    default: {
        int32_t values[3] = {0};
        for (int i = 0; i < node->source_count; i++) {
            values[i] = lane_of(replay, sources[i], lane);
        }
        return machine_apply(replay->graph, node, values);
    }
    }
}

static int32_t *elements_at(Replay *replay, Address address, int64_t count) {
    ReplayArray *state = replay_array(replay, address.array);
    const Array *array = state->array;
    CHECK(array->storage != STORAGE_PRIVATE || state->is_declared,
          "%s\nuses the private array %s where it is not declared", replay->what, array->name);
    int64_t offset = lane_of(replay, address.offset, 0);
    CHECK(offset >= 0 && offset + count <= array->count,
          "%s\nuses %" PRId64 " element(s) from offset %" PRId64 " of %s, which has %" PRId64,
          replay->what, count, offset, array->name, array->count);
    return state->elements + offset;
}

static int count_moved(const Replay *replay, const Statement *statement, const Node *value) {
    CHECK(value, "%s\nhas a load with no variable, or a store with no value", replay->what);
    int64_t width = shape_size(value->type.shape);
    CHECK(width == 1 || (statement->count >= 1 && statement->count <= width),
          "%s\nmoves a vector of %" PRId64 " lanes with a `count` of %" PRId64, replay->what, width,
          statement->count);
    return width == 1 ? 1 : (int)statement->count;
}

static void run_load(Replay *replay, const Statement *load) {
    int count = count_moved(replay, load, load->variable);
    const int32_t *from = elements_at(replay, load->from, count);
    Variable *variable = variable_of(replay, load->variable);
    for (int lane = 0; lane < WIDEST; lane++) {
        variable->value.lanes[lane] = lane < count ? from[lane] : RUBBISH;
    }
    variable->is_set = true;
    replay_array(replay, load->from.array)->loads++;
}

static void run_store(Replay *replay, const Statement *store) {
    int count = count_moved(replay, store, store->value);
    int32_t *to = elements_at(replay, store->to, count);
    for (int lane = 0; lane < count; lane++) {
        to[lane] = lane_of(replay, store->value, lane);
    }
    replay_array(replay, store->to.array)->stores++;
}

static void run_block(Replay *replay, Block block);

static void run_loop(Replay *replay, const Statement *loop) {
    int32_t turns = lane_of(replay, loop->value, 0);
    CHECK(turns > 0 && interval_contains(loop->variable->bounds, (Interval){0, turns - 1}),
          "%s\nhas a loop of %d turns, or a counter whose bounds are too narrow", replay->what,
          turns);
    bool is_free = loop->axis == AXIS_FREE || loop->axis == AXIS_PARALLEL;
    Variable *counter = variable_of(replay, loop->variable);
    for (int32_t turn = 0; turn < turns; turn++) {
        *counter = (Variable){{{is_free && replay->is_contrary ? turns - 1 - turn : turn}}, true};
        run_block(replay, loop->body);
    }
    counter->is_set = false;
}

static void run_statement(Replay *replay, const Statement *statement) {
    if (statement->kind == STATEMENT_LOAD) {
        run_load(replay, statement);
    } else if (statement->kind == STATEMENT_STORE) {
        run_store(replay, statement);
    } else if (statement->kind == STATEMENT_LOOP) {
        run_loop(replay, statement);
    } else if (statement->kind == STATEMENT_DECLARE) {
        ReplayArray *state = replay_array(replay, statement->to.array);
        state->is_declared = true;
        fill(state);
    } else if (statement->kind == STATEMENT_CLEAR) {
        int32_t *to = elements_at(replay, statement->to, statement->count);
        for (int64_t i = 0; i < statement->count; i++) {
            to[i] = 0;
        }
    } else {
        CHECK(statement->kind == STATEMENT_LET, "%s\nhas a statement of a kind that it never had",
              replay->what);
    }
}

static void run_block(Replay *replay, Block block) {
    for (int i = 0; i < block.count; i++) {
        run_statement(replay, &block.items[i]);
    }
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->kind == STATEMENT_LOAD) {
            variable_of(replay, statement->variable)->is_set = false;
        } else if (statement->kind == STATEMENT_DECLARE) {
            replay_array(replay, statement->to.array)->is_declared = false;
        }
    }
}

static void add_variables(Replay *replay, Block block) {
    Arena *arena = replay->graph->arena;
    for (int i = 0; i < block.count; i++) {
        const Node *variable = block.items[i].variable;
        if (variable) {
            CHECK(variable->op == OP_VARIABLE,
                  "%s\nhas a loop whose counter is a literal: emit loops with editor_emit",
                  replay->what);
            CHECK(!variable_of(replay, variable),
                  "%s\nsets one variable in two statements: a copy needs new ones", replay->what);
            node_map_put(arena, &replay->variables, variable, NEW(arena, Variable, 1));
        }
        add_variables(replay, block.items[i].body);
    }
}

void replay_run(Replay *replay, Block block) {
    add_variables(replay, block);
    run_block(replay, block);
}

void replay_compare(const Replay *replay, const ReplayArray *got, const ReplayArray *expected) {
    Arena *arena = replay->graph->arena;
    const Array *array = got->array;
    for (int64_t i = 0; i < array->count; i++) {
        CHECK(element_equals(array->dtype, got->elements[i], expected->elements[i]),
              "%s\nleaves %s[%" PRId64 "] as %s%s, but it should be %s", replay->what, array->name,
              i, element_show(arena, array->dtype, got->elements[i]),
              got->elements[i] == first_contents(array, i) ? ", unchanged" : "",
              element_show(arena, array->dtype, expected->elements[i]));
    }
}
