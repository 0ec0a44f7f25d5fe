// Searching for the best register tile, and the loops around it.
#include <math.h>

#include "registers.h"
#include "vector.h"
#include "week07.h"

enum {
    MOST_VECTORS = 8,
    STRIP_VECTORS = 4, // with several rows, if a row has to be cut at all
    MOST_ROWS = 12,
    LONG_CHAIN = 20,
    CHAINS = 4,
    MOST_CODE = 1000, // ops and accesses in one tile: clang's time grows with them
};

// Tiles that the model finds equal are not: with fewer loads, slow memory matters less.
// A column load is a whole vector, mostly from the second cache.
static const double load_penalty = 0.1, column_weight = 1.5;

// The share of its time that a long formula saves by running on several vectors at once.
static const double chains_gain = 0.15;

static const Statement *busiest_loop(const Survey *survey) {
    const Access *busiest = survey->accesses.items;
    for (int i = 1; i < survey->accesses.count; i++) {
        busiest =
            survey->accesses.items[i].turns > busiest->turns ? &survey->accesses.items[i] : busiest;
    }
    return busiest && busiest->around ? busiest->around->loop : NULL;
}

static Demands demands_of(const Band *band, const Statement *inner, int rows_loop, int lanes_loop) {
    Demands demands = {.ops = cost_ops(inner->body, true)};
    for (int i = 0; i < band->survey.accesses.count; i++) {
        const Access *access = &band->survey.accesses.items[i];
        if (!access->around || access->around->loop != inner) {
            continue;
        }
        if (survey_writes(&band->survey, access->address.array)) {
            demands.totals += access->is_write;
        } else if (cost_flow(band, access, lanes_loop) == FLOW_SAME) {
            demands.row_loads++;
        } else if (rows_loop != NO_LOOP && cost_flow(band, access, rows_loop) == FLOW_SAME) {
            demands.column_loads++;
        } else {
            demands.own_loads++;
        }
    }
    return demands;
}

static double score_of(Demands demands, TileShape shape, TileShape whole, double cell_price) {
    double strips = (double)pieces_in(whole.rows, shape.rows) / whole.rows;
    double columns = (double)pieces_in(whole.vectors, shape.vectors) / whole.vectors;
    double loads = column_weight * demands.column_loads * strips + demands.row_loads * columns +
                   demands.own_loads;
    double cycles = registers_cover_cycles(demands, shape, whole) / whole.rows / whole.vectors;
    // The tiles at the edges are code too.
    int cells =
        (shape.rows + whole.rows % shape.rows) * (shape.vectors + whole.vectors % shape.vectors);
    return (cycles + load_penalty * loads) * (1 + cell_price * cells);
}

// Whether one row loads a vector that the next row loads too, as a stencil's rows do.
static bool rows_overlap(Editor *editor, const Band *band, int rows_loop) {
    NodeMap loaded = {0};
    for (int i = 0; i < band->survey.accesses.count; i++) {
        Address at = band->survey.accesses.items[i].address;
        node_map_put(editor->arena, &loaded, editor_index(editor, at.offset, 1, editor->zero),
                     at.array);
    }
    for (int i = 0; i < band->survey.accesses.count; i++) {
        const Access *access = &band->survey.accesses.items[i];
        Stride stride = band_stride(band, access, rows_loop);
        const Node *next =
            editor_index(editor, access->address.offset, stride.step, editor_int(editor, 1));
        if (stride.kind == STRIDE_EXACT && stride.step != 0 &&
            node_map_get(&loaded, next) == access->address.array) {
            return true;
        }
    }
    return false;
}

