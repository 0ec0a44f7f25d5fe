// Setting up a jam.
#include "jam.h"
#include "week07.h"

const Node *jam_load_key(const Jam *jam, const Statement *load) {
    Editor *editor = jam->editor;
    const Node *parts[] = {load->from.array->key, load->from.offset,
                           editor_int(editor, load->count),
                           editor_int(editor, shape_size(load->variable->type.shape))};
    return graph_add(editor->graph, &(Node){OP_STACK, COUNT_OF(parts), .sources = parts});
}

static bool shares_vectors(const Jam *jam) {
    NodeMap loads = {0};
    for (int i = 0; i < jam->survey.accesses.count; i++) {
        const Statement *load = jam->survey.accesses.items[i].statement;
        if (load->kind == STATEMENT_LOAD && load->count > 0 &&
            !survey_writes(&jam->survey, load->from.array)) {
            const Node *key = jam_load_key(jam, load);
            if (node_map_get(&loads, key)) {
                return true;
            }
            node_map_put(jam->editor->arena, &loads, key, key);
        }
    }
    return false;
}

void jam_blocks(Editor *editor, const Block *blocks, int count, Block *out) {
    Block all = {0};
    Strand *strands = NEW(editor->arena, Strand, count);
    Copy *copies = NEW(editor->arena, Copy, count);
    for (int i = 0; i < count; i++) {
        editor_emit_all(editor, &all, blocks[i]);
        copies[i] = copy_new(editor);
        strands[i] = (Strand){blocks[i], &copies[i]};
    }
    Jam jam = {editor, count, editor_survey(editor, all)};
    if (jam.survey.depth > 0 || shares_vectors(&jam)) {
        jam_strands(&jam, strands, out);
    } else if (count > 1) {
        jam_ops(editor, blocks, count, out);
    } else {
        editor_emit_all(editor, out, all);
    }
}

typedef struct {
    Editor *editor;
    Block steps;
} Spelling;

// Only the first strand would spell the constants that all share, and so would fall out of step.
static const void *spell(void *context, const Node *node) {
    Spelling *spelling = context;
    if (node_is_computed(node)) {
        editor_emit(spelling->editor, &spelling->steps, (Statement){STATEMENT_LET, .value = node});
    }
    return node;
}

// The block, with a STATEMENT_LET for each op that depends on its loads.
static Block op_by_op(Editor *editor, Block block) {
    Spelling spelling = {editor, {0}};
    NodeMap done = {0};
    int oldest = INT_MAX;
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        if (statement.variable && statement.variable->id < oldest) {
            oldest = statement.variable->id;
        }
        if (statement.value) {
            walk_expression(editor->arena, statement.value, oldest, &done, spell, &spelling);
        }
        editor_emit(editor, &spelling.steps, statement);
    }
    return spelling.steps;
}

void jam_ops(Editor *editor, const Block *blocks, int count, Block *out) {
    Block *strands = NEW(editor->arena, Block, count);
    int64_t longest = 0;
    for (int i = 0; i < count; i++) {
        strands[i] = op_by_op(editor, blocks[i]);
        longest = larger(longest, strands[i].count);
    }
    for (int step = 0; step < longest; step++) {
        for (int i = 0; i < count; i++) {
            if (step < strands[i].count) {
                editor_emit(editor, out, strands[i].items[step]);
            }
        }
    }
}
