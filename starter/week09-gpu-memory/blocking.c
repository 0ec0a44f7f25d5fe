// Choosing sides and tiles.
#include "blocking.h"

#include "warp.h"

enum {
    PRODUCT_THREADS = 16, // along each side
    TRANSPOSE_THREAD_ROWS = 8,
    LEAST_TRANSPOSE_COLUMNS = 16,
    LEAST_RUN = 4,          // neighbours in global memory that make a tile worth its copy
    MOST_COPIED_SIZE = 160, // in accesses and additions, of a body with several outputs
    REGISTER_SIZE = 16,     // what a private element counts for in that
    MOST_PAIRED_LOADS = 16, // that are tried against each other for a product
};

static int power_of_two_for(int64_t count, int most) {
    int power = 1;
    while (power < count && power < most) {
        power *= 2;
    }
    return power;
}

Side side_new(SideName name, Axes axes, int threads, int each) {
    int64_t extent = axes_extent(axes);
    return (Side){name,    axes, extent,
                  threads, each, .width = power_of_two_for(extent, threads * each)};
}

int64_t side_pieces(const Side *side) {
    return pieces_in(side->extent, side->width);
}

const SharedTile *blocking_find_tile(const Blocking *blocking, const Statement *load) {
    for (int i = 0; blocking && i < blocking->tiles.count; i++) {
        if (blocking->tiles.items[i]->load == load) {
            return blocking->tiles.items[i];
        }
    }
    return NULL;
}

Sweep *blocking_find_sweep(const Blocking *blocking, const Statement *loop) {
    for (int i = 0; blocking && i < blocking->sweeps.count; i++) {
        if (blocking->sweeps.items[i]->loop == loop) {
            return blocking->sweeps.items[i];
        }
    }
    return NULL;
}

Blocking *blocking_new(const Job *job, Side rows, Side columns) {
    Arena *arena = job->graph->arena;
    Axes batch = axes_without(arena, job->axes, axes_join(arena, rows.axes, columns.axes));
    Blocking *blocking = NEW(arena, Blocking, 1);
    *blocking = (Blocking){side_new(SIDE_BATCH, batch, 1, 1), rows, .columns = columns};
    return blocking;
}

static bool block_sets(Block block, const Node *variable) {
    for (int i = 0; i < block.count; i++) {
        if (block.items[i].variable == variable) {
            return true;
        }
    }
    return false;
}

// Whether any thread could work out the offset of `load` for any place of the sides, at the
// start of `block`, which holds it. A value that it needs must be loaded by then, and be the same
// for all.
static bool can_be_copied(const Job *job, const Blocking *blocking, Statement *load, Block block) {
    if (load->kind != STATEMENT_LOAD || !job_only_reads(job, load->from.array) ||
        load->from.array->dtype == DTYPE_BOOL) {
        return false;
    }
    Axes sides = axes_join(job->graph->arena, blocking->rows.axes, blocking->columns.axes);
    NodeList needed = gpu_free_nodes(job->graph, (Block){load, .count = 1}, OP_VARIABLE);
    for (int i = 0; i < needed.count; i++) {
        const Node *value = needed.items[i];
        if (node_map_get(&job->loads, value) &&
            (block_sets(block, value) || job_may_vary(job, value, sides))) {
            return false;
        }
    }
    return true;
}

static double cost_along(const Job *job, const Statement *load, Axes axes) {
    return warp_cost_once(job, node_map_get(&job->loads, load->variable), axes);
}

// Whether a tile would turn a scattered load into a coalesced one.
static bool is_better_down(const Job *job, const Statement *load, const Side *down,
                           const Side *across) {
    return down->extent >= LEAST_RUN && job_uses(job, load->from.offset, down->axes) &&
           cost_along(job, load, across->axes) >= SCATTERED_COST &&
           cost_along(job, load, down->axes) < SCATTERED_COST;
}

