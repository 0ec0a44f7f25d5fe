// Listing a block's accesses, and following variables through expressions.
#include "survey.h"

#include "week07.h"

Address *access_address(const Access *access) {
    Statement *statement = (Statement *)access->statement;
    return access->is_write ? &statement->to : &statement->from;
}

bool array_is_given(const Array *array) {
    return array->storage == STORAGE_BUFFER || array->storage == STORAGE_RESULT;
}

int32_t loop_turns(const Statement *loop) {
    return (int32_t)loop->value->bounds.high;
}

Block block_of(Arena *arena, Statement statement) {
    Block block = {0};
    PUSH(arena, &block, statement);
    return block;
}

void block_remove_unused(Block *block) {
    int kept = 0;
    for (int i = 0; i < block->count; i++) {
        Statement statement = block->items[i];
        block_remove_unused(&statement.body);
        const Array *array = statement.to.array;
        if (!array || array->is_used || array_is_given(array)) {
            block->items[kept++] = statement;
        }
    }
    block->count = kept;
}

static void note(Survey *survey, NodeMap *set, const Array *array) {
    node_map_put(survey->arena, set, array->key, array);
}

static void add_accesses(Survey *survey, const Statement *statement, const Around *around,
                         double turns) {
    Arena *arena = survey->arena;
    int64_t count = statement->count > 0 ? statement->count : 1;
    if (statement->from.array) {
        PUSH(arena, &survey->accesses,
             ((Access){statement, statement->from, count, false, around, turns}));
    }
    if (statement->to.array) {
        PUSH(arena, &survey->accesses,
             ((Access){statement, statement->to, count, true, around, turns}));
        note(survey, &survey->written, statement->to.array);
    }
}

static void add_block(Survey *survey, Block block, const Around *around, double turns, int depth) {
    Arena *arena = survey->arena;
    survey->depth = depth > survey->depth ? depth : survey->depth;
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->variable) {
            PUSH(arena, &survey->variables, statement->variable);
        }
        if (statement->kind == STATEMENT_LOOP) {
            Around *inside = NEW(arena, Around, 1);
            *inside = (Around){statement, around};
            add_block(survey, statement->body, inside, turns * loop_turns(statement), depth + 1);
        } else if (statement->kind == STATEMENT_IF) {
            add_block(survey, statement->body, around, turns, depth);
        } else if (statement->kind == STATEMENT_DECLARE) {
            note(survey, &survey->declared, statement->to.array);
        } else {
            add_accesses(survey, statement, around, turns);
        }
    }
}

Survey survey_of(Graph *graph, Block block) {
    return survey_in(graph->arena, graph, block);
}

Survey survey_in(Arena *arena, Graph *graph, Block block) {
    Survey survey = {graph, .arena = arena};
    add_block(&survey, block, NULL, 1, 0);
    return survey;
}

bool survey_writes(const Survey *survey, const Array *array) {
    return node_map_get(&survey->written, array->key) != NULL;
}

bool survey_declares(const Survey *survey, const Array *array) {
    return node_map_get(&survey->declared, array->key) != NULL;
}

bool survey_may_repeat(const Survey *survey) {
    for (int i = 0; i < survey->accesses.count; i++) {
        const Array *array = survey->accesses.items[i].address.array;
        if (!survey->accesses.items[i].is_write && survey_writes(survey, array) &&
            !survey_declares(survey, array)) {
            return false;
        }
    }
    return true;
}

bool node_is_computed(const Node *node) {
    return node->op != OP_VARIABLE && node->op != OP_EXPAND && !node_is_literal(node);
}

static bool is_pending(const Node *node, int oldest, const NodeMap *done) {
    return node->id >= oldest && !node_map_get(done, node);
}

void walk_expression(Arena *arena, const Node *root, int oldest, NodeMap *done, Visit *visit,
                     void *context) {
    NodeList stack = {0};
    if (is_pending(root, oldest, done)) {
        PUSH(arena, &stack, root);
    }
    while (stack.count > 0) {
        int height = stack.count;
        const Node *node = stack.items[height - 1];
        for (int i = 0; i < node->source_count; i++) {
            if (is_pending(node->sources[i], oldest, done)) {
                PUSH(arena, &stack, node->sources[i]);
            }
        }
        if (stack.count == height) {
            stack.count--;
            if (!node_map_get(done, node)) {
                node_map_put(arena, done, node, visit(context, node));
            }
        }
    }
}

// A NodeMap keeps NULL for "not known yet", so the two answers are these two addresses.
static const char reached, not_reached;

Reach reach_new(Arena *arena) {
    return (Reach){arena, .oldest = INT_MAX};
}

void reach_add(Reach *reach, const Node *variable) {
    node_map_put(reach->arena, &reach->known, variable, &reached);
    reach->oldest = variable->id < reach->oldest ? variable->id : reach->oldest;
}

Reach reach_from(Arena *arena, const Node *variable) {
    Reach reach = reach_new(arena);
    reach_add(&reach, variable);
    return reach;
}

static const void *reach_visit(void *context, const Node *node) {
    const Reach *reach = context;
    for (int i = 0; i < node->source_count; i++) {
        if (node_map_get(&reach->known, node->sources[i]) == &reached) {
            return &reached;
        }
    }
    return &not_reached;
}

bool reach_has(Reach *reach, const Node *node) {
    walk_expression(reach->arena, node, reach->oldest, &reach->known, reach_visit, reach);
    return node_map_get(&reach->known, node) == &reached;
}

Reach reach_of_variables(const Survey *survey) {
    Reach reach = reach_new(survey->arena);
    for (int i = 0; i < survey->variables.count; i++) {
        reach_add(&reach, survey->variables.items[i]);
    }
    return reach;
}

Reach reach_of_turn(const Survey *survey, const Node *counter) {
    Reach reach = reach_from(survey->arena, counter);
    for (int i = 0; i < survey->accesses.count; i++) {
        const Access *access = &survey->accesses.items[i];
        if (access->statement->kind == STATEMENT_LOAD &&
            (survey_writes(survey, access->address.array) ||
             reach_has(&reach, access->address.offset))) {
            reach_add(&reach, access->statement->variable);
        }
    }
    return reach;
}
