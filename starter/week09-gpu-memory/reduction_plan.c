// Choosing which reductions to share and how, and the frame of a kernel that shares them.
#include "reduction.h"
#include "warp.h"

enum {
    MOST_SHARED_LANES = 1024, // of one reduction
    MOST_SHARES = 4,          // so that all fit in WebGPU's 16 KiB
    LEAST_LANES = 16,         // that are worth a block
    LEAST_DEALT_TERMS = 64,
    TERMS_A_LANE = 8,
    MANY_OUTPUTS = 16384,    // enough threads to keep a GPU busy
    MOST_PARTIALS = 1 << 24, // in scratch
    LONG_WORK = 1024,        // accesses by one thread
};

static bool is_inside(const Reduction *inner, const Reduction *outer) {
    return axes_have(inner->around, outer->loop->variable);
}

// Enough lanes to leave each a few terms.
static int lanes_for(int64_t terms, int most) {
    int lanes = WARP_THREADS;
    while (lanes < most && lanes <= terms / TERMS_A_LANE / 2) {
        lanes *= 2;
    }
    return lanes;
}

static double work_of(const Job *job, Block block) {
    Survey survey = survey_of(job->graph, block);
    double work = 0;
    for (int i = 0; i < survey.accesses.count; i++) {
        const Access *access = &survey.accesses.items[i];
        work += array_is_global(access->address.array) ? access->turns : 0;
    }
    return work;
}

static Job job_of_partial(const Job *job, const Partial *partial) {
    return job_new(job->program, partial->lanes, partial->work);
}

static Share share_whole(const Job *job, const Reduction *reduction) {
    Share share = {reduction, .partial = reduction_whole(job, reduction)};
    Job lanes = job_of_partial(job, &share.partial);
    share.partial.lanes = warp_coalesce(&lanes, job_accesses(&lanes), lanes.axes);
    return share;
}

// A long one gets more lanes than a block has, and so a kernel of its own.
static Share share_dealt(const Job *job, const Reduction *reduction, const Terms *terms) {
    int64_t count = axes_extent(terms->axes);
    bool is_long = 4 * count / BLOCK_THREADS > LONG_WORK && axes_extent(job->axes) < BLOCK_THREADS;
    int lanes =
        is_long ? lanes_for(count / TERMS_A_LANE, MANY_OUTPUTS) : lanes_for(count, BLOCK_THREADS);
    return (Share){reduction, reduction_deal(job, reduction, terms, lanes), terms->innermost.op};
}

// Of all its runs for one output.
static double total_work(const Reduction *reduction) {
    return reduction->work * (double)axes_extent(reduction->around);
}

// The best share of the outermost reduction at `first`, or one with no reduction. A deeper one has
// more lanes, and so is better, as long as it holds most of the work.
static Share share_for(const Job *job, Reductions reductions, int first) {
    const Reduction *outer = reductions.items[first];
    const Reduction *best = outer->around.count > 0 ? outer : NULL;
    Terms terms;
    if (!best && reduction_is_unordered(job, outer, &terms) &&
        axes_extent(terms.axes) >= LEAST_DEALT_TERMS && axes_extent(terms.axes) <= MOST_PLACES) {
        return share_dealt(job, outer, &terms);
    }
    for (int i = first + 1; i < reductions.count && is_inside(reductions.items[i], outer); i++) {
        const Reduction *inner = reductions.items[i];
        if (!best || (is_inside(inner, best) && axes_extent(inner->around) <= MOST_SHARED_LANES &&
                      2 * total_work(inner) >= total_work(best))) {
            best = inner;
        }
    }
    return best && axes_extent(best->around) <= MOST_PLACES ? share_whole(job, best) : (Share){0};
}

static bool is_coalesced_by_lanes(const Job *job, const Partial *partial) {
    Job lanes = job_of_partial(job, partial);
    Accesses accesses = job_accesses(&lanes);
    return axes_extent(partial->lanes) >= LEAST_LANES &&
           warp_cost(&lanes, accesses, partial->lanes) <= warp_cost(&lanes, accesses, job->axes);
}

// Where a block would do, only if it leaves threads with long work and most of the GPU idle.
// Otherwise, if there is enough work to pay for a launch and a trip through scratch.
static bool is_worth_a_kernel(const Job *job, const Share *share, bool suits_a_block) {
    int64_t outputs = axes_extent(job->axes), lanes = axes_extent(share->partial.lanes);
    double work = work_of(job, share->partial.work);
    if (outputs >= MANY_OUTPUTS || saturating_multiply(outputs, lanes) > MOST_PARTIALS) {
        return false;
    }
    double rounds = lanes > BLOCK_THREADS ? (double)lanes / BLOCK_THREADS : 1;
    return suits_a_block ? outputs < BLOCK_THREADS && work * rounds > LONG_WORK
                         : work >= 4 && work * (double)lanes * 2 >= LONG_WORK;
}