// NULL if there is no room. WGSL has less than CUDA, and so sets the limit for both.
static SharedTile *add_tile(const Job *job, Blocking *blocking, const Statement *load,
                            const Side *down, const Side *across) {
    bool runs_down = cost_along(job, load, down->axes) < cost_along(job, load, across->axes);
    int pitch = runs_down ? warp_pitch(down->width, across->width) : across->width;
    int64_t bytes = (int64_t)down->width * pitch * warp_element_bytes(load->from.array);
    if (blocking->shared_bytes + bytes > wgsl_limits.shared_bytes) {
        return NULL;
    }
    blocking->shared_bytes += bytes;
    SharedTile *tile = NEW(job->graph->arena, SharedTile, 1);
    *tile = (SharedTile){load, down, across, runs_down, .pitch = pitch};
    PUSH(job->graph->arena, &blocking->tiles, tile);
    return tile;
}

// The side that a load in a sweep should have a tile across, or NULL. With no rows to share it, a
// tile can only make it coalesce.
static const Side *side_for(const Job *job, const Blocking *blocking, const Sweep *sweep,
                            const Statement *load) {
    bool has_rows = job_uses(job, load->from.offset, blocking->rows.axes);
    bool has_columns = job_uses(job, load->from.offset, blocking->columns.axes);
    if (has_rows == has_columns && blocking->columns.extent > 1) {
        return NULL;
    }
    if (blocking->rows.extent == 1) {
        return is_better_down(job, load, &sweep->depth, &blocking->columns) ? &blocking->columns
                                                                            : NULL;
    }
    return !job_uses(job, load->from.offset, sweep->depth.axes) ? NULL
           : has_rows                                           ? &blocking->rows
                                                                : &blocking->columns;
}

static bool has_loop(Block block) {
    for (int i = 0; i < block.count; i++) {
        if (block.items[i].kind == STATEMENT_LOOP) {
            return true;
        }
    }
    return false;
}

static void fill_sweep(const Job *job, Blocking *blocking, Sweep *sweep) {
    Arena *arena = job->graph->arena;
    for (int i = 0; i < sweep->body.count; i++) {
        Statement *load = &sweep->body.items[i];
        const Side *across = can_be_copied(job, blocking, load, sweep->body)
                                 ? side_for(job, blocking, sweep, load)
                                 : NULL;
        SharedTile *tile = across ? add_tile(job, blocking, load, &sweep->depth, across) : NULL;
        if (tile) {
            PUSH(arena, &sweep->tiles, tile);
        }
    }
    if (sweep->tiles.count > 0) {
        PUSH(arena, &blocking->sweeps, sweep);
    }
}

// Only through fixed loops, since a barrier needs every thread.
static void add_sweeps(const Job *job, Blocking *blocking, Block block, int depth) {
    for (int i = 0; i < block.count; i++) {
        if (!loop_is_fixed(&block.items[i])) {
            continue;
        }
        Sweep *sweep = NEW(job->graph->arena, Sweep, 1);
        sweep->loop = &block.items[i];
        Axes axes = axes_of_nest(job->graph->arena, sweep->loop, &sweep->body);
        sweep->depth = side_new(SIDE_DEPTH, axes, 1, depth);
        if (has_loop(sweep->body)) {
            add_sweeps(job, blocking, sweep->body, depth);
        } else if (sweep->depth.extent <= MOST_PLACES) {
            fill_sweep(job, blocking, sweep);
        }
    }
}

// The innermost axes in the order that suits `accesses`, up to the first that is `taken`, and no
// more than it takes to have `enough` places.
static Axes best_run(const Job *job, Accesses accesses, Axes taken, int enough) {
    Axes order = warp_coalesce(job, accesses, job->axes), run = {0};
    for (int i = order.count - 1; i >= 0 && axes_extent(run) < enough; i--) {
        if (axes_have(taken, order.items[i])) {
            break;
        }
        run = axes_join(job->graph->arena, (Axes){&order.items[i], .count = 1}, run);
    }
    return run;
}

// Each output has its own copy of the body, and its own registers.
static int most_each(const Job *job, int wanted) {
    int64_t size = job->survey.accesses.count + gpu_free_nodes(job->graph, job->body, OP_ADD).count;
    ArrayList own = gpu_declared(job->graph->arena, job->body, STORAGE_PRIVATE);
    for (int i = 0; i < own.count; i++) {
        size += own.items[i]->count * REGISTER_SIZE;
    }
    return size > MOST_COPIED_SIZE ? 1 : wanted;
}

