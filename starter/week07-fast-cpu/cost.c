// Estimating cycles, and choosing the loop that becomes lanes.
#include "cost.h"

#include "counts.h"
#include "vector.h"
#include "week07.h"

// Cycles for one instruction, scalar or vector, when many are under way at once.
static const double op_cycles = 0.4, access_cycles = 0.5;

// How many times as fast it is to transpose whole squares as to move single lanes.
static const double transposing_gain = 3;

enum {
    LATENCY = 3,        // of one step of a running total
    SHORT_FOLD = 32,    // steps; the processor overlaps a fold this short with what follows
    CLAMP_CYCLES = 2,   // to work out a padded address, and whether it is inside
    MOST_WIDENED = 64,  // elements of a private array that each lane may have a copy of
    REUSE_TO_PACK = 24, // neighbours are worth copying only for several tiles of rows
    PANEL_VECTORS = 4,  // a typical tile's width
    MOST_PANEL_TURNS = 1 << 16,

    // Tails and edges copy a body several times, so a very large one stays scalar.
    MOST_ACCESSES = 512,
    MOST_OPS = 8192,
    MOST_LANE_OPS = 64,
};

Flow cost_flow(const Band *band, const Access *access, int loop) {
    Stride stride = band_stride(band, access, loop);
    if (stride_is(stride, 0)) {
        return FLOW_SAME;
    }
    return stride.step != 1              ? FLOW_SCATTERED
           : stride.kind == STRIDE_EXACT ? FLOW_NEXT
                                         : FLOW_CLAMPED;
}

double cost_reuse(const Band *band, const Access *access) {
    double reuse = 1;
    for (int loop = 0; loop < band->count; loop++) {
        reuse *= cost_flow(band, access, loop) == FLOW_SAME ? band_turns(band, loop) : 1;
    }
    return reuse;
}

typedef struct {
    Arena *arena;
    bool is_static;
    int oldest;
    NodeMap counted;
    double ops, turns;
} Tally;

static const void *tally_node(void *context, const Node *node) {
    Tally *tally = context;
    if (node_is_computed(node)) {
        tally->ops += tally->turns;
    }
    return node;
}

static void tally_block(Tally *tally, Block block, double turns) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->variable && statement->variable->id < tally->oldest) {
            tally->oldest = statement->variable->id;
        }
        if (statement->kind == STATEMENT_STORE) {
            tally->turns = turns;
            walk_expression(tally->arena, statement->value, tally->oldest, &tally->counted,
                            tally_node, tally);
        } else if (statement->kind == STATEMENT_LOOP) {
            tally_block(tally, statement->body,
                        tally->is_static ? 1 : turns * loop_turns(statement));
        }
    }
}

double cost_ops(Block block, bool is_static) {
    Arena arena = {0};
    Tally tally = {&arena, is_static, .oldest = INT_MAX};
    tally_block(&tally, block, 1);
    arena_free(&arena);
    return tally.ops;
}

double cost_code_size(Editor *editor, const Band *band, int lanes_loop, const bool *is_packed) {
    double size = cost_ops(band->body, true);
    for (int i = 0; i < band->survey.accesses.count; i++) {
        bool is_one_move =
            (is_packed && is_packed[i]) ||
            cost_flow(band, &band->survey.accesses.items[i], lanes_loop) != FLOW_SCATTERED;
        size += is_one_move ? 1 : 3 * editor->machine.lanes;
    }
    return size;
}

// Whether the counter is used other than as an exact term of addresses.
static bool is_used_as_value(Editor *editor, const Band *band, int loop, const bool *ignored) {
    Reach counter = reach_from(editor->arena, band->loops[loop]->variable);
    for (int i = 0; i < band->survey.accesses.count; i++) {
        const Access *access = &band->survey.accesses.items[i];
        const Node *value = access->statement->value;
        if (!(ignored && ignored[i]) &&
            (stride_of(access->address.offset, band->loops[loop]->variable, &counter).kind !=
                 STRIDE_EXACT ||
             (!ignored && value && reach_has(&counter, value)))) {
            return true;
        }
    }
    return false;
}