ReductionPlan reduction_plan(const Job *job) {
    Arena *arena = job->graph->arena;
    Reductions reductions = reduction_find(job);
    ReductionPlan plan = {.threads = WARP_THREADS};
    double shared_work = 0;
    for (int i = 0; i < reductions.count && plan.shares.count < MOST_SHARES;) {
        const Reduction *outer = reductions.items[i];
        Share share = share_for(job, reductions, i);
        do {
            i++;
        } while (i < reductions.count && is_inside(reductions.items[i], outer));
        if (!share.reduction) {
            continue;
        }
        int64_t lanes = axes_extent(share.partial.lanes);
        bool suits_a_block = lanes <= (share.op ? BLOCK_THREADS : MOST_SHARED_LANES) &&
                             is_coalesced_by_lanes(job, &share.partial);
        if (is_worth_a_kernel(job, &share, suits_a_block)) {
            plan = (ReductionPlan){.is_apart = true};
            PUSH(arena, &plan.shares, share);
            return plan;
        }
        if (suits_a_block) {
            PUSH(arena, &plan.shares, share);
            shared_work += total_work(share.reduction);
            while (plan.threads < lanes && plan.threads < BLOCK_THREADS) {
                plan.threads *= 2;
            }
        }
    }
    return 2 * shared_work >= work_of(job, job->body) ? plan : (ReductionPlan){0};
}

static const Node *place_of(Crew *crew, Axes axes) {
    const Node *place = crew_int(crew, 0);
    for (int i = 0; i < axes.count; i++) {
        place = crew_add(crew, crew_times(crew, place, axis_extent(axes.items[i])), axes.items[i]);
    }
    return place;
}

// What takes the place of a reduction's loop, when its partial results lie in `array` by `axes`.
static Block gather(const Job *job, const Share *share, Array *array, Axes axes) {
    Crew crew = crew_new(job);
    Address total = share->reduction->start->to;
    const Node *like = share->partial.value;
    for (int i = 0; share->op && i < share->partial.lanes.count; i++) {
        const Node *lane = share->partial.lanes.items[i];
        if (axes_have(axes, lane)) {
            builder_open(&crew.builder, (Statement){STATEMENT_LOOP, lane,
                                                    .value = crew_int(&crew, axis_extent(lane))});
        }
    }
    const Node *value = crew_read(&crew, (Address){array, place_of(&crew, axes)}, like);
    if (share->op) {
        value = editor_binary(crew.editor, share->op, crew_read(&crew, total, like), value);
    }
    crew_write(&crew, total, value);
    return crew_finish(&crew);
}

typedef struct {
    const Statement *loop;
    Block with;
} Swap;

static Block swap_loops(Arena *arena, Block block, const Swap *swaps, int count) {
    Block result = {0};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        statement.body = swap_loops(arena, statement.body, swaps, count);
        Block with = {&statement, .count = 1};
        for (int k = 0; k < count; k++) {
            with = swaps[k].loop == &block.items[i] ? swaps[k].with : with;
        }
        for (int k = 0; k < with.count; k++) {
            PUSH(arena, &result, with.items[k]);
        }
    }
    return result;
}

Block reduction_emit_block(const Job *job, const ReductionPlan *plan) {
    Crew crew = crew_new(job);
    Output output = output_new(&crew);
    output_set_axes(&crew, &output, job->axes, crew_open_blocks(&crew, 0, axes_extent(job->axes)));
    crew_open_threads(&crew, plan->threads);
    Swap swaps[MOST_SHARES];
    for (int i = 0; i < plan->shares.count; i++) {
        const Share *share = &plan->shares.items[i];
        Array *shared = reduction_share(&crew, &output, &share->partial);
        if (share->op) {
            reduction_tree(&crew, shared, share->op);
        }
        Axes left = share->op ? (Axes){0} : share->partial.lanes;
        swaps[i] = (Swap){share->reduction->loop, gather(job, share, shared, left)};
    }
    crew_open_if(&crew, crew_below(&crew, crew.thread, 1));
    crew_copy(&crew, (Outputs){&output, .count = 1},
              swap_loops(job->graph->arena, job->body, swaps, plan->shares.count));
    crew_close(&crew);
    crew_barrier(&crew); // the block may go on to another output
    return crew_finish(&crew);
}

// The results lie in the order in which the new job's warps will write them.
Job reduction_split(const Job *job, const Share *share, Job *rest) {
    Arena *arena = job->graph->arena;
    const Partial *partial = &share->partial;
    Job parts = job_new(job->program, axes_join(arena, job->axes, partial->lanes), partial->work);
    Axes order = warp_coalesce(&parts, job_accesses(&parts), parts.axes);
    Array *results = program_array(job->program, STORAGE_SCRATCH, partial->value->type.dtype,
                                   axes_extent(order));

    Crew crew = crew_new(&parts);
    Output output = output_new(&crew);
    Axes axes = {0};
    for (int i = 0; i < order.count; i++) {
        PUSH(arena, &axes,
             program_variable(job->program, order.items[i]->type, order.items[i]->bounds));
        copy_bind(&output.copy, order.items[i], axes.items[i]);
    }
    crew_copy(&crew, (Outputs){&output, .count = 1}, partial->work);
    crew_write(&crew, (Address){results, place_of(&crew, axes)},
               copy_expression(&output.copy, partial->value));

    Swap swap = {share->reduction->loop, gather(job, share, results, order)};
    *rest = job_new(job->program, job->axes, swap_loops(arena, job->body, &swap, 1));
    return job_new(job->program, axes, crew_finish(&crew));
}
