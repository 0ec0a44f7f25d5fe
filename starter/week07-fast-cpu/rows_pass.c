// Finding the nests to fuse, and how many rows to take at a time.
#include "counts.h"
#include "independent.h"
#include "registers.h"
#include "rows.h"
#include "week07.h"

enum {
    MOST_NESTS = 24,
    FEW_ROWS = 8,        // rows so long that one at a time is as good
    ROWS_PER_PANEL = 48, // fewer, and packing a panel for each block costs too much
};

// What a nest needs of a block of rows.
typedef struct {
    double row_bytes;    // that it touches in one row only
    double shared_bytes; // that it reads again in every row
    int64_t fewest_rows;
    bool has_panel; // its rows share something in an inner loop
} Needs;

// The bytes from the first to the last element that `access` touches within one row, at most.
static double bytes_touched(const Access *access, const Node *counter) {
    Linear rest = stride_terms(access->address.offset);
    linear_add_term(&rest, counter, -stride_factor(&rest, counter));
    Interval span = linear_bounds(&rest);
    double elements = (double)(span.high - span.low + 1);
    return 4 * (elements < access->turns ? elements : access->turns);
}

static Needs needs_of(Editor *editor, const Statement *nest) {
    Needs needs = {.fewest_rows = 1};
    Survey survey = editor_survey(editor, nest->body);
    Reach varying = reach_of_turn(&survey, nest->variable);
    for (int i = 0; i < survey.accesses.count; i++) {
        const Access *access = &survey.accesses.items[i];
        if (!survey_declares(&survey, access->address.array)) {
            bool is_own = reach_has(&varying, access->address.offset);
            *(is_own ? &needs.row_bytes : &needs.shared_bytes) +=
                bytes_touched(access, nest->variable);
        }
    }
    Band band = band_of(editor, nest);
    int lanes_loop = band.count > 0 ? cost_choose(editor, &band, true).lanes_loop : NO_LOOP;
    RegisterTile tile = lanes_loop == NO_LOOP ? (RegisterTile){NO_LOOP, {1, 1}}
                                              : registers_choose(editor, &band, lanes_loop, NULL);
    if (lanes_loop == 0 && survey.depth > 0) {
        needs.fewest_rows = (int64_t)editor->machine.lanes * tile.shape.vectors;
    }
    needs.has_panel =
        band.count > 1 && lanes_loop != NO_LOOP && band.survey.depth > 0 && needs.shared_bytes > 0;
    if (needs.has_panel) {
        needs.fewest_rows = larger(needs.fewest_rows, ROWS_PER_PANEL);
    }
    return needs;
}

// Going a block at a time would bring all that the rows share back in for each block.
static bool minds_blocks(Needs needs, int64_t rows) {
    return needs.shared_bytes > NEAR_CACHE_BYTES / 2.0 &&
           4 * needs.shared_bytes > needs.row_bytes * (double)rows;
}

// Which block is being fused.
typedef enum {
    IN_KERNEL,
    IN_LOOP,
    IN_BATCH,      // a turn of an independent loop that is enough to keep all threads busy
    IN_PANEL_ROWS, // one that has many rows for some panel's sake: the other nests may take fewer
} Level;

typedef struct {
    Level level;
    Group group;
    Statement fused; // all of the nests' bodies in one loop, for the proof
    Needs needs;
} Candidate;

static bool shares_rows(Editor *editor, Block earlier, Block later, const Node *counter) {
    Survey before = editor_survey(editor, earlier), after = editor_survey(editor, later);
    Reach varying = reach_of_turn(&after, counter);
    NodeMap arrays = {0};
    for (int i = 0; i < before.accesses.count; i++) {
        const Array *array = before.accesses.items[i].address.array;
        node_map_put(editor->arena, &arrays, array->key, array);
    }
    for (int i = 0; i < after.accesses.count; i++) {
        Address address = after.accesses.items[i].address;
        if (node_map_get(&arrays, address.array->key) && reach_has(&varying, address.offset)) {
            return true;
        }
    }
    return false;
}