int cost_joinable(Editor *editor, const Band *band, int loop, const bool *ignored) {
    int outer = loop - 1;
    if (outer < 0 || band->loops[outer]->axis != band->loops[loop]->axis ||
        (int64_t)band_turns(band, outer) * band_turns(band, loop) > INT32_MAX) {
        return NO_LOOP;
    }
    for (int i = 0; i < band->survey.accesses.count; i++) {
        Linear offset = stride_terms(band->survey.accesses.items[i].address.offset);
        if (!(ignored && ignored[i]) &&
            stride_factor(&offset, band->loops[outer]->variable) !=
                stride_factor(&offset, band->loops[loop]->variable) * band_turns(band, loop)) {
            return NO_LOOP;
        }
    }
    bool is_plain = !is_used_as_value(editor, band, outer, ignored) &&
                    !is_used_as_value(editor, band, loop, ignored);
    return is_plain ? outer : NO_LOOP;
}

static Stride inner_stride(Editor *editor, const Access *access, const Statement *loop) {
    Reach counter = reach_from(editor->arena, loop->variable);
    return stride_of(access->address.offset, loop->variable, &counter);
}

static bool reads_inner_neighbours(Editor *editor, const Access *access) {
    for (const Around *around = access->around; around; around = around->outer) {
        if (loop_turns(around->loop) >= editor->machine.lanes / 2 &&
            stride_is(inner_stride(editor, access, around->loop), 1)) {
            return true;
        }
    }
    return false;
}

// Panels and squares are filled before the body runs. So the body may not write the array, and the
// address may not depend on anything that it loads.
static bool can_read_early(const Band *band, const Access *access) {
    return !survey_writes(&band->survey, access->address.array) &&
           !reach_has(band->loaded, access->address.offset);
}

static bool is_worth_packing(Editor *editor, const Band *band, const Access *access, int loop) {
    Flow flow = cost_flow(band, access, loop);
    if (flow == FLOW_SAME || !access->around || access->turns > MOST_PANEL_TURNS ||
        !can_read_early(band, access)) {
        return false;
    }
    double reuse = cost_reuse(band, access);
    if (flow != FLOW_NEXT) {
        return reuse > 2 || (flow == FLOW_SCATTERED && editor->machine.uses[STEP_TRANSPOSES] &&
                             reads_inner_neighbours(editor, access));
    }
    int turns = band_turns(band, loop), lanes = editor->machine.lanes;
    bool is_far_apart =
        turns > PANEL_VECTORS * lanes && access->turns * turns * 4 > NEAR_CACHE_BYTES;
    bool is_eager = editor->machine.thread_work == 0 && reuse > 1;
    return is_eager || (reuse >= REUSE_TO_PACK && (is_far_apart || turns % lanes != 0));
}

bool cost_can_turn(const Band *band, const Access *access, int along, int across) {
    return band_stride(band, access, along).kind == STRIDE_EXACT &&
           cost_flow(band, access, along) == FLOW_SCATTERED &&
           cost_flow(band, access, across) == FLOW_NEXT && can_read_early(band, access);
}

// For one vector. It also notes in `choice` what the access needs.
static double access_cost(Editor *editor, const Band *band, int which, Choice *choice) {
    const Access *access = &band->survey.accesses.items[which];
    const Machine *machine = &editor->machine;
    int loop = choice->lanes_loop;
    Flow flow = cost_flow(band, access, loop);
    if (flow == FLOW_SAME) {
        bool is_clamped = access->around &&
                          inner_stride(editor, access, access->around->loop).kind != STRIDE_EXACT;
        return access->address.array->count == 1 ? 0
                                                 : access_cycles / 2 + is_clamped * CLAMP_CYCLES;
    }
    double used_lanes = (double)smaller(machine->lanes, band_turns(band, loop));
    bool is_evens = !access->is_write && band_stride(band, access, loop).step == 2;
    double cycles = flow != FLOW_SCATTERED ? access_cycles
                    : is_evens             ? 4 * access_cycles
                                           : used_lanes;
    bool may_turn = flow == FLOW_SCATTERED && machine->uses[STEP_TRANSPOSES];
    if (choice->is_packed[which]) {
        cycles /= may_turn && reads_inner_neighbours(editor, access) ? transposing_gain : 1;
        return access_cycles / 2 + (cycles + 1) / cost_reuse(band, access);
    }
    for (int across = 0; may_turn && band->survey.depth == 0 && across < band->count; across++) {
        if (band_turns(band, across) >= machine->lanes / 2 &&
            cost_can_turn(band, access, loop, across)) {
            choice->turned_loop = across;
            return cycles / transposing_gain + 1;
        }
    }
    choice->is_clamped |= band_stride(band, access, loop).kind == STRIDE_CLAMPED;
    // In a register tile, several rows share one load.
    return access->around && flow == FLOW_NEXT && cost_reuse(band, access) > 1 ? cycles / 2
                                                                               : cycles;
}

