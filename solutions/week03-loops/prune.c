// Removing dead code from the loop form. The contract is in prune.h.
#include "prune.h"

static void use(Arena *arena, NodeMap *used, const Node *node) {
    if (node) {
        node_map_put(arena, used, node, node);
    }
}

static bool has_effect(const Statement *statement, const NodeMap *used) {
    switch (statement->kind) {
    case STATEMENT_LET:
        return node_map_get(used, statement->value) != NULL;
    case STATEMENT_LOAD:
        return node_map_get(used, statement->variable) != NULL;
    case STATEMENT_LOOP:
    case STATEMENT_IF:
        return statement->body.count > 0;
    default:
        return true;
    }
}

static void use_operands(Arena *arena, NodeMap *used, const Statement *statement) {
    use(arena, used, statement->value);
    use(arena, used, statement->from.offset);
    use(arena, used, statement->to.offset);
    for (int i = 0; statement->kind == STATEMENT_LET && i < statement->value->source_count; i++) {
        use(arena, used, statement->value->sources[i]);
    }
}

// Exercise 3.10: remove what nothing uses.
Block prune_block(Arena *arena, Block block, NodeMap *used) {
    // Backwards, so that every user of a value has been judged before the value is.
    Statement *kept = NEW(arena, Statement, block.count);
    int first = block.count;
    for (int i = block.count - 1; i >= 0; i--) {
        Statement statement = block.items[i];
        if (statement.body.count > 0) {
            statement.body = prune_block(arena, statement.body, used);
        }
        if (has_effect(&statement, used)) {
            use_operands(arena, used, &statement);
            kept[--first] = statement;
        }
    }
    return (Block){kept + first, block.count - first, block.count - first};
}