// Fusing is right exactly when the fused loop's turns are independent.
static bool admit(Editor *editor, Candidate *candidate, const Statement *nest) {
    if (nest->kind != STATEMENT_LOOP || nest->axis != AXIS_LOOP ||
        nest->value != candidate->fused.value || candidate->group.nests.count == MOST_NESTS) {
        return false;
    }
    Copy copy = copy_new(editor);
    copy_bind(&copy, nest->variable, candidate->fused.variable);
    Block body = {0};
    copy_block(&copy, nest->body, &body);
    Statement fused = candidate->fused;
    if (fused.body.count > 0 && !shares_rows(editor, fused.body, body, fused.variable)) {
        return false;
    }
    fused.body = (Block){0};
    editor_emit_all(editor, &fused.body, candidate->fused.body);
    editor_emit_all(editor, &fused.body, body);
    if (!independent_turns(editor->graph, &fused, &fused)) {
        return false;
    }
    Needs needs = needs_of(editor, nest);
    if (minds_blocks(needs, loop_turns(nest)) ||
        (candidate->level == IN_PANEL_ROWS && needs.has_panel)) {
        return false;
    }
    candidate->fused = fused;
    candidate->needs.has_panel |= needs.has_panel;
    candidate->needs.row_bytes += needs.row_bytes;
    candidate->needs.fewest_rows = larger(candidate->needs.fewest_rows, needs.fewest_rows);
    editor_emit(editor, &candidate->group.nests, *nest);
    return true;
}

static NodeMap count_accesses(const Survey *survey) {
    NodeMap counts = {0};
    for (int i = 0; i < survey->accesses.count; i++) {
        const Node *key = survey->accesses.items[i].address.array->key;
        node_map_put_number(survey->arena, &counts, key, node_map_get_number(&counts, key) + 1);
    }
    return counts;
}

// The block that is being fused, and the arrays that nothing outside it uses.
typedef struct {
    Survey survey;
    NodeMap counts;
    bool is_kernel;
} Whole;

static void find_passed(Editor *editor, Candidate *candidate, const Whole *whole) {
    Survey survey = editor_survey(editor, candidate->fused.body);
    NodeMap counts = count_accesses(&survey);
    for (int i = 0; i < survey.accesses.count; i++) {
        const Array *array = survey.accesses.items[i].address.array;
        const Node *key = array->key;
        bool is_local = (whole->is_kernel && array->storage == STORAGE_SCRATCH) ||
                        survey_declares(&whole->survey, array);
        if (is_local && !survey_declares(&survey, array) &&
            node_map_get_number(&counts, key) == node_map_get_number(&whole->counts, key)) {
            Passed passed = {array, rows_length(&survey, candidate->fused.variable, array)};
            if (passed.length > 0) {
                PUSH(editor->arena, &candidate->group.passed, passed);
            }
            node_map_put_number(editor->arena, &counts, key, 0);
        }
    }
}

static int64_t wanted_rows(const Machine *machine, const Candidate *candidate, int64_t rows) {
    Needs needs = candidate->needs;
    if (machine->thread_work == 0) {
        return (rows + 2) / 3;
    }
    // Twice the room, because an array that is passed on has been counted twice.
    double room = 2.0 * (needs.has_panel ? FAR_CACHE_BYTES : NEAR_CACHE_BYTES / 2.0);
    int64_t most = candidate->level == IN_KERNEL ? rows / machine->threads : rows;
    return larger(smaller((int64_t)(room / (needs.row_bytes + 1)), most), needs.fewest_rows);
}

// One that divides the rows saves a second copy of all the code.
static int64_t block_size(const Machine *machine, const Candidate *candidate) {
    int64_t rows = loop_turns(&candidate->fused), wanted = wanted_rows(machine, candidate, rows);
    int64_t least =
        candidate->needs.fewest_rows > 1 ? larger(wanted / 2, candidate->needs.fewest_rows) : 1;
    if (candidate->needs.has_panel && rows <= wanted * 3 / 2) {
        return rows;
    }
    for (int64_t size = wanted; size >= least; size--) {
        if (rows % size == 0 && (size > 1 || wanted < FEW_ROWS)) {
            return size;
        }
    }
    for (int64_t size = wanted; size <= wanted * 3 / 2; size++) {
        if (rows % size == 0) {
            return size;
        }
    }
    return wanted > machine->lanes ? wanted - wanted % machine->lanes : wanted;
}

static Block fuse_block(Editor *editor, Block block, Level level);

static Block block_of_rows(Editor *editor, const Candidate *candidate, Window rows) {
    Block out = {0};
    rows_emit_block(editor, &candidate->group, rows, &out);
    if (rows.turns == 1) {
        int64_t turns = loop_turns(&candidate->fused), threads = editor->machine.threads;
        int64_t idle = pieces_in(turns, threads) * threads - turns;
        return fuse_block(editor, out, 8 * idle <= turns ? IN_BATCH : IN_LOOP);
    }
    return candidate->needs.has_panel ? fuse_block(editor, out, IN_PANEL_ROWS) : out;
}

// Emits one loop for all the blocks, if the last may do some rows again.
static bool emit_overlapping(Editor *editor, const Candidate *candidate, int32_t size, Block *out) {
    int32_t rows = loop_turns(&candidate->fused);
    Statement blocks = editor_loop(editor, pieces_in(rows, size), AXIS_LOOP);
    size = (int32_t)pieces_in(rows, loop_turns(&blocks));
    const Node *start = editor_overlapping(editor, blocks.variable, size, rows);
    blocks.body = block_of_rows(editor, candidate, (Window){start, size});
    Survey survey = editor_survey(editor, blocks.body);
    if (!survey_may_repeat(&survey)) {
        return false;
    }
    editor_emit(editor, out, blocks);
    return true;
}

