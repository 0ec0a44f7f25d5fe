// Tools on the loop form that the GPU's passes share.
#include "gpu.h"

#include "survey.h"
#include "week02.h"

Statement gpu_loop(Program *program, int32_t turns, int axis) {
    const Node *counter =
        program_variable(program, type_scalar(DTYPE_I32), (Interval){0, turns - 1});
    return (Statement){STATEMENT_LOOP, counter, graph_int(program->graph, turns), .axis = axis};
}

// 0 if the statement is no loop in the rendered code.
static int64_t turns_of_one_thread(const Limits *limits, const Statement *statement) {
    int axis = statement->axis;
    if (statement->kind != STATEMENT_LOOP || axis == AXIS_SPREAD || axis >= AXIS_LANE) {
        return 0;
    }
    if (axis < AXIS_BLOCK) {
        return loop_turns(statement);
    }
    int64_t strides = pieces_in(loop_turns(statement), limits->grid[axis - AXIS_BLOCK]);
    return strides > 1 ? strides : 0;
}

int64_t gpu_turns(const Limits *limits, Block block) {
    int64_t total = 0;
    for (int i = 0; i < block.count; i++) {
        int64_t inside = gpu_turns(limits, block.items[i].body);
        int64_t turns = turns_of_one_thread(limits, &block.items[i]);
        if (turns > 0) {
            inside = saturating_add(saturating_multiply(turns, saturating_add(inside, 1)), 1);
        }
        total = saturating_add(total, inside);
    }
    return total;
}

int64_t gpu_launches(Block host) {
    int64_t total = 0;
    for (int i = 0; i < host.count; i++) {
        const Statement *step = &host.items[i];
        total = saturating_add(
            total, step->kind == STATEMENT_LAUNCH
                       ? 1
                       : saturating_multiply(loop_turns(step), gpu_launches(step->body)));
    }
    return total;
}

Block gpu_copy_top(Arena *arena, Block block) {
    int count = block.count;
    return (Block){arena_copy(arena, block.items, count, count, sizeof *block.items), count, count};
}

typedef struct {
    Graph *graph;
    Arena arena; // of this walk alone
    NodeMap done;
    NodeMap values;   // for substituting
    Op op;            // for finding,
    NodeList matches; // with this
} Walk;

// Replaces each of the statement's own expressions by what `visit` makes of it.
static void walk_statement(Walk *walk, Statement *statement, Visit *visit) {
    const Node **expressions[] = {&statement->from.offset, &statement->to.offset,
                                  &statement->value};
    for (int i = 0; i < COUNT_OF(expressions); i++) {
        if (*expressions[i]) {
            walk_expression(&walk->arena, *expressions[i], 0, &walk->done, visit, walk);
            *expressions[i] = node_map_get(&walk->done, *expressions[i]);
        }
    }
    if (statement->variable) {
        node_map_put(&walk->arena, &walk->done, statement->variable, statement->variable);
    }
}

static const void *substitute_node(void *context, const Node *node) {
    Walk *walk = context;
    const Node *value = node_map_get(&walk->values, node);
    if (value || node->source_count == 0) {
        return value ? value : node;
    }
    const Node **sources = NEW(&walk->arena, const Node *, node->source_count);
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = node_map_get(&walk->done, node->sources[i]);
    }
    return graph_rebuild(walk->graph, node, sources);
}

static Block substitute_block(Walk *walk, Block block) {
    Block copy = gpu_copy_top(walk->graph->arena, block);
    for (int i = 0; i < copy.count; i++) {
        walk_statement(walk, &copy.items[i], substitute_node);
        copy.items[i].body = substitute_block(walk, copy.items[i].body);
    }
    return copy;
}

Block gpu_substitute(Graph *graph, Block block, NodeMap values) {
    Walk walk = {graph, .values = values};
    Block copy = substitute_block(&walk, block);
    arena_free(&walk.arena);
    return copy;
}

static const void *find_node(void *context, const Node *node) {
    Walk *walk = context;
    if (node->op == walk->op) {
        PUSH(walk->graph->arena, &walk->matches, node);
    }
    return node;
}

static void find_in_block(Walk *walk, Block block) {
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        walk_statement(walk, &statement, find_node);
        find_in_block(walk, statement.body);
    }
}

NodeList gpu_free_nodes(Graph *graph, Block block, Op op) {
    Walk walk = {graph, .op = op};
    find_in_block(&walk, block);
    arena_free(&walk.arena);
    return walk.matches;
}

ArrayList gpu_arrays(Graph *graph, Block block) {
    Arena work = {0};
    Survey survey = survey_in(&work, graph, block);
    ArrayList arrays = {0};
    NodeMap seen = {0};
    for (int i = 0; i < survey.accesses.count; i++) {
        Array *array = survey.accesses.items[i].address.array;
        if (array->storage <= STORAGE_SCRATCH && !node_map_get(&seen, array->key)) {
            node_map_put(&work, &seen, array->key, array);
            PUSH(graph->arena, &arrays, array);
        }
    }
    arena_free(&work);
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
