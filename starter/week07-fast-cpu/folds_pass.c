// Finding folds, and choosing a form for each.
#include "cost.h"
#include "folds.h"
#include "independent.h"
#include "jam.h"
#include "maths.h"
#include "week07.h"

enum {
    MOST_JAMMED = 4,
    MOST_COPIED = 256,     // accesses, once jammed: in a tower of folds each copies all those below
    CHAINS = 4,            // vectors of totals that hide the wait for each
    BLOCK_TERMS = 1 << 15, // that one thread takes at a time
    MOST_SEPARATED = 1 << 20,
    COSTLY_OPS = 8,
};

static bool is_used_elsewhere(Editor *editor, const Fold *fold, const Node *so_far) {
    Reach total = reach_from(editor->arena, so_far);
    Survey survey = editor_survey(editor, fold->work);
    for (int i = 0; i < survey.accesses.count; i++) {
        const Access *access = &survey.accesses.items[i];
        if (access->address.array == fold->total.array ||
            reach_has(&total, access->address.offset) ||
            (access->statement->value && reach_has(&total, access->statement->value))) {
            return true;
        }
    }
    Reach changing = reach_of_variables(&survey);
    reach_add(&changing, fold->loop->variable);
    return reach_has(&total, fold->term) || reach_has(&changing, fold->total.offset) ||
           survey_declares(&survey, fold->total.array);
}

bool folds_find(Editor *editor, const Statement *loop, Fold *fold) {
    const Statement *store = loop->body.count > 0 ? &loop->body.items[loop->body.count - 1] : NULL;
    Op op = store && store->kind == STATEMENT_STORE ? store->value->op : OP_CONST;
    if (op != OP_ADD && op != OP_MUL && op != OP_MAX) {
        return false;
    }
    *fold = (Fold){loop, store->to, .op = op};
    const Node *so_far = NULL;
    for (const Statement *statement = loop->body.items; statement < store; statement++) {
        bool reads_total = statement->kind == STATEMENT_LOAD && !so_far &&
                           statement->from.array == store->to.array &&
                           statement->from.offset == store->to.offset;
        if (reads_total) {
            so_far = statement->variable;
        } else {
            editor_emit(editor, &fold->work, *statement);
        }
    }
    const Node *const *operands = store->value->sources;
    if (operands[0] != so_far && operands[1] != so_far) {
        return false;
    }
    fold->term = operands[operands[0] == so_far ? 1 : 0];
    Statement terms_only = *loop;
    terms_only.body = fold->work;
    return !is_used_elsewhere(editor, fold, so_far) &&
           independent_turns(editor->graph, &terms_only, &terms_only);
}

static void take(Editor *editor, Op op, Address total, const Node *term, Block *out) {
    const Node *so_far = editor_load(editor, out, total);
    editor_store(editor, out, total, graph_binary(editor->graph, op, so_far, term));
}

void folds_take_all(Editor *editor, const Fold *fold, Address terms, int64_t turns, Block *out) {
    Statement loop = editor_loop(editor, turns, AXIS_LOOP);
    const Node *term = editor_load(editor, &loop.body, (Address){terms.array, loop.variable});
    take(editor, fold->op, fold->total, term, &loop.body);
    editor_emit(editor, out, loop);
}

// Emits the work of turn `index`, and returns its term.
static const Node *emit_term(Editor *editor, const Fold *fold, const Node *index, Block *out) {
    Copy copy = copy_new(editor);
    copy_bind(&copy, fold->loop->variable, index);
    copy_block(&copy, fold->work, out);
    return copy_expression(&copy, fold->term);
}

// A few turns, each with a loop inside, become several running totals in one loop.
static void jam_turns(Editor *editor, const Fold *fold, Block *out) {
    int turns = loop_turns(fold->loop);
    Address terms[MOST_JAMMED];
    Block blocks[MOST_JAMMED] = {0};
    for (int turn = 0; turn < turns; turn++) {
        terms[turn] = editor_declare(editor, out, fold->total.array->dtype, 1);
        const Node *term = emit_term(editor, fold, editor_int(editor, turn), &blocks[turn]);
        editor_store(editor, &blocks[turn], terms[turn], term);
    }
    jam_blocks(editor, blocks, turns, out);
    for (int turn = 0; turn < turns; turn++) {
        take(editor, fold->op, fold->total, editor_load(editor, out, terms[turn]), out);
    }
}

