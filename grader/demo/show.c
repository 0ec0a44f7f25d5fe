// A demo is checked whole if the oracle can interpret it. Otherwise each target takes one more step
// from its own last state, which has the hardest values, and the oracle takes the same step.

#include "demo/show.h"

#include "commands/commands.h"
#include "support/files.h"
#include "support/interrupt.h"

#include <math.h>
#include <stdio.h>

// WGSL may regroup and fuse. The demos' floats are at most about 1, so this is some 100 roundings.
static const double wgsl_tolerance = 1e-5;

typedef struct {
    const Show *show;
    Program whole, one_step;
    uint32_t *first;
    Run oracle; // of the whole program, unless it is long
} Staging;

// An element that is near enough counts as equal, so that a report names one that is not.
static Result compare_loosely(const Array *array, const uint32_t *expected, const uint32_t *came,
                              double *most) {
    uint32_t *judged = g_new(uint32_t, array->count);
    for (size_t index = 0; index < array->count; index++) {
        double distance = fabsf(bits_as_float(expected[index]) - bits_as_float(came[index]));
        judged[index] = distance <= wgsl_tolerance ? expected[index] : came[index];
        *most = fmax(*most, distance);
    }
    Result result = bits_compare(array, expected, judged);
    g_free(judged);
    return result;
}

static Result compare(const Program *program, On target, const Run *expected, const Run *came,
                      GString *finding) {
    if (expected->result.status != STATUS_PASS || came->result.status != STATUS_PASS) {
        return result_copy(came->result.status != STATUS_PASS ? &came->result : &expected->result);
    }
    Result result = result_pass();
    double most = 0;
    size_t done = 0;
    for (size_t index = 0; index < program->signature.array_count && result.status == STATUS_PASS;
         index++) {
        const Array *array = &program->signature.arrays[index];
        result = target == ON_WGSL && array->dtype == DTYPE_F32
                     ? compare_loosely(array, expected->state + done, came->state + done, &most)
                     : bits_compare(array, expected->state + done, came->state + done);
        done += array->count;
    }
    if (most > 0) {
        g_string_append_printf(finding, "is within %.0e of the oracle", most);
    } else {
        g_string_append(finding, "equals the oracle");
    }
    return result;
}

static Result check(const Staging *staging, On target, const Run *run, GString *finding) {
    const Show *show = staging->show;
    Result result = run->result.status == STATUS_PASS
                        ? show->demo->judge(show->extent, staging->first, run->state, finding)
                        : result_copy(&run->result);
    if (result.status != STATUS_PASS || target == ON_INTERPRETER) {
        return result;
    }
    g_string_append(finding, show->demo->is_long ? "; a step " : "; it ");
    if (!show->demo->is_long) {
        return compare(&staging->whole, target, &staging->oracle, run, finding);
    }
    Run expected = run_program(&staging->one_step, ON_INTERPRETER, run->state);
    Run came = run_program(&staging->one_step, target, run->state);
    result = compare(&staging->one_step, target, &expected, &came, finding);
    run_free(&expected);
    run_free(&came);
    return result;
}

static void print_row(On target, const Run *run, const Result *result, const char *finding) {
    printf("%-12s", run_target_name(target));
    if (result->status != STATUS_PASS) {
        g_autofree char *message = result_message(result);
        printf("%s: %s\n", status_name(result->status), message);
        return;
    }
    g_autofree char *kernel = run->kernel_seconds > 0
                                  ? g_strdup_printf("%.1f ms", 1000 * run->kernel_seconds)
                                  : g_strdup("");
    printf("%11s%8.0f ms  %s\n", kernel, 1000 * run->seconds, finding);
    if (run->where) {
        printf("%36son %s\n", "", run->where);
    }
}

static Status show_target(const Staging *staging, On target, char **picture) {
    const Show *show = staging->show;
    Run own = {0};
    const Run *run = &staging->oracle;
    if (target != ON_INTERPRETER || show->demo->is_long) {
        own = run_program(&staging->whole, target, staging->first);
        run = &own;
    }
    g_autoptr(GString) finding = g_string_new(NULL);
    Result result = check(staging, target, run, finding);
    Status status = result.status;
    if (!interrupt_signal()) {
        print_row(target, run, &result, finding->str);
        fflush(stdout);
    }
    if (status == STATUS_PASS && show->svg) {
        g_free(*picture);
        *picture = show->demo->draw(show->extent, run->state);
    }
    result_free(&result);
    run_free(&own);
    return status;
}

static void print_heading(const Show *show) {
    printf("%s", show->demo->title);
    if (show->extent.side > 0) {
        printf(", %zu steps on %zu by %zu cells", show->extent.steps, show->extent.side,
               show->extent.side);
    }
    printf(", with %s.\n\n%-12s%11s%11s\n", show->backing->compiler.name, "target", "kernels",
           "in all");
    fflush(stdout);
}

static int show_targets(const Staging *staging, GError **error) {
    const Show *show = staging->show;
    g_autofree char *picture = NULL;
    bool failed = false, faulted = false, pending = false;
    for (On target = 0; target < ON_COUNT && !interrupt_signal(); target++) {
        Status status =
            show->targets[target] ? show_target(staging, target, &picture) : STATUS_PASS;
        failed |= status_is_failure(status);
        faulted |= status == STATUS_GRADER_ERROR;
        pending |= status_is_pending(status);
    }
    if (interrupt_signal()) {
        error_set(error, "interrupted");
        return EXIT_TROUBLE;
    }
    if ((picture && !files_write_report(show->svg, picture, error)) || faulted) {
        return EXIT_TROUBLE;
    }
    return failed ? EXIT_FAILED : pending ? EXIT_PENDING : EXIT_PASSED;
}

int show_demo(const Show *show, GError **error) {
    const Demo *demo = show->demo;
    Staging staging = {.show = show};
    int status = EXIT_TROUBLE;
    if (program_open(&staging.whole, show->backing, demo, show->extent, error) &&
        (!demo->is_long || program_open(&staging.one_step, show->backing, demo,
                                        (Extent){show->extent.side, 1}, error))) {
        print_heading(show);
        staging.first = g_new0(uint32_t, staging.whole.words);
        demo->start(show->extent, staging.first);
        if (!demo->is_long) {
            staging.oracle = run_program(&staging.whole, ON_INTERPRETER, staging.first);
        }
        status = show_targets(&staging, error);
    }
    run_free(&staging.oracle);
    g_free(staging.first);
    program_close(&staging.whole);
    program_close(&staging.one_step);
    return status;
}
