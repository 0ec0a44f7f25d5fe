// Week 9's layer: passes that fit each kernel to the GPU's memory, before week 8 gives a grid to
// those that still have none.
#include <string.h>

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

typedef struct {
    Cutter cutter;
    int64_t times; // that the current kernel is launched
    int64_t spare_launches;
} Replanning;

typedef void Replan(Replanning *replanning, Block kernel);

static void count_launches(Replanning *replanning, Block kernel) {
    (void)kernel;
    replanning->spare_launches -=
        replanning->times < LAUNCH_LIMIT ? replanning->times : LAUNCH_LIMIT;
}

static void replan_host(Replanning *replanning, Block host, const Block *kernels, Replan *replan) {
    int64_t times = replanning->times;
    for (int i = 0; i < host.count; i++) {
        const Statement *step = &host.items[i];
        if (step->kind == STATEMENT_LAUNCH) {
            replan(replanning, kernels[step->count]);
            continue;
        }
        builder_open(&replanning->cutter.host, *step);
        replanning->times = saturating_multiply(times, loop_turns(step));
        replan_host(replanning, step->body, kernels, replan);
        replanning->times = times;
        builder_close(&replanning->cutter.host);
    }
}

// Has `replan` launch something in place of each kernel.
static const Verdict *replan_all(Compilation *compilation, Replan *replan) {
    const Limits *limits = gpu_limits(compilation);
    Program *program = compilation->program;
    if (limits) {
        const Block *kernels = program->kernels.items;
        memset(&program->kernels, 0, sizeof program->kernels);
        Replanning replanning = {{program, limits, .host = {.arena = compilation->arena}},
                                 .times = 1,
                                 .spare_launches = LAUNCH_LIMIT};
        replan_host(&replanning, program->host, kernels, count_launches);
        replanning.cutter.host.top = (Block){0};
        replan_host(&replanning, program->host, kernels, replan);
        program->host = replanning.cutter.host.top;
    }
    return NULL;
}

// Whether there is room to make the current kernel into one more. If so, that room is now taken.
static bool reserve_launch(Replanning *replanning) {
    bool has_room = replanning->times <= replanning->spare_launches;
    replanning->spare_launches -= has_room ? replanning->times : 0;
    return has_room;
}

// A reduction can be shared only if all that it needs is there when its kernel starts. So in a
// kernel of one thread, the store that begins a long loop also begins a new kernel.
static void cut_before_reductions(Replanning *replanning, Block kernel) {
    Cutter *cutter = &replanning->cutter;
    bool has_stored = false;
    for (int i = 0; i < kernel.count; i++) {
        Statement *statement = &kernel.items[i];
        bool begins_reduction =
            statement->kind == STATEMENT_STORE && i + 1 < kernel.count &&
            gpu_turns(cutter->limits, (Block){statement + 1, .count = 1}) > LONG_LOOP;
        if (begins_reduction && has_stored && reserve_launch(replanning)) {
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

static void launch_job(Replanning *replanning, Job job);

static bool launch_if_it_fits(Replanning *replanning, Block kernel) {
    const Limits *limits = replanning->cutter.limits;
    bool fits = gpu_turns(limits, kernel) <= limits->turns;
    if (fits) {
        cutter_launch(&replanning->cutter, kernel);
    }
    return fits;
}

static bool launch_tiled(Replanning *replanning, const Job *job, Blocking *blocking) {
    return blocking && launch_if_it_fits(replanning, blocking_emit(job, blocking));
}

static bool launch_reductions(Replanning *replanning, const Job *job) {
    ReductionPlan plan = reduction_plan(job);
    if (!plan.is_apart) {
        return plan.shares.count > 0 &&
               launch_if_it_fits(replanning, reduction_emit_block(job, &plan));
    }
    if (gpu_arrays(job->graph, job->body).count >= replanning->cutter.limits->arrays ||
        !reserve_launch(replanning)) {
        return false;
    }
    Job rest;
    launch_job(replanning, reduction_split(job, plan.shares.items, &rest));
    launch_job(replanning, rest);
    return true;
}

// The first way that suits the job, and fits the device.
static void launch_job(Replanning *replanning, Job job) {
    bool has_loops = job.survey.depth > 0, has_axes = job.axes.count > 1;
    if (has_loops && has_axes && launch_tiled(replanning, &job, blocking_for_product(&job))) {
        return;
    }
    if (has_axes && launch_tiled(replanning, &job, blocking_for_transpose(&job))) {
        return;
    }
    job.axes = has_axes ? warp_coalesce(&job, job_accesses(&job), job.axes) : job.axes;
    if (!has_loops || !(launch_reductions(replanning, &job) ||
                        launch_tiled(replanning, &job, blocking_for_rows(&job)))) {
        cutter_launch(&replanning->cutter, job_plain_kernel(&job));
    }
}

// A kernel whose program chose its blocks with `axis=` is left as it asked.
static void fit_to_memory(Replanning *replanning, Block kernel) {
    Program *program = replanning->cutter.program;
    Spread spread = spread_unwrap(program->graph->arena, kernel);
    bool is_free = gpu_free_nodes(program->graph, kernel, OP_WIDE_INDEX).count == 0;
    for (int i = 0; i < spread.loops.count; i++) {
        is_free &= spread.loops.items[i].count == 0 && loop_is_fixed(&spread.loops.items[i]);
    }
    Job job = job_of_kernel(program, kernel);
    if (is_free && axes_extent(job.axes) <= MOST_PLACES &&
        job.survey.accesses.count <= MOST_ACCESSES) {
        launch_job(replanning, keep_in_registers(job));
    } else {
        cutter_launch(&replanning->cutter, kernel);
    }
}

static const Verdict *pass_lone(Compilation *compilation) {
    return replan_all(compilation, cut_before_reductions);
}

static const Verdict *pass_memory(Compilation *compilation) {
    return replan_all(compilation, fit_to_memory);
}

void week09_install(Language *language) {
    language_add_pass(language, "carry", (Pass){"lone", .run = pass_lone, .dump = program_dump});
    language_add_pass(language, "grid", (Pass){"memory", .run = pass_memory, .dump = program_dump});
}