static Blocking *transpose_along(const Job *job, Axes rows, Axes columns) {
    int height = power_of_two_for(axes_extent(rows), WARP_THREADS);
    int threads = height < TRANSPOSE_THREAD_ROWS ? height : TRANSPOSE_THREAD_ROWS;
    Blocking *blocking =
        blocking_new(job, side_new(SIDE_ROWS, rows, threads, most_each(job, height / threads)),
                     side_new(SIDE_COLUMNS, columns, WARP_THREADS, 1));
    for (int i = 0; i < job->body.count; i++) {
        Statement *load = &job->body.items[i];
        if (can_be_copied(job, blocking, load, (Block){0}) &&
            is_better_down(job, load, &blocking->rows, &blocking->columns)) {
            add_tile(job, blocking, load, &blocking->rows, &blocking->columns);
        }
    }
    return blocking->tiles.count > 0 ? blocking : NULL;
}

Blocking *blocking_for_transpose(const Job *job) {
    Axes columns = best_run(job, job_first_store(job), (Axes){0}, LEAST_TRANSPOSE_COLUMNS);
    for (int i = 0; i < job->survey.accesses.count; i++) {
        const Access *access = &job->survey.accesses.items[i];
        if (access->around || !job_only_reads(job, access->address.array) ||
            warp_cost_once(job, access, columns) < SCATTERED_COST) {
            continue;
        }
        Axes rows = best_run(job, (Accesses){access, 1}, columns, WARP_THREADS / 2);
        Blocking *blocking = transpose_along(job, rows, columns);
        if (blocking) {
            return blocking;
        }
    }
    return NULL;
}

// More outputs a thread mean fewer loads, but also fewer blocks to keep the GPU busy.
static Side product_side(const Job *job, SideName name, Axes axes) {
    int64_t extent = axes_extent(axes);
    int each = extent >= 2048 ? 8 : extent >= 64 ? 4 : extent >= 32 ? 2 : 1;
    return side_new(name, axes, power_of_two_for(extent, PRODUCT_THREADS), most_each(job, each));
}

static Blocking *product_along(const Job *job, Split split) {
    Blocking *blocking = blocking_new(job, product_side(job, SIDE_ROWS, split.rows),
                                      product_side(job, SIDE_COLUMNS, split.columns));
    bool is_wide = blocking->rows.width + blocking->columns.width > 8 * PRODUCT_THREADS;
    add_sweeps(job, blocking, job->body, is_wide ? 8 : 16);
    return blocking->tiles.count > 0 ? blocking : NULL;
}

Blocking *blocking_for_product(const Job *job) {
    const Access *loads[MOST_PAIRED_LOADS];
    Axes axes[MOST_PAIRED_LOADS];
    int count = 0;
    for (int i = 0; i < job->survey.accesses.count && count < MOST_PAIRED_LOADS; i++) {
        const Access *access = &job->survey.accesses.items[i];
        if (!access->around || !job_only_reads(job, access->address.array) ||
            !job_uses(job, access->address.offset,
                      (Axes){(const Node *[]){access->around->loop->variable}, .count = 1})) {
            continue;
        }
        loads[count] = access;
        axes[count] = job_axes_of(job, access->address.offset);
        for (int other = 0; other < count; other++) {
            Split split;
            bool is_pair = loads[other]->around->loop == access->around->loop &&
                           product_split(job, axes[other], axes[count], &split);
            Blocking *blocking = is_pair ? product_along(job, split) : NULL;
            if (blocking) {
                return blocking;
            }
        }
        count++;
    }
    return NULL;
}

Blocking *blocking_for_rows(const Job *job) {
    Blocking *blocking = blocking_new(job, side_new(SIDE_ROWS, (Axes){0}, 1, 1),
                                      side_new(SIDE_COLUMNS, job->axes, WARP_THREADS, 1));
    add_sweeps(job, blocking, job->body, WARP_THREADS);
    return blocking->tiles.count > 0 ? blocking : NULL;
}

Block block_redirect(Arena *arena, Block block, const Array *array, Address to) {
    Block result = {0};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        statement.from = statement.from.array == array ? to : statement.from;
        statement.to = statement.to.array == array ? to : statement.to;
        statement.body = block_redirect(arena, statement.body, array, to);
        PUSH(arena, &result, statement);
    }
    return result;
}
