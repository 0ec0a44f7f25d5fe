// Making the statements and index expressions of new loops.
#include "editor.h"

#include <stdlib.h>

Editor editor_new(Compilation *compilation) {
    Graph *graph = compilation->graph;
    return (Editor){compilation->program,
                    graph,
                    graph->arena,
                    rewriter_new(graph, REWRITE_INLINE, NULL),
                    .machine = hardware_find(),
                    .zero = graph_int(graph, 0)};
}

void editor_begin_draft(Editor *editor, Draft *draft) {
    *draft = (Draft){.outer = editor->arena};
    editor->arena = &draft->arena;
}

static void emit_deep_copy(Arena *arena, Block block, Block *out) {
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        int count = statement.body.count;
        statement.body = (Block){count > 0 ? NEW(arena, Statement, count) : NULL, 0, count};
        emit_deep_copy(arena, block.items[i].body, &statement.body);
        PUSH(arena, out, statement);
    }
}

void editor_end_draft(Editor *editor, Draft *draft, Block *out) {
    editor->arena = draft->outer;
    emit_deep_copy(editor->arena, draft->block, out);
    arena_free(&draft->arena);
}

Survey editor_survey(Editor *editor, Block block) {
    return survey_in(editor->arena, editor->graph, block);
}

const Node *editor_int(Editor *editor, int64_t value) {
    return value == 0 ? editor->zero : graph_int(editor->graph, (int32_t)value);
}

const Node *editor_binary(Editor *editor, Op op, const Node *x, const Node *y) {
    return rewrite(&editor->rewriter, graph_binary(editor->graph, op, x, y));
}

// Outer loops' counters are older, so their part of a sum comes first and can be hoisted.
static int compare_ages(const void *left, const void *right) {
    const Term *a = left, *b = right;
    return a->node->id - b->node->id;
}

static const Node *build_in_order(Editor *editor, Linear sum) {
    if (sum.count == 0) {
        return editor_int(editor, sum.constant);
    }
    qsort(sum.terms, sum.count, sizeof *sum.terms, compare_ages);
    return linear_build(editor->graph, &sum);
}

const Node *editor_index(Editor *editor, const Node *base, int64_t factor, const Node *x) {
    Linear sum = stride_terms(base);
    if (stride_add(&sum, x, factor)) {
        return build_in_order(editor, sum);
    }
    const Node *moved = editor_binary(editor, OP_MUL, x, editor_int(editor, factor));
    return editor_binary(editor, OP_ADD, base, moved);
}

const Node *editor_first(Editor *editor, const Node *offset, const Node *counter) {
    Linear sum = stride_terms(offset);
    linear_add_term(&sum, counter, -stride_factor(&sum, counter));
    return build_in_order(editor, sum);
}

const Node *editor_overlapping(Editor *editor, const Node *piece, int64_t size, int64_t turns) {
    const Node *last = editor_int(editor, turns - size);
    const Node *room =
        editor_binary(editor, OP_MAX, editor_index(editor, last, -size, piece), editor->zero);
    return editor_index(editor, last, -1, room);
}

Statement editor_loop(Editor *editor, int64_t turns, int axis) {
    const Node *counter = turns == 1 ? editor->zero
                                     : program_variable(editor->program, type_scalar(DTYPE_I32),
                                                        (Interval){0, turns - 1});
    return (Statement){STATEMENT_LOOP, counter, editor_int(editor, turns), .axis = axis};
}

void editor_emit(Editor *editor, Block *out, Statement statement) {
    if (statement.kind == STATEMENT_LOOP && node_is_literal(statement.variable)) {
        editor_emit_all(editor, out, statement.body);
    } else {
        PUSH(editor->arena, out, statement);
    }
}

void editor_emit_all(Editor *editor, Block *out, Block block) {
    for (int i = 0; i < block.count; i++) {
        PUSH(editor->arena, out, block.items[i]);
    }
}

const Node *editor_load(Editor *editor, Block *out, Address from) {
    Dtype dtype = from.array->dtype;
    Interval bounds = dtype == DTYPE_BOOL ? (Interval){0, 1} : INTERVAL_FULL;
    const Node *variable = program_variable(editor->program, type_scalar(dtype), bounds);
    editor_emit(editor, out, (Statement){STATEMENT_LOAD, variable, .from = from});
    return variable;
}

void editor_store(Editor *editor, Block *out, Address to, const Node *value) {
    editor_emit(editor, out, (Statement){STATEMENT_STORE, .value = value, .to = to});
}

Address editor_declare(Editor *editor, Block *out, Dtype dtype, int64_t count) {
    Address start = {program_array(editor->program, STORAGE_PRIVATE, dtype, count), editor->zero};
    editor_emit(editor, out, (Statement){STATEMENT_DECLARE, .to = start});
    return start;
}

const Statement *block_only_loop(Block block) {
    return block.count == 1 && block.items[0].kind == STATEMENT_LOOP ? block.items : NULL;
}
