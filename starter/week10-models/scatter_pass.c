// Finding sums that are worth turning inside out.
#include "idle.h"
#include "scatter.h"

// With fewer rows than this, going through them all in vectors is as quick.
enum { FEWEST_ROWS = 16 };

static bool starts_total(const Statement *statement) {
    return statement->kind == STATEMENT_STORE && statement->to.array->storage == STORAGE_SCRATCH &&
           statement->to.array->count == 1 && node_is_literal(statement->value) &&
           node_value(statement->value) == 0;
}

// Loads, of which one gives an id, and then a store to the total.
static bool sums_by_id(Block body, const Array *total) {
    bool has_id = false;
    for (int i = 0; i + 1 < body.count; i++) {
        if (body.items[i].kind != STATEMENT_LOAD) {
            return false;
        }
        has_id |= body.items[i].from.array->dtype == DTYPE_I32 && body.items[i].from.array != total;
    }
    const Statement *last = has_id ? &body.items[body.count - 1] : NULL;
    return last && last->kind == STATEMENT_STORE && last->to.array == total;
}

// `scattered` is a clear and a nest. The loops that count are those that were around the sum.
static bool has_lone_turn(Editor *editor, const Summing *summing, Block scattered) {
    Narrowing narrowing = narrowing_new(editor, scattered);
    Perfect turned = perfect_of(editor->arena, &scattered.items[scattered.count - 1]);
    for (int i = summing->sum.loops.count; i < turned.loops.count; i++) {
        const Statement *loop = turned.loops.items[i];
        if (loop_turns(loop) >= FEWEST_ROWS && idle_window(&narrowing, loop).turns == 1) {
            return true;
        }
    }
    return false;
}

// The nest as it was, but that it takes each sum from `sums`.
static void emit_rest(Editor *editor, const Summing *summing, Array *sums, Block *out) {
    Block old = summing->nest.body, body = {0};
    for (int i = 0; i < old.count; i++) {
        if (i == summing->place) {
            Address from = {sums, perfect_position(editor, &summing->nest)};
            editor_store(editor, &body, old.items[i++].to, editor_load(editor, &body, from));
        } else {
            editor_emit(editor, &body, old.items[i]);
        }
    }
    editor_emit_all(editor, out, perfect_wrap(editor->arena, &summing->nest, body));
}

static bool try_sum(Editor *editor, Perfect nest, int place, Block *out) {
    const Statement *start = &nest.body.items[place];
    if (!starts_total(start) || start[1].kind != STATEMENT_LOOP ||
        perfect_turns(&nest) > INT32_MAX) {
        return false;
    }
    Summing summing = {nest, perfect_of(editor->arena, start + 1), place, start->to.array};
    if (!sums_by_id(summing.sum.body, summing.total) || !scatter_can_lift(editor, &summing)) {
        return false;
    }
    Array *sums =
        program_array(editor->program, STORAGE_SCRATCH, summing.total->dtype, perfect_turns(&nest));
    Block scattered = {0};
    scatter_emit(editor, &summing, sums, &scattered);
    if (!has_lone_turn(editor, &summing, scattered)) {
        return false;
    }
    sums->is_used = true;
    editor_emit_all(editor, out, scattered);
    emit_rest(editor, &summing, sums, out);
    return true;
}

void scatter_sums(Editor *editor, Block *kernel) {
    Block out = {0};
    for (int i = 0; i < kernel->count; i++) {
        Statement statement = kernel->items[i];
        Perfect nest = perfect_of(editor->arena, &kernel->items[i]);
        bool is_done = false;
        for (int place = 0; !is_done && place + 1 < nest.body.count; place++) {
            is_done = try_sum(editor, nest, place, &out);
        }
        if (!is_done) {
            scatter_sums(editor, &statement.body);
            editor_emit(editor, &out, statement);
        }
    }
    *kernel = out;
}