static void emit_fused(Editor *editor, const Candidate *candidate, Level level, Block *out) {
    int32_t size = (int32_t)block_size(&editor->machine, candidate);
    int32_t rows = loop_turns(&candidate->fused), left = rows % size;
    bool needs_threads = level == IN_KERNEL || level == IN_LOOP;
    if (left > 0 && !needs_threads && emit_overlapping(editor, candidate, size, out)) {
        return;
    }
    Statement blocks = editor_loop(editor, rows / size, AXIS_LOOP);
    const Node *start = editor_index(editor, editor->zero, size, blocks.variable);
    blocks.body = block_of_rows(editor, candidate, (Window){start, size});
    editor_emit(editor, out, blocks);
    if (left > 0) {
        Window rest = {editor_int(editor, rows - left), left};
        editor_emit_all(editor, out, block_of_rows(editor, candidate, rest));
    }
}

// The longest run of nests from `first` on that may be fused.
static Candidate gather(Editor *editor, Block block, int first, Level level) {
    const Statement *nest = &block.items[first];
    bool has_follower = nest->kind == STATEMENT_LOOP && first + 1 < block.count &&
                        nest[1].kind == STATEMENT_LOOP && nest[1].value == nest->value;
    Candidate candidate = {
        level, .fused = editor_loop(editor, has_follower ? loop_turns(nest) : 1, AXIS_LOOP)};
    while (has_follower && nest < block.items + block.count && admit(editor, &candidate, nest)) {
        nest++;
    }
    return candidate;
}

static bool is_worth_fusing(const Machine *machine, const Candidate *candidate) {
    return candidate->group.nests.count > 1 &&
           block_size(machine, candidate) < loop_turns(&candidate->fused);
}

static Block fuse_block(Editor *editor, Block block, Level level) {
    const Machine *machine = &editor->machine;
    Whole whole = {editor_survey(editor, block), .is_kernel = level == IN_KERNEL};
    if (whole.survey.depth == 0) {
        return block;
    }
    whole.counts = count_accesses(&whole.survey);
    Block out = {0};
    for (int first = 0, next_try = 0; first < block.count;) {
        Draft draft;
        editor_begin_draft(editor, &draft);
        Candidate candidate =
            first < next_try ? (Candidate){0} : gather(editor, block, first, level);
        if (candidate.group.nests.count == MOST_NESTS) {
            // Should so long a run not pay, nearly the same one is not worth proving again.
            next_try = first + MOST_NESTS / 2;
        }
        if (candidate.needs.has_panel && !is_worth_fusing(machine, &candidate)) {
            candidate = gather(editor, block, first, IN_PANEL_ROWS);
        }
        if (is_worth_fusing(machine, &candidate)) {
            find_passed(editor, &candidate, &whole);
            emit_fused(editor, &candidate, level, &draft.block);
            first += candidate.group.nests.count;
            next_try = first;
        } else {
            Statement kept = block.items[first++];
            kept.body = fuse_block(editor, kept.body, IN_LOOP);
            editor_emit(editor, &draft.block, kept);
        }
        editor_end_draft(editor, &draft, &out);
    }
    return out;
}

static bool may_pass(const Statement *scalar, Block body) {
    bool is_store = scalar->kind == STATEMENT_STORE;
    const Array *array = is_store ? scalar->to.array : scalar->from.array;
    for (int i = 0; i < body.count; i++) {
        const Statement *other = &body.items[i];
        if (other->to.array == array || (is_store && other->from.array == array) ||
            !may_pass(scalar, other->body)) {
            return false;
        }
    }
    return true;
}

// A load or store of one element would end a run of nests. It goes in front, as far as it may.
static void lift_scalars(Block kernel) {
    for (int i = 1; i < kernel.count; i++) {
        Statement scalar = kernel.items[i];
        bool is_scalar = scalar.kind == STATEMENT_LOAD || scalar.kind == STATEMENT_STORE;
        for (int at = i; is_scalar && at > 0 && at > i - MOST_NESTS; at--) {
            if (kernel.items[at - 1].kind != STATEMENT_LOOP ||
                !may_pass(&scalar, kernel.items[at - 1].body)) {
                break;
            }
            kernel.items[at] = kernel.items[at - 1];
            kernel.items[at - 1] = scalar;
        }
    }
}

Block rows_fuse(Editor *editor, Block block) {
    lift_scalars(block);
    return fuse_block(editor, block, IN_KERNEL);
}
