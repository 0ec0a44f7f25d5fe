// Choosing the loops that threads share, by what each choice would take.
#include "cost.h"
#include "threads.h"
#include "week07.h"

enum { DIVIDE_CYCLES = 8 };

// An inner loop must do clearly better, since each thread keeps more to itself in an outer one.
static const double inner_penalty = 1.04;

static double serial_cycles(Editor *editor, Block block) {
    Arena arena = {0};
    Survey survey = survey_in(&arena, editor->graph, block);
    double cycles = cost_ops(block, false) / 4;
    for (int i = 0; i < survey.accesses.count; i++) {
        const Access *access = &survey.accesses.items[i];
        // An array the size of a register is one. Whole vectors of others may come from afar.
        bool is_register = access->address.array->count <= MOST_LANES;
        bool is_far = access->count > 1 && access->address.array->count * 4 > NEAR_CACHE_BYTES;
        cycles += is_register ? 0 : access->turns * (is_far ? 1 : 0.25);
    }
    arena_free(&arena);
    return cycles;
}

static bool has_parallel(Block block) {
    for (int i = 0; i < block.count; i++) {
        if (block.items[i].axis == AXIS_PARALLEL || has_parallel(block.items[i].body)) {
            return true;
        }
    }
    return false;
}

static void make_serial(Block block) {
    for (int i = 0; i < block.count; i++) {
        block.items[i].axis = AXIS_LOOP;
        make_serial(block.items[i].body);
    }
}

typedef struct {
    double cycles;
    int flattened; // how many loops are shared out together; 0 leaves it to those inside
} Sharing;

static Sharing best_sharing(Editor *editor, const Statement *loop);

static double best_cycles(Editor *editor, Block block) {
    Block straight = {0};
    double cycles = 0;
    for (int i = 0; i < block.count; i++) {
        if (block.items[i].kind == STATEMENT_LOOP) {
            cycles += best_sharing(editor, &block.items[i]).cycles;
        } else {
            editor_emit(editor, &straight, block.items[i]);
        }
    }
    return cycles + serial_cycles(editor, straight);
}

static Sharing best_sharing(Editor *editor, const Statement *loop) {
    double alone = serial_cycles(editor, block_of(editor->arena, *loop));
    if (alone < (double)editor->machine.thread_work) {
        return (Sharing){alone, 0};
    }
    Sharing best = {loop_turns(loop) * best_cycles(editor, loop->body), 0};
    best.cycles *= loop->axis == AXIS_FREE ? inner_penalty : 1;
    int64_t turns = 1;
    for (int count = 1; loop && loop->axis == AXIS_FREE; count++) {
        turns *= loop_turns(loop);
        if (turns > INT32_MAX) {
            break;
        }
        double turn = alone / (double)turns + (count - 1) * DIVIDE_CYCLES;
        double cycles = threads_cycles(&editor->machine, turns, turn);
        if (cycles * (best.flattened > 0 ? inner_penalty : 1) < best.cycles) {
            best = (Sharing){cycles, count};
        }
        loop = block_only_loop(loop->body);
    }
    return best;
}

void threads_assign(Editor *editor, Block block) {
    for (Statement *loop = block.items; loop && loop < block.items + block.count; loop++) {
        if (loop->kind != STATEMENT_LOOP) {
            continue;
        }
        if (!editor->machine.uses[STEP_THREADS]) {
            make_serial(block);
            return;
        }
        bool is_open = loop->axis == AXIS_FREE && !has_parallel(loop->body);
        int flattened = is_open ? best_sharing(editor, loop).flattened : 0;
        for (int count = 1; count < flattened; count++) {
            *loop = threads_flatten(editor, loop);
        }
        if (flattened > 0 || loop->axis == AXIS_PARALLEL) {
            loop->axis = AXIS_PARALLEL;
            make_serial(loop->body);
        } else {
            threads_assign(editor, loop->body);
        }
    }
}
