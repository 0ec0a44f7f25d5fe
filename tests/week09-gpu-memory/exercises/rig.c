// See rig.h.
#include "rig.h"

#include <inttypes.h>

Job *rig_job(Arena *arena, const char *source) {
    const Language *language = language_new(arena, 8);
    Compilation *compilation =
        compilation_new(arena, language, PURPOSE_TRANSLATE, slice_of(source));
    compilation->target = backend_find_target(language, "cuda");
    const Verdict *verdict = compilation_check(compilation);
    CHECK(!verdict, "%s\nwas refused at line %d: %s", source, verdict->place.line, verdict->why);
    compilation_advance(compilation, "carry");
    Program *program = compilation->program;
    Job *job = NEW(arena, Job, 1);
    *job = job_of_kernel(program, program->kernels.items[program->kernels.count - 1]);
    return job;
}

Axes rig_axes(const Job *job, const char *positions) {
    Axes axes = {0};
    for (const char *digit = positions; *digit; digit++) {
        CHECK(*digit - '0' < job->axes.count, "week 8 spreads only %d loops of a test's program",
              job->axes.count);
        PUSH(job->graph->arena, &axes, job->axes.items[*digit - '0']);
    }
    return axes;
}

const char *rig_positions(const Job *job, Axes axes) {
    char *positions = NEW(job->graph->arena, char, axes.count + 1);
    for (int i = 0; i < axes.count; i++) {
        positions[i] = '?';
        for (int k = 0; k < job->axes.count; k++) {
            positions[i] = (char)(job->axes.items[k] == axes.items[i] ? '0' + k : positions[i]);
        }
    }
    return positions;
}

const Access *rig_load(const Job *job, int slot) {
    for (int i = 0; i < job->survey.accesses.count; i++) {
        const Access *access = &job->survey.accesses.items[i];
        const Array *array = access->address.array;
        if (!access->is_write && array->storage == STORAGE_BUFFER && array->slot == slot) {
            return access;
        }
    }
    support_fail("the last kernel of a test's program does not load buffer %d", slot);
}

Blocking *rig_blocking(const Job *job, const char *rows, const char *columns, int threads,
                       int each) {
    return blocking_new(job, side_new(SIDE_ROWS, rig_axes(job, rows), threads, each),
                        side_new(SIDE_COLUMNS, rig_axes(job, columns), threads, each));
}

Block rig_serial(const Job *job, Block body) {
    Job other = *job;
    other.body = body;
    return job_plain_kernel(&other);
}

Tally rig_check(const Job *job, const char *source, Block kernel) {
    Lockstep plain = lockstep_new(job->graph, source), tried = plain;
    lockstep_run(&plain, job_plain_kernel(job));
    lockstep_run(&tried, kernel);
    for (int i = 0; i < job->program->parameters.count; i++) {
        lockstep_compare(&plain, &tried, job->program->parameters.items[i]);
    }
    return tried.tally;
}

void check_at_most(int64_t got, int64_t most, const char *source, const char *what) {
    CHECK(got <= most, "%s\n%s: expected at most %" PRId64 ", got %" PRId64, source, what, most,
          got);
}
