// Week 9's layer: passes that fit each kernel to the GPU's memory, before week 8 gives a grid to
// those that still have none.
#include "blocking.h"
#include "kernels.h"
#include "reduction.h"
#include "warp.h"
#include "week05.h"

Layer week09_install;

enum {
    MOST_ACCESSES = 1024, // in a body that is worth the time to study
    LONG_LOOP = 128,      // turns, with those inside it
};

// A reduction can be shared only if all that it needs is there when its kernel starts. So in a
// kernel of one thread, the store that begins a long loop also begins a new kernel.
static void cut_before_reductions(Cutter *cutter, Block kernel) {
    bool has_stored = false;
    for (int i = 0; i < kernel.count; i++) {
        Statement *statement = &kernel.items[i];
        bool begins_reduction =
            statement->kind == STATEMENT_STORE && i + 1 < kernel.count &&
            gpu_turns(cutter->limits, (Block){statement + 1, .count = 1}) > LONG_LOOP;
        if (begins_reduction && has_stored && cutter_reserve_launches(cutter, 1)) {
            cutter_flush(cutter);
        }
        has_stored |= statement->kind != STATEMENT_LOAD;
        PUSH(cutter->host.arena, &cutter->waiting, *statement);
    }
    cutter_flush(cutter);
}

static Job keep_in_registers(Job job) {
    Accesses accesses = job_accesses(&job);
    for (int i = 0; i < accesses.count; i++) {
        const Access *access = &accesses.items[i];
        if (access->is_write && access->around && array_is_global(access->address.array) &&
            product_may_keep(&job, access->address.array)) {
            job = job_new(job.program, job.axes, product_keep(&job, access->address));
        }
    }
    return job;
}

static void launch_job(Cutter *cutter, Job job);

static bool launch_if_it_fits(Cutter *cutter, Block kernel) {
    bool fits = gpu_turns(cutter->limits, kernel) <= cutter->limits->turns;
    if (fits) {
        cutter_launch(cutter, kernel);
    }
    return fits;
}

static bool launch_tiled(Cutter *cutter, const Job *job, Blocking *blocking) {
    return blocking && launch_if_it_fits(cutter, blocking_emit(job, blocking));
}

static bool launch_reductions(Cutter *cutter, const Job *job) {
    ReductionPlan plan = reduction_plan(job);
    if (!plan.is_apart) {
        return plan.shares.count > 0 && launch_if_it_fits(cutter, reduction_emit_block(job, &plan));
    }
    if (gpu_arrays(job->graph, job->body).count >= cutter->limits->arrays ||
        !cutter_reserve_launches(cutter, 1)) {
        return false;
    }
    Job rest;
    launch_job(cutter, reduction_split(job, plan.shares.items, &rest));
    launch_job(cutter, rest);
    return true;
}

// The first way that suits the job, and fits the device.
static void launch_job(Cutter *cutter, Job job) {
    bool has_loops = job.survey.depth > 0, has_axes = job.axes.count > 1;
    if (has_loops && has_axes && launch_tiled(cutter, &job, blocking_for_product(&job))) {
        return;
    }
    if (has_axes && launch_tiled(cutter, &job, blocking_for_transpose(&job))) {
        return;
    }
    job.axes = has_axes ? warp_coalesce(&job, job_accesses(&job), job.axes) : job.axes;
    if (!has_loops ||
        !(launch_reductions(cutter, &job) || launch_tiled(cutter, &job, blocking_for_rows(&job)))) {
        cutter_launch(cutter, job_plain_kernel(&job));
    }
}

// A kernel whose program chose its blocks with `axis=` is left as it asked.
static void fit_to_memory(Cutter *cutter, Block kernel) {
    Program *program = cutter->program;
    Spread spread = spread_unwrap(program->graph->arena, kernel);
    bool is_free = gpu_free_nodes(program->graph, kernel, OP_WIDE_INDEX).count == 0;
    for (int i = 0; i < spread.loops.count; i++) {
        is_free &= spread.loops.items[i].count == 0 && loop_is_fixed(&spread.loops.items[i]);
    }
    Job job = job_of_kernel(program, kernel);
    if (is_free && axes_extent(job.axes) <= MOST_PLACES &&
        job.survey.accesses.count <= MOST_ACCESSES) {
        launch_job(cutter, keep_in_registers(job));
    } else {
        cutter_launch(cutter, kernel);
    }
}

static const Verdict *recut_for_gpu(Compilation *compilation, Recut *recut) {
    const Limits *limits = gpu_limits(compilation);
    if (limits) {
        cutter_recut(compilation->program, limits, recut);
    }
    return NULL;
}

static const Verdict *pass_lone(Compilation *compilation) {
    return recut_for_gpu(compilation, cut_before_reductions);
}

static const Verdict *pass_memory(Compilation *compilation) {
    return recut_for_gpu(compilation, fit_to_memory);
}

void week09_install(Language *language) {
    language_add_pass(language, "carry", (Pass){"lone", .run = pass_lone, .dump = program_dump});
    language_add_pass(language, "grid", (Pass){"memory", .run = pass_memory, .dump = program_dump});
}