// For i32 and bool.
static const Node *identity_of(Graph *graph, const Fold *fold) {
    Dtype dtype = fold->total.array->dtype;
    bool is_lowest = fold->op == OP_MAX && dtype == DTYPE_I32;
    return graph_literal(graph, dtype, is_lowest ? INT32_MIN : fold->op == OP_MUL);
}

// Part p takes the turns p * part_step + t * term_step, for each t below `terms`.
typedef struct {
    int64_t parts, part_step, terms, term_step;
    bool overlaps; // but its last term moves back, so that no turns are left over
} Grouping;

static Block improve_block(Editor *editor, Block block, bool is_outermost);

static void regroup(Editor *editor, const Fold *fold, Grouping grouping, Block *out) {
    Dtype dtype = fold->total.array->dtype;
    Address totals = editor_declare(editor, out, dtype, grouping.parts);
    Statement part = editor_loop(editor, grouping.parts, AXIS_LOOP);
    Address own = editor_declare(editor, &part.body, dtype, 1);
    editor_store(editor, &part.body, own, identity_of(editor->graph, fold));
    Statement term = editor_loop(editor, grouping.terms, AXIS_LOOP);
    const Node *start =
        grouping.overlaps
            ? editor_overlapping(editor, term.variable, grouping.term_step, loop_turns(fold->loop))
            : editor_index(editor, editor->zero, grouping.term_step, term.variable);
    const Node *index = editor_index(editor, start, grouping.part_step, part.variable);
    take(editor, fold->op, own, emit_term(editor, fold, index, &term.body), &term.body);
    editor_emit(editor, &part.body, term);
    editor_store(editor, &part.body, (Address){totals.array, part.variable},
                 editor_load(editor, &part.body, own));
    part.body = grouping.term_step == 1 ? improve_block(editor, part.body, false) : part.body;
    editor_emit(editor, out, part);

    Block rest = {0};
    folds_take_all(editor, fold, totals, grouping.parts, &rest);
    int64_t done = grouping.parts * grouping.terms, left = loop_turns(fold->loop) - done;
    if (left > 0) {
        Copy copy = copy_new(editor);
        copy_narrow(&copy, fold->loop->variable, (Window){editor_int(editor, done), (int32_t)left});
        copy_block(&copy, block_of(editor->arena, *fold->loop), &rest);
    }
    editor_emit_all(editor, out, improve_block(editor, rest, false));
}

// Flipping all but the sign of a negative float's bits gives integers in the floats' own order,
// with -0.0 below 0.0. A bitcast makes every NaN the largest. Flipping again undoes it.
static const Node *flipped(Editor *editor, const Node *bits) {
    return maths_if_less(editor->graph, bits, editor->zero,
                         editor_binary(editor, OP_XOR, bits, editor_int(editor, INT32_MAX)), bits);
}

static const Node *as_integer(Editor *editor, const Node *x) {
    return flipped(editor, maths_convert(editor->graph, OP_BITCAST, x, DTYPE_I32));
}

// The larger of two integers takes one instruction, and UIR's max of two floats takes five.
static void fold_as_integers(Editor *editor, const Fold *fold, bool is_outermost, Block *out) {
    Block all = {0};
    Address total = editor_declare(editor, &all, DTYPE_I32, 1);
    editor_store(editor, &all, total, as_integer(editor, editor_load(editor, &all, fold->total)));
    Statement loop = *fold->loop;
    loop.body = (Block){0};
    editor_emit_all(editor, &loop.body, fold->work);
    take(editor, OP_MAX, total, as_integer(editor, fold->term), &loop.body);
    editor_emit(editor, &all, loop);
    const Node *bits = flipped(editor, editor_load(editor, &all, total));
    editor_store(editor, &all, fold->total,
                 maths_convert(editor->graph, OP_BITCAST, bits, DTYPE_F32));
    editor_emit_all(editor, out, improve_block(editor, all, is_outermost));
}

