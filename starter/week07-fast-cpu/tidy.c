// Three small passes over a nest: spell out, interchange, and hold totals in scalars.
#include "tidy.h"

#include "independent.h"
#include "week07.h"

static Statement as_loop(Editor *editor, Statement move) {
    Statement loop = editor_loop(editor, move.count, AXIS_LOOP);
    const Node *element = graph_literal(editor->graph, move.to.array->dtype, 0);
    if (move.kind == STATEMENT_COPY) {
        move.from.offset = editor_index(editor, move.from.offset, 1, loop.variable);
        element = editor_load(editor, &loop.body, move.from);
    }
    move.to.offset = editor_index(editor, move.to.offset, 1, loop.variable);
    editor_store(editor, &loop.body, move.to, element);
    return loop;
}

// Loads in front of a block's one loop go inside it, if it does not change what they read.
static Block sink_loads(Editor *editor, Block block) {
    if (block.count < 2 || block.items[block.count - 1].kind != STATEMENT_LOOP) {
        return block;
    }
    Statement loop = block.items[block.count - 1];
    Survey inside = editor_survey(editor, loop.body);
    Block body = {0};
    for (int i = 0; i < block.count - 1; i++) {
        if (block.items[i].kind != STATEMENT_LOAD ||
            survey_writes(&inside, block.items[i].from.array)) {
            return block;
        }
        editor_emit(editor, &body, block.items[i]);
    }
    editor_emit_all(editor, &body, loop.body);
    loop.body = sink_loads(editor, body);
    return block_of(editor->arena, loop);
}

static Block spell_out(Editor *editor, Block block) {
    Block out = {0};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        bool is_move = statement.kind == STATEMENT_COPY || statement.kind == STATEMENT_CLEAR;
        statement.body = sink_loads(editor, spell_out(editor, statement.body));
        editor_emit(editor, &out, is_move ? as_loop(editor, statement) : statement);
    }
    return out;
}

// If `outer` is not independent, the first loop directly inside it that is, over all of its turns,
// takes its place.
static void interchange(Editor *editor, Statement *outer) {
    if (!block_only_loop(outer->body) || independent_turns(editor->graph, outer, outer)) {
        return;
    }
    for (const Statement *inner = block_only_loop(outer->body); inner;
         inner = block_only_loop(inner->body)) {
        if (independent_turns(editor->graph, inner, outer)) {
            Statement moved = editor_loop(editor, loop_turns(inner), inner->axis);
            Copy copy = copy_new(editor);
            copy_narrow(&copy, inner->variable, (Window){moved.variable, 1});
            copy_block(&copy, block_of(editor->arena, *outer), &moved.body);
            *outer = moved;
            return;
        }
    }
}

// Whether `load` is the first access to an array that is written too, and all of them are to one
// element, whatever the turn.
static bool is_total(const Survey *survey, Reach *changing, const Access *load) {
    const Array *array = load->address.array;
    bool is_scalar = array->count == 1 && array->storage == STORAGE_PRIVATE;
    if (load->is_write || is_scalar || !survey_writes(survey, array) ||
        survey_declares(survey, array) || reach_has(changing, load->address.offset)) {
        return false;
    }
    for (int i = 0; i < survey->accesses.count; i++) {
        const Access *other = &survey->accesses.items[i];
        if (other->address.array == array &&
            (other < load || other->address.offset != load->address.offset)) {
            return false;
        }
    }
    return true;
}

static void redirect(const Survey *survey, const Array *array, Address scalar) {
    for (int i = 0; i < survey->accesses.count; i++) {
        const Access *access = &survey->accesses.items[i];
        if (access->address.array == array) {
            *access_address(access) = scalar;
        }
    }
}

static Block reorder(Editor *editor, Block block);

static void hold_totals(Editor *editor, Statement loop, Block *out) {
    Survey survey = editor_survey(editor, loop.body);
    Reach changing = reach_of_variables(&survey);
    reach_add(&changing, loop.variable);
    Block after = {0};
    for (int i = 0; i < survey.accesses.count; i++) {
        const Access *access = &survey.accesses.items[i];
        Address home = access->address;
        if (is_total(&survey, &changing, access)) {
            Address scalar = editor_declare(editor, out, home.array->dtype, 1);
            editor_store(editor, out, scalar, editor_load(editor, out, home));
            redirect(&survey, home.array, scalar);
            editor_store(editor, &after, home, editor_load(editor, &after, scalar));
        }
    }
    loop.body = reorder(editor, loop.body);
    editor_emit(editor, out, loop);
    editor_emit_all(editor, out, after);
}

static Block reorder(Editor *editor, Block block) {
    Block out = {0};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        if (statement.kind == STATEMENT_LOOP) {
            interchange(editor, &statement);
            hold_totals(editor, statement, &out);
        } else {
            editor_emit(editor, &out, statement);
        }
    }
    return out;
}

Block tidy_nest(Editor *editor, Statement nest) {
    Copy copy = copy_new(editor);
    Block fresh = {0};
    copy_block(&copy, block_of(editor->arena, nest), &fresh);
    return reorder(editor, spell_out(editor, fresh));
}