RegisterTile registers_choose(Editor *editor, const Band *band, int lanes_loop,
                              const bool *is_packed) {
    RegisterTile best = {NO_LOOP, {1, 1}};
    const Statement *inner = busiest_loop(&band->survey);
    if (!editor->machine.uses[STEP_TILES]) {
        return best;
    }
    double size = cost_code_size(editor, band, lanes_loop, is_packed);
    if (!inner) {
        // A long formula is a long wait, which the next vectors' ops can fill.
        bool waits = cost_ops(band->body, true) >= LONG_CHAIN;
        bool pays = CHAINS * size <= MOST_CODE && CHAINS * size * editor->code_price < chains_gain;
        if (pays && lanes_loop > 0 && rows_overlap(editor, band, lanes_loop - 1)) {
            return (RegisterTile){lanes_loop - 1,
                                  {(int)smaller(CHAINS, band_turns(band, lanes_loop - 1)), 1}};
        }
        best.shape.vectors = waits && pays ? CHAINS : 1;
        return best;
    }
    double best_score = INFINITY;
    for (int loop = band->count - 1; loop >= NO_LOOP; loop--) {
        Demands demands = demands_of(band, inner, loop, lanes_loop);
        TileShape whole = {loop == NO_LOOP || loop == lanes_loop ? 1 : band_turns(band, loop),
                           (int)pieces_in(band_turns(band, lanes_loop), editor->machine.lanes)};
        for (int rows = 1; rows <= smaller(MOST_ROWS, whole.rows); rows++) {
            bool is_cut = rows > 1 && whole.vectors > MOST_VECTORS;
            int64_t most = is_cut ? STRIP_VECTORS : smaller(MOST_VECTORS, whole.vectors);
            for (int vectors = 1; vectors <= most; vectors++) {
                TileShape shape = {rows, vectors};
                double score = score_of(demands, shape, whole, size * editor->code_price);
                if (score < best_score && rows * vectors * size <= MOST_CODE &&
                    registers_needed(demands, shape) <= editor->machine.registers) {
                    best = (RegisterTile){rows > 1 ? loop : NO_LOOP, shape};
                    best_score = score;
                }
            }
        }
    }
    return best;
}

Block registers_vector(Editor *editor, const Band *band, int lanes_loop, Tile tile) {
    Block copy = band_copy(editor, band, tile);
    return tile.windows[lanes_loop].turns > 1 ? vector_lower(editor, copy.items) : copy;
}

typedef struct {
    int rows_loop, lanes_loop;
} Axes;

static void fill(const Tiling *tiling, Tile tile, Block *out) {
    const Axes *axes = tiling->context;
    registers_fill(tiling->editor, tiling->band, axes->rows_loop, axes->lanes_loop, tile, out);
}

// Whether all that the rows share is small enough to stay near while they go by.
static bool columns_stay_near(const Band *band, Axes axes) {
    double elements = 0;
    for (int i = 0; i < band->survey.accesses.count; i++) {
        const Access *access = &band->survey.accesses.items[i];
        if (cost_flow(band, access, axes.rows_loop) == FLOW_SAME &&
            cost_flow(band, access, axes.lanes_loop) != FLOW_SAME) {
            elements += access->turns * band_turns(band, axes.lanes_loop);
        }
    }
    return elements * 4 <= NEAR_CACHE_BYTES;
}

void registers_emit(Editor *editor, const Band *band, int lanes_loop, Block *out) {
    RegisterTile tile = registers_choose(editor, band, lanes_loop, NULL);
    Axes axes = {tile.rows_loop, lanes_loop};
    Tiling tiling = {editor, band, .fill = fill, .context = &axes};
    for (int loop = 0; loop < band->count; loop++) {
        if (loop != lanes_loop && loop != tile.rows_loop) {
            tiling_add_cut(&tiling, loop, 1);
        }
    }
    bool rows_first = tile.rows_loop != NO_LOOP && columns_stay_near(band, axes);
    if (rows_first) {
        tiling_add_cut(&tiling, tile.rows_loop, tile.shape.rows);
    }
    tiling_add_cut(&tiling, lanes_loop, (int64_t)tile.shape.vectors * editor->machine.lanes);
    if (tile.rows_loop != NO_LOOP && !rows_first) {
        tiling_add_cut(&tiling, tile.rows_loop, tile.shape.rows);
    }
    tiling_emit(&tiling, out);
}
