// Tools on the loop form that the GPU's passes share.
#include "gpu.h"

#include "survey.h"
#include "week02.h"

int32_t gpu_pieces(int32_t count, int32_t size) {
    return (count - 1) / size + 1;
}

Statement gpu_loop(Program *program, int32_t turns, int axis) {
    const Node *counter =
        program_variable(program, type_scalar(DTYPE_I32), (Interval){0, turns - 1});
    return (Statement){STATEMENT_LOOP, counter, graph_int(program->graph, turns), .axis = axis};
}

// 0 if the statement is no loop in the rendered code.
static int32_t turns_of_one_thread(const Limits *limits, const Statement *statement) {
    int axis = statement->axis;
    if (statement->kind != STATEMENT_LOOP || axis == AXIS_SPREAD || axis >= AXIS_LANE) {
        return 0;
    }
    if (axis < AXIS_BLOCK) {
        return loop_turns(statement);
    }
    int32_t strides = gpu_pieces(loop_turns(statement), limits->grid[axis - AXIS_BLOCK]);
    return strides > 1 ? strides : 0;
}

int64_t gpu_turns(const Limits *limits, Block block) {
    int64_t total = 0;
    for (int i = 0; i < block.count; i++) {
        int64_t inside = gpu_turns(limits, block.items[i].body);
        int32_t turns = turns_of_one_thread(limits, &block.items[i]);
        if (turns > 0) {
            inside = saturating_add(saturating_multiply(turns, saturating_add(inside, 1)), 1);
        }
        total = saturating_add(total, inside);
    }
    return total;
}

typedef struct {
    Graph *graph;
    NodeMap done;
    NodeMap values;   // for substituting
    Op op;            // for finding,
    NodeList matches; // with this
} Walk;

static const void *substitute_node(void *context, const Node *node) {
    Walk *walk = context;
    const Node *value = node_map_get(&walk->values, node);
    if (value || node->source_count == 0) {
        return value ? value : node;
    }
    const Node **sources = NEW(walk->graph->arena, const Node *, node->source_count);
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = node_map_get(&walk->done, node->sources[i]);
    }
    return graph_rebuild(walk->graph, node, sources);
}

static const void *find_node(void *context, const Node *node) {
    Walk *walk = context;
    if (node->op == walk->op) {
        PUSH(walk->graph->arena, &walk->matches, node);
    }
    return node;
}

// Returns a copy of the block, with each expression replaced by what `visit` made of it.
static Block walk_block(Walk *walk, Block block, Visit *visit) {
    Arena *arena = walk->graph->arena;
    Block copy = {0};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        const Node **expressions[] = {&statement.from.offset, &statement.to.offset,
                                      &statement.value};
        for (int k = 0; k < COUNT_OF(expressions); k++) {
            if (*expressions[k]) {
                walk_expression(arena, *expressions[k], 0, &walk->done, visit, walk);
                *expressions[k] = node_map_get(&walk->done, *expressions[k]);
            }
        }
        if (statement.variable) {
            node_map_put(arena, &walk->done, statement.variable, statement.variable);
        }
        statement.body = walk_block(walk, statement.body, visit);
        PUSH(arena, &copy, statement);
    }
    return copy;
}

Block gpu_substitute(Graph *graph, Block block, NodeMap values) {
    return walk_block(&(Walk){graph, .values = values}, block, substitute_node);
}

NodeList gpu_free_nodes(Graph *graph, Block block, Op op) {
    Walk walk = {graph, .op = op};
    walk_block(&walk, block, find_node);
    return walk.matches;
}

ArrayList gpu_arrays(Graph *graph, Block block) {
    Survey survey = survey_of(graph, block);
    ArrayList arrays = {0};
    NodeMap seen = {0};
    for (int i = 0; i < survey.accesses.count; i++) {
        Array *array = survey.accesses.items[i].address.array;
        const Node *key = array->key;
        if (array->storage <= STORAGE_SCRATCH && !node_map_get(&seen, key)) {
            node_map_put(graph->arena, &seen, key, array);
            PUSH(graph->arena, &arrays, array);
        }
    }
    return arrays;
}

static void add_declared(Arena *arena, Block block, Storage storage, ArrayList *arrays) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->kind == STATEMENT_DECLARE && statement->to.array->storage == storage) {
            PUSH(arena, arrays, statement->to.array);
        }
        add_declared(arena, statement->body, storage, arrays);
    }
}

ArrayList gpu_declared(Arena *arena, Block block, Storage storage) {
    ArrayList arrays = {0};
    add_declared(arena, block, storage, &arrays);
    return arrays;
}
