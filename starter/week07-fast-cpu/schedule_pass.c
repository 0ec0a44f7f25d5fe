// The steps that make C fast, in order, and which nests they are applied to.
#include <string.h>

#include "backend.h"
#include "folds.h"
#include "prefetch.h"
#include "private.h"
#include "rows.h"
#include "schedule.h"
#include "stream.h"
#include "stretch.h"
#include "threads.h"
#include "tidy.h"
#include "week07.h"

enum {
    MOST_PRIVATE = 1 << 22, // elements
    MOST_SPLIT = 4096,
    LEAST_WORK = 1024,    // accesses; a smaller nest is over before vectors would tell
    LEAST_MOVE = 1 << 16, // elements; a shorter copy or clear is left to the C library
    DEEPEST = 24,         // loops; the steps take time with the square of a nest's depth
};

// The share of the whole kernel's time that one more statement must save.
static const double code_price = 5.5e-5;

static bool asks_for_something(Block block) {
    for (int i = 0; i < block.count; i++) {
        int axis = block.items[i].axis;
        if (axis == AXIS_UPCAST || axis == AXIS_THREAD || asks_for_something(block.items[i].body)) {
            return true;
        }
    }
    return false;
}

static bool is_worth_scheduling(Editor *editor, Statement statement) {
    if (statement.kind != STATEMENT_LOOP) {
        return statement.count >= LEAST_MOVE;
    }
    Arena arena = {0};
    Block nest = {&statement, 1, 1};
    Survey survey = survey_in(&arena, editor->graph, nest);
    double work = 0;
    for (int i = 0; i < survey.accesses.count; i++) {
        work += survey.accesses.items[i].turns * (double)survey.accesses.items[i].count;
    }
    arena_free(&arena);
    return work >= (double)smaller(LEAST_WORK, editor->machine.thread_work) ||
           asks_for_something(nest);
}

static int depth_of(Block block) {
    int64_t depth = 0;
    for (int i = 0; i < block.count; i++) {
        depth =
            larger(depth, (block.items[i].kind == STATEMENT_LOOP) + depth_of(block.items[i].body));
    }
    return (int)depth;
}

static bool has_work(Editor *editor, Block kernel) {
    for (int i = 0; i < kernel.count; i++) {
        if (is_worth_scheduling(editor, kernel.items[i])) {
            return true;
        }
    }
    return false;
}

static Block prepare(Editor *editor, Block kernel) {
    Block out = {0};
    for (int i = 0; i < kernel.count; i++) {
        Statement statement = kernel.items[i];
        bool is_wanted = is_worth_scheduling(editor, statement);
        Draft draft;
        editor_begin_draft(editor, &draft);
        // Even a small nest may be fused with large ones, and must then be in their form.
        draft.block = is_wanted || statement.kind == STATEMENT_LOOP
                          ? tidy_nest(editor, statement)
                          : block_of(editor->arena, statement);
        if (is_wanted && editor->machine.uses[STEP_FOLDS]) {
            draft.block = folds_improve(editor, draft.block);
        }
        editor_end_draft(editor, &draft, &out);
    }
    return editor->machine.uses[STEP_ROWS] ? rows_fuse(editor, out) : out;
}

// 0 for a statement that is left as it is.
static double cycles_of(Editor *editor, Statement statement) {
    if (!is_worth_scheduling(editor, statement)) {
        return 0;
    }
    Draft draft;
    editor_begin_draft(editor, &draft);
    double cycles = cost_of_block(editor, block_of(editor->arena, statement));
    editor_end_draft(editor, &draft, &(Block){0});
    return cycles;
}

static void speed_up_nest(Editor *editor, Statement statement, Block *out) {
    Draft draft;
    editor_begin_draft(editor, &draft);
    Block nest = block_of(editor->arena, statement);
    Survey survey = editor_survey(editor, nest);
    editor->nest = &survey;
    schedule_block(editor, nest, MAY_DEEPEN, &draft.block);
    editor->nest = NULL;
    threads_assign(editor, draft.block);
    stream_stores(editor, draft.block);
    prefetch_rows(editor, draft.block);
    editor_end_draft(editor, &draft, out);
}

static Block speed_up(Editor *editor, Block kernel) {
    double *cycles = NEW(editor->arena, double, kernel.count), all_cycles = 0;
    for (int i = 0; i < kernel.count; i++) {
        cycles[i] = cycles_of(editor, kernel.items[i]);
        all_cycles += cycles[i];
    }
    Block out = {0};
    for (int i = 0; i < kernel.count; i++) {
        if (cycles[i] > 0) {
            editor->code_price =
                editor->machine.thread_work > 0 ? code_price * all_cycles / cycles[i] : 0;
            speed_up_nest(editor, kernel.items[i], &out);
        } else {
            editor_emit(editor, &out, kernel.items[i]);
        }
    }
    return out;
}

static void mark_used(Block block) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->from.array) {
            statement->from.array->is_used = true;
        }
        if (statement->to.array && statement->kind != STATEMENT_DECLARE) {
            statement->to.array->is_used = true;
        }
        mark_used(statement->body);
    }
}

// Copying has left many arrays that nothing uses. The rest are numbered again.
static void keep_used_arrays(Program *program) {
    for (int i = 0; i < program->locals.count; i++) {
        program->locals.items[i]->is_used = false;
    }
    for (int i = 0; i < program->kernels.count; i++) {
        mark_used(program->kernels.items[i]);
        block_remove_unused(&program->kernels.items[i]);
    }
    int count = 0;
    for (int i = 0; i < program->locals.count; i++) {
        Array *array = program->locals.items[i];
        if (array->is_used) {
            array->name = text_format(program->graph->arena, "t%d", count);
            array->number = count;
            array->key = graph_int(program->graph, count);
            array->is_aligned = true;
            program->locals.items[count++] = array;
        }
    }
    program->locals.count = count;
}

static bool is_for_c(const Compilation *compilation) {
    return strcmp(backend_target(compilation)->name, "c") == 0;
}

// Small programs stay as they are, so earlier weeks' tests pass before this week's are written.
static bool wants_speed(const Compilation *compilation, Editor *editor, Block kernel) {
    return is_for_c(compilation) && has_work(editor, kernel) && depth_of(kernel) <= DEEPEST;
}

// The cost model must not count on a step that nobody has written.
static Editor editor_for(Compilation *compilation) {
    Editor editor = editor_new(compilation);
    editor.machine.uses[STEP_TRANSPOSES] &= transpose_is_written();
    return editor;
}

const Verdict *schedule_prepare(Compilation *compilation) {
    Editor editor = editor_for(compilation);
    Block *kernel = editor.program->kernels.items;
    if (wants_speed(compilation, &editor, *kernel)) {
        private_split_allocs(editor.program, MOST_SPLIT);
        private_declare(editor.program, MOST_PRIVATE);
        *kernel = prepare(&editor, *kernel);
        keep_used_arrays(editor.program);
    }
    return NULL;
}

const Verdict *schedule_pass(Compilation *compilation) {
    Editor editor = editor_for(compilation);
    bool is_changed = false;
    for (int i = 0; i < editor.program->kernels.count; i++) {
        Block *kernel = &editor.program->kernels.items[i];
        if (wants_speed(compilation, &editor, *kernel)) {
            *kernel = speed_up(&editor, *kernel);
            is_changed = true;
        }
    }
    if (is_changed) {
        keep_used_arrays(editor.program);
    }
    if (is_for_c(compilation)) {
        private_place(editor.program);
    }
    return NULL;
}