static bool reads_neighbours(const Fold *fold, const Survey *survey) {
    Reach varying = reach_of_turn(survey, fold->loop->variable);
    for (int i = 0; i < survey->accesses.count; i++) {
        Stride stride =
            stride_of(survey->accesses.items[i].address.offset, fold->loop->variable, &varying);
        if (!stride_is(stride, 0) && !stride_is(stride, 1)) {
            return false;
        }
    }
    return true;
}

// The most lanes that still leave each a few terms, or 0 if a vector is too many.
static int64_t lanes_for(const Machine *machine, int64_t turns) {
    int64_t wide = (int64_t)CHAINS * machine->lanes;
    return turns >= 4 * wide ? wide : turns >= 2 * (int64_t)machine->lanes ? machine->lanes : 0;
}

static bool improve_fold(Editor *editor, const Fold *fold, bool is_outermost, Block *out) {
    Survey survey = editor_survey(editor, fold->work);
    int64_t turns = loop_turns(fold->loop), lanes = lanes_for(&editor->machine, turns);
    bool is_contiguous = reads_neighbours(fold, &survey);
    Block all_work = {0};
    editor_emit_all(editor, &all_work, fold->work);
    editor_store(editor, &all_work, fold->total, fold->term);
    bool is_costly = survey.depth > 0 || (is_contiguous && cost_ops(all_work, true) >= COSTLY_OPS);

    // The exercise is asked last, so that a matmul does not wait for it.
    bool wants_blocks = is_outermost && turns / BLOCK_TERMS >= 2 && folds_may_regroup(fold);
    bool wants_lanes = survey.depth == 0 && is_contiguous && lanes > 0 && folds_may_regroup(fold);
    if ((wants_blocks || wants_lanes) && fold->total.array->dtype == DTYPE_F32 &&
        fold->op == OP_MAX) {
        fold_as_integers(editor, fold, is_outermost, out);
    } else if (wants_blocks) {
        regroup(editor, fold, (Grouping){turns / BLOCK_TERMS, BLOCK_TERMS, BLOCK_TERMS, 1, false},
                out);
    } else if (wants_lanes) {
        // Taking a term twice does not change a max.
        bool overlaps = fold->op == OP_MAX && turns % lanes != 0 && survey_may_repeat(&survey);
        regroup(editor, fold, (Grouping){lanes, 1, turns / lanes + overlaps, lanes, overlaps}, out);
    } else if (survey.depth == 1 && turns > 1 && turns <= MOST_JAMMED && !is_contiguous &&
               turns * survey.accesses.count <= MOST_COPIED) {
        jam_turns(editor, fold, out);
    } else if (is_costly && turns > 1 && turns <= MOST_SEPARATED) {
        folds_separate(editor, fold, out);
    } else {
        return false;
    }
    return true;
}

static Block improve_block(Editor *editor, Block block, bool is_outermost) {
    Block out = {0};
    for (int i = 0; i < block.count; i++) {
        Statement *statement = arena_copy(editor->arena, &block.items[i], 1, 1, sizeof *statement);
        Fold fold;
        statement->body = improve_block(editor, statement->body, false);
        if (statement->kind != STATEMENT_LOOP || !folds_find(editor, statement, &fold) ||
            !improve_fold(editor, &fold, is_outermost, &out)) {
            editor_emit(editor, &out, *statement);
        }
    }
    return out;
}

Block folds_improve(Editor *editor, Block nest) {
    Block improved = improve_block(editor, nest, true);
    // A fold at the top has no other way to threads, which the cost model does not count.
    bool frees_the_top = improved.count > nest.count;
    bool is_better = frees_the_top || editor->machine.thread_work == 0 ||
                     cost_of_block(editor, improved) < cost_of_block(editor, nest);
    return is_better ? improved : nest;
}
