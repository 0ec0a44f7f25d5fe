// Going through a kernel from the top, and replacing the loads of each table that it has filled.
#include "census.h"
#include "tables.h"

enum { LONGEST_FORMULA = 16 };

typedef struct {
    Editor *editor;
    Census census;
    Copy copy;      // binds each variable that was loaded from a table
    NodeMap tables; // by array key
} Inlining;

// Its ops, counted as in a tree. It stops counting once there are too many.
static int formula_length(const Node *node, int room) {
    int length = node->source_count > 0;
    for (int i = 0; i < node->source_count && length <= room; i++) {
        length += formula_length(node->sources[i], room - length);
    }
    return length;
}

static bool is_only_loaded(const Touches *touches) {
    bool is_so = touches->writes.count == 1;
    for (int i = 0; is_so && i < touches->reads.count; i++) {
        is_so = touches->reads.items[i]->kind == STATEMENT_LOAD;
    }
    return is_so;
}

static Block inline_block(Inlining *inlining, Block block);

static void inline_statement(Inlining *inlining, Statement statement, Block *out) {
    Editor *editor = inlining->editor;
    Block body = statement.body;
    statement.body = (Block){0};
    if (inlining->copy.values.count > 0) {
        copy_in_place(&inlining->copy, (Block){&statement, 1, 1});
    }
    const Table *table = statement.kind == STATEMENT_LOAD
                             ? node_map_get(&inlining->tables, statement.from.array->key)
                             : NULL;
    if (table) {
        copy_bind(&inlining->copy, statement.variable,
                  tables_element(editor, table, statement.from.offset));
        return;
    }
    statement.body = inline_block(inlining, body);
    PUSH(editor->arena, out, statement);
}

// A held value is used only in the rest of its block, so the variables of its formula are in reach.
static Block inline_block(Inlining *inlining, Block block) {
    Editor *editor = inlining->editor;
    Block kept = {0};
    for (int i = 0; i < block.count; i++) {
        Block one = {0};
        inline_statement(inlining, block.items[i], &one);
        Table table;
        if (one.count == 1 && tables_match(editor, one.items, &table) &&
            is_only_loaded(census_touches(&inlining->census, table.array)) &&
            formula_length(table.formula, LONGEST_FORMULA) <= LONGEST_FORMULA) {
            node_map_put(editor->arena, &inlining->tables, table.array->key,
                         arena_copy(editor->arena, &table, 1, 1, sizeof table));
            editor->program->locals.items[table.array->number]->is_used = false;
        } else {
            editor_emit_all(editor, &kept, one);
        }
    }
    return kept;
}

void tables_inline(Editor *editor, Block *kernel) {
    Survey survey = survey_of(editor->graph, *kernel);
    *kernel =
        inline_block(&(Inlining){editor, census_of(&survey), .copy = copy_new(editor)}, *kernel);
}