static Choice with_lanes(Editor *editor, const Band *band, int loop, bool may_pack) {
    int count = band->survey.accesses.count;
    Choice choice = {
        .lanes_loop = loop, .is_packed = NEW(editor->arena, bool, count), .turned_loop = NO_LOOP};
    double cycles = cost_ops(band->body, false) * op_cycles;
    for (int i = 0; i < count; i++) {
        const Access *access = &band->survey.accesses.items[i];
        choice.is_packed[i] = may_pack && is_worth_packing(editor, band, access, loop);
        choice.packs |= choice.is_packed[i];
        choice.is_reused |= choice.is_packed[i] && cost_reuse(band, access) > 2;
        cycles += access->turns * access_cost(editor, band, i, &choice);
    }
    // The last vector of a row is only part full, unless a panel lets the next row fill it.
    int64_t row = band_turns(band, loop);
    int outer = choice.packs ? cost_joinable(editor, band, loop, choice.is_packed) : NO_LOOP;
    row *= outer == NO_LOOP ? 1 : band_turns(band, outer);
    choice.cycles = cycles * (double)pieces_in(row, editor->machine.lanes) / (double)row;

    // Both transposing and moving single lanes take much code, in the band or for its panels.
    double size =
        cost_code_size(editor, band, loop, NULL) * (band->survey.depth > 0 ? PANEL_VECTORS : 1);
    choice.cycles *= 1 + size * editor->code_price;
    return choice;
}

static const void *tally_lane_op(void *context, const Node *node) {
    Tally *tally = context;
    tally->ops += !vector_has_op(node);
    return node;
}

// The ops, in values and addresses, that a vector would need written out for each lane.
static double lane_ops(Editor *editor, const Band *band) {
    Tally tally = {editor->arena, .oldest = band->loops[0]->variable->id};
    for (int i = 0; i < band->survey.accesses.count; i++) {
        const Access *access = &band->survey.accesses.items[i];
        const Node *roots[] = {access->address.offset, access->statement->value};
        for (int k = 0; k < COUNT_OF(roots) && roots[k]; k++) {
            walk_expression(tally.arena, roots[k], tally.oldest, &tally.counted, tally_lane_op,
                            &tally);
        }
    }
    return tally.ops;
}

static bool can_widen(Editor *editor, const Band *band) {
    if (band->survey.accesses.count > MOST_ACCESSES || cost_ops(band->body, true) > MOST_OPS ||
        lane_ops(editor, band) > MOST_LANE_OPS) {
        return false;
    }
    for (int i = 0; i < band->survey.accesses.count; i++) {
        const Array *array = band->survey.accesses.items[i].address.array;
        if (array->count > MOST_WIDENED && survey_declares(&band->survey, array)) {
            return false;
        }
    }
    return true;
}

Choice cost_choose(Editor *editor, const Band *band, bool may_pack) {
    may_pack &= editor->machine.uses[STEP_PACKING];
    bool may_widen = editor->machine.uses[STEP_VECTORS] && can_widen(editor, band);
    Choice best = {cost_of_block(editor, band->body), NO_LOOP, .turned_loop = NO_LOOP};
    for (int loop = band->count - 1; may_widen && loop >= 0; loop--) {
        Choice choice = with_lanes(editor, band, loop, may_pack);
        if (band->loops[loop]->axis == AXIS_UPCAST) {
            best = choice;
            break;
        }
        best = choice.cycles < best.cycles ? choice : best;
    }
    for (int loop = 0; loop < band->count; loop++) {
        best.cycles *= band_turns(band, loop);
    }
    return best;
}

double cost_of_block(Editor *editor, Block block) {
    Block straight = {0};
    double cycles = 0;
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->kind != STATEMENT_LOOP) {
            editor_emit(editor, &straight, *statement);
            const Array *array =
                statement->from.array ? statement->from.array : statement->to.array;
            bool is_free = statement->kind == STATEMENT_DECLARE || array->count == 1;
            cycles += is_free ? 0 : access_cycles;
            continue;
        }
        Band band = band_of(editor, statement);
        if (band.count > 0) {
            cycles += cost_choose(editor, &band, true).cycles;
        } else {
            double turn = cost_of_block(editor, statement->body);
            bool waits = loop_turns(statement) > SHORT_FOLD && turn < LATENCY;
            cycles += loop_turns(statement) * (waits ? LATENCY : turn);
        }
    }
    return cycles + cost_ops(straight, false) * op_cycles;
}
