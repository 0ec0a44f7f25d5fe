// Cutting a band into strips, and making each strip read from its panels.
#include "pack.h"
#include "registers.h"
#include "schedule.h"
#include "vector.h"
#include "week07.h"

// The search for the largest expression that is made from one load and its loops' counters alone.
// If that is the load's only use, it is packed in the load's place: a padded read, mask and all.
typedef struct {
    Reach of_load, of_others;
    const Node *found;
    bool is_only_one;
} Search;

static void consider(Search *search, const Node *node) {
    if (reach_has(&search->of_load, node) && !reach_has(&search->of_others, node)) {
        search->is_only_one = !search->found || (search->is_only_one && search->found == node);
        search->found = node;
    }
}

static const void *consider_sources(void *context, const Node *node) {
    Search *search = context;
    for (int i = 0; reach_has(&search->of_others, node) && i < node->source_count; i++) {
        consider(search, node->sources[i]);
    }
    return node;
}

static bool is_in_layout(const Layout *layout, const Node *variable) {
    for (int i = 0; i < layout->loops.count; i++) {
        if (layout->loops.items[i]->variable == variable) {
            return true;
        }
    }
    return false;
}

static const Node *value_to_pack(Arena *arena, const Survey *strip, const Layout *layout,
                                 const Node *loaded) {
    Search search = {reach_from(arena, loaded), .of_others = reach_new(arena)};
    for (int i = 0; i < strip->variables.count; i++) {
        const Node *variable = strip->variables.items[i];
        if (variable != loaded && !is_in_layout(layout, variable)) {
            reach_add(&search.of_others, variable);
        }
    }
    NodeMap seen = {0};
    for (int i = 0; i < strip->accesses.count; i++) {
        const Access *access = &strip->accesses.items[i];
        const Node *roots[] = {access->address.offset, access->statement->value};
        for (int k = 0; k < COUNT_OF(roots) && roots[k]; k++) {
            consider(&search, roots[k]);
            walk_expression(arena, roots[k], loaded->id, &seen, consider_sources, &search);
        }
    }
    return search.is_only_one ? search.found : loaded;
}

static void add_loops(Editor *editor, Layout *layout, const Access *access, const Around *around,
                      int most) {
    if (!around || most == 0) {
        return;
    }
    add_loops(editor, layout, access, around->outer, most - 1);
    Reach counter = reach_from(editor->arena, around->loop->variable);
    if (reach_has(&counter, access->address.offset)) {
        PUSH(editor->arena, &layout->loops, around->loop);
    }
}

// `access` is the strip's copy of the band's `original`.
static Layout layout_of(Editor *editor, const Access *access, const Access *original) {
    const Around *band_loops = access->around;
    int inner_count = 0;
    for (const Around *around = original->around; around; around = around->outer) {
        band_loops = band_loops->outer;
        inner_count++;
    }
    Layout layout = {0};
    add_loops(editor, &layout, access, access->around, inner_count);
    int row_count = layout.loops.count;
    add_loops(editor, &layout, access, band_loops, BAND_LIMIT);
    layout.column_count = layout.loops.count - row_count;
    int64_t length = 1;
    for (int i = row_count; i < layout.loops.count; i++) {
        length *= loop_turns(layout.loops.items[i]);
    }
    int64_t width = vector_width(smaller(length, editor->machine.lanes));
    layout.pitch = pieces_in(length, width) * width;
    layout.is_ragged = layout.pitch != length;
    return layout;
}

