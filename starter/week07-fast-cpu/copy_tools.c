// Copying expressions, addresses and single statements.
#include "copy.h"

Copy copy_new(Editor *editor) {
    return (Copy){editor, .oldest = INT_MAX};
}

void copy_bind(Copy *copy, const Node *node, const Node *replacement) {
    node_map_put(copy->editor->arena, &copy->values, node, replacement);
    copy->oldest = node->id < copy->oldest ? node->id : copy->oldest;
}

void copy_move(Copy *copy, const Array *array, Address start) {
    Arena *arena = copy->editor->arena;
    node_map_put(arena, &copy->moves, array->key, arena_copy(arena, &start, 1, 1, sizeof start));
}

void copy_narrow(Copy *copy, const Node *counter, Window window) {
    Arena *arena = copy->editor->arena;
    node_map_put(arena, &copy->windows, counter, arena_copy(arena, &window, 1, 1, sizeof window));
}

Window copy_window(const Copy *copy, const Statement *loop) {
    const Window *window = node_map_get(&copy->windows, loop->variable);
    return window ? *window : (Window){copy->editor->zero, loop_turns(loop)};
}

static const Node *replacement_of(const Copy *copy, const Node *node) {
    const Node *replacement = node_map_get(&copy->values, node);
    return replacement ? replacement : node;
}

static const void *rebuild(void *context, const Node *node) {
    Copy *copy = context;
    const Node **sources = NEW(copy->editor->arena, const Node *, node->source_count);
    bool is_changed = false;
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = replacement_of(copy, node->sources[i]);
        is_changed |= sources[i] != node->sources[i];
    }
    return is_changed ? graph_rebuild(copy->editor->graph, node, sources) : node;
}

const Node *copy_expression(Copy *copy, const Node *node) {
    walk_expression(copy->editor->arena, node, copy->oldest, &copy->values, rebuild, copy);
    return rewrite(&copy->editor->rewriter, replacement_of(copy, node));
}

Address copy_address(Copy *copy, Address address) {
    Editor *editor = copy->editor;
    if (!address.array) {
        return address;
    }
    const Address *moved = node_map_get(&copy->moves, address.array->key);
    Address start = moved ? *moved : (Address){address.array, editor->zero};
    return (Address){start.array,
                     editor_index(editor, start.offset, 1, copy_expression(copy, address.offset))};
}

static void replace_operands(Copy *copy, Statement *statement) {
    statement->from = copy_address(copy, statement->from);
    statement->to = copy_address(copy, statement->to);
    statement->value = statement->value ? copy_expression(copy, statement->value) : NULL;
}

Statement copy_statement(Copy *copy, Statement statement) {
    Editor *editor = copy->editor;
    if (statement.kind == STATEMENT_DECLARE) {
        const Array *old = statement.to.array;
        Array *array = program_array(editor->program, old->storage, old->dtype, old->count);
        array->is_vector = old->is_vector;
        array->is_padded = old->is_padded;
        copy_move(copy, old, (Address){array, statement.to.offset});
    }
    replace_operands(copy, &statement);
    if (statement.variable) {
        const Node *old = statement.variable;
        statement.variable = program_variable(editor->program, old->type, old->bounds);
        copy_bind(copy, old, statement.variable);
    }
    statement.body = (Block){0};
    return statement;
}

void copy_in_place(Copy *copy, Block block) {
    for (int i = 0; i < block.count; i++) {
        replace_operands(copy, &block.items[i]);
        copy_in_place(copy, block.items[i].body);
    }
}
