// Transposing squares in registers. The contract is in stretch.h.
#include "registers.h"
#include "stream.h"
#include "stretch.h"
#include "vector.h"
#include "week07.h"

enum { MOST_UNSHARED = 256 }; // rows of squares that are too few to be worth threads

enum { STREAMED_RUN = 256 }; // elements

// Zipping row i with row i + width / 2 moves one bit of the row's number to the lane's number, and
// one back. After a round for each bit, the two numbers have changed places.
static void transpose_square(Graph *graph, const Node **rows, int width) {
    for (int round = 1; round < width; round *= 2) {
        const Node *zipped[MOST_LANES];
        for (int i = 0; i < width; i++) {
            zipped[i] = graph_binary(graph, i % 2 == 0 ? OP_ZIP_LOW : OP_ZIP_HIGH, rows[i / 2],
                                     rows[i / 2 + width / 2]);
        }
        for (int i = 0; i < width; i++) {
            rows[i] = zipped[i];
        }
    }
}

// Makes `load`, in the loops `across` and `along`, read from a transposed square.
static void turn_load(Editor *editor, Statement *load, const Statement *across,
                      const Statement *along, Block *out) {
    int width = vector_width(larger(loop_turns(across), loop_turns(along)));
    Linear terms = stride_terms(load->from.offset);
    int64_t step = stride_factor(&terms, along->variable);
    const Node *corner = editor_first(
        editor, editor_first(editor, load->from.offset, along->variable), across->variable);
    const Node **rows = NEW(editor->arena, const Node *, width);
    for (int i = 0; i < width; i++) {
        Address from = {load->from.array,
                        editor_index(editor, corner, step, editor_int(editor, i))};
        rows[i] = i >= loop_turns(along)
                      ? rows[0]
                      : vector_read(editor, out, from, loop_turns(across), width, load->variable);
    }
    transpose_square(editor->graph, rows, width);
    Address square = editor_declare(editor, out, load->from.array->dtype, (int64_t)width * width);
    square.array->is_padded = true;
    for (int i = 0; i < loop_turns(across); i++) {
        Address to = {square.array, editor_int(editor, (int64_t)i * width)};
        editor_emit(editor, out,
                    (Statement){STATEMENT_STORE, .value = rows[i], .to = to, .count = width});
    }
    load->from =
        (Address){square.array, editor_index(editor, along->variable, width, across->variable)};
}

static void fill_square(const Tiling *tiling, Tile tile, Block *out) {
    const Choice *choice = tiling->context;
    const Band *band = tiling->band;
    Editor *editor = tiling->editor;
    Block nest = band_copy(editor, band, tile);
    bool is_line =
        tile.windows[choice->turned_loop].turns == 1 || tile.windows[choice->lanes_loop].turns == 1;
    Band square = is_line ? (Band){0} : band_of(editor, nest.items);
    int along = choice->turned_loop < choice->lanes_loop ? 1 : 0;
    if (square.count < 2) {
        editor_emit_all(editor, out, nest);
        return;
    }
    for (int i = 0; i < square.survey.accesses.count; i++) {
        const Access *access = &square.survey.accesses.items[i];
        if (cost_can_turn(&square, access, along, 1 - along)) {
            turn_load(editor, (Statement *)access->statement, square.loops[1 - along],
                      square.loops[along], out);
        }
    }
    registers_emit(editor, &square, along, out);
}

static void fill_strip(const Tiling *tiling, Tile tile, Block *out);

// The last square overlaps the one before where it may, which keeps that loop from threads.
static void cover_with_squares(const Tiling *tiling, int loop, Tile tile, Block *out) {
    Editor *editor = tiling->editor;
    const Choice *choice = tiling->context;
    int32_t turns = band_turns(tiling->band, loop), lanes = editor->machine.lanes;
    Tiling rest = *tiling;
    rest.fill = loop == choice->lanes_loop ? fill_square : fill_strip;
    rest.cut_count = 0;
    if (turns < lanes || turns % lanes == 0 || !survey_may_repeat(&tiling->band->survey) ||
        (loop != choice->lanes_loop && turns > MOST_UNSHARED)) {
        tiling_add_cut(&rest, loop, lanes);
        tiling_cover(&rest, 0, tile, out);
        return;
    }
    Statement squares = editor_loop(editor, pieces_in(turns, lanes), AXIS_LOOP);
    tile.windows[loop] =
        (Window){editor_overlapping(editor, squares.variable, lanes, turns), lanes};
    rest.fill(&rest, tile, &squares.body);
    editor_emit(editor, out, squares);
}

static void fill_strip(const Tiling *tiling, Tile tile, Block *out) {
    cover_with_squares(tiling, ((const Choice *)tiling->context)->lanes_loop, tile, out);
}

static void fill_plane(const Tiling *tiling, Tile tile, Block *out) {
    cover_with_squares(tiling, ((const Choice *)tiling->context)->turned_loop, tile, out);
}

static bool will_stream(Editor *editor, const Band *band, const Choice *choice) {
    const Access *last = &band->survey.accesses.items[band->survey.accesses.count - 1];
    return band->count < BAND_LIMIT && stream_suits(editor, &band->survey, last) &&
           band_turns(band, choice->lanes_loop) % editor->machine.lanes == 0;
}

// Stretch 7.14: let the cost model plan for transposes.
bool transpose_is_written(void) {
    return true;
}

// Stretch 7.14: transpose a square at a time.
bool transpose_emit(Editor *editor, const Band *band, const Choice *choice, Block *out) {
    Tiling tiling = {editor, band, .fill = fill_plane, .context = choice};
    for (int loop = 0; loop < band->count; loop++) {
        if (loop != choice->lanes_loop && loop != choice->turned_loop) {
            tiling_add_cut(&tiling, loop, 1);
        }
    }
    if (will_stream(editor, band, choice)) {
        // Streamed lines may go anywhere, so it is the loads that should run along their rows.
        tiling.fill = fill_square;
        tiling_add_cut(&tiling, choice->turned_loop, STREAMED_RUN);
        tiling_add_cut(&tiling, choice->lanes_loop, editor->machine.lanes);
        tiling_add_cut(&tiling, choice->turned_loop, editor->machine.lanes);
    }
    tiling_emit(&tiling, out);
    return true;
}