static void pack_one(Editor *editor, Block strip, int which, const Access *original, Block *out) {
    Survey survey = editor_survey(editor, strip);
    Statement *load = (Statement *)survey.accesses.items[which].statement;
    Layout layout = layout_of(editor, &survey.accesses.items[which], original);
    const Node *value = value_to_pack(editor->arena, &survey, &layout, load->variable);
    Address panel = editor_declare(editor, out, value->type.dtype, pack_size(&layout));
    if (layout.is_ragged) {
        // Dead lanes are computed on too, and some processors are slow on stray subnormals.
        panel.array->is_padded = true;
        editor_emit(editor, out,
                    (Statement){STATEMENT_CLEAR, .to = panel, .count = panel.array->count});
    }
    Block filling = {0};
    pack_fill(editor, &layout, load, value, panel.array, &filling);
    schedule_block(editor, filling, MAY_SPLIT, out);

    load->from = (Address){panel.array, pack_offset(editor, &layout)};
    load->variable = program_variable(editor->program, value->type, value->bounds);
    Copy swap = copy_new(editor);
    copy_bind(&swap, value, load->variable);
    copy_in_place(&swap, strip);
}

static void fill_strip(const Tiling *tiling, Tile tile, Block *out) {
    const Choice *choice = tiling->context;
    const Band *band = tiling->band;
    Block strip = band_copy(tiling->editor, band, tile);
    for (int i = 0; tile.windows[choice->lanes_loop].turns > 1 && i < band->survey.accesses.count;
         i++) {
        if (choice->is_packed[i]) {
            pack_one(tiling->editor, strip, i, &band->survey.accesses.items[i], out);
        }
    }
    schedule_block(tiling->editor, strip, MAY_SPLIT, out);
}

// How many short rows to put end to end in a panel, so that its vectors are nearly full.
static int64_t rows_to_join(int64_t row, int64_t rows, int64_t most_length, int64_t lanes) {
    int64_t best = 1, fewest_vectors = INT64_MAX;
    for (int64_t count = 1; count <= rows && count * row <= most_length; count++) {
        int64_t vectors =
            rows / count * pieces_in(count * row, lanes) + pieces_in(rows % count * row, lanes);
        // Fewer than four vectors make a poor tile.
        vectors += count * row < 3 * lanes ? rows : 0;
        if (vectors < fewest_vectors) {
            best = count;
            fewest_vectors = vectors;
        }
    }
    return best;
}

static bool moves_a_panel(const Band *band, const Choice *choice, int loop) {
    for (int i = 0; i < band->survey.accesses.count; i++) {
        if (choice->is_packed[i] &&
            cost_flow(band, &band->survey.accesses.items[i], loop) != FLOW_SAME) {
            return true;
        }
    }
    return false;
}

void pack_emit(Editor *editor, const Band *band, const Choice *choice, Block *out) {
    int lanes_loop = choice->lanes_loop;
    int64_t lanes = editor->machine.lanes, column_bytes = 0;
    for (int i = 0; i < band->survey.accesses.count; i++) {
        column_bytes +=
            choice->is_packed[i] ? 4 * (int64_t)band->survey.accesses.items[i].turns : 0;
    }
    column_bytes = larger(column_bytes, 1);
    RegisterTile tile = registers_choose(editor, band, lanes_loop, choice->is_packed);
    int64_t tile_width = lanes * (choice->is_reused ? tile.shape.vectors : 1);
    int64_t width = tile_width * larger(1, NEAR_CACHE_BYTES / column_bytes / tile_width);
    int64_t row = band_turns(band, lanes_loop), joined = 1;
    int outer = cost_joinable(editor, band, lanes_loop, choice->is_packed);
    if (outer != NO_LOOP && row < 8 * lanes) {
        int64_t most_length = larger(4 * lanes, FAR_CACHE_BYTES / column_bytes);
        joined =
            rows_to_join(row, band_turns(band, outer), smaller(most_length, 16 * lanes), lanes);
    }
    Tiling tiling = {editor, band, .fill = fill_strip, .context = choice};
    for (int loop = 0; loop < band->count; loop++) {
        if (loop != lanes_loop && moves_a_panel(band, choice, loop)) {
            tiling_add_cut(&tiling, loop, loop == outer ? joined : 1);
        }
    }
    tiling_add_cut(&tiling, lanes_loop, joined > 1 ? row : width);
    tiling_emit(&tiling, out);
}
