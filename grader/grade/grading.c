// Records results as they arrive from many threads.

#include "grade/grading.h"

#include "grade/reuse.h"
#include "kernels/cache.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"

#include <inttypes.h>

#define KEPT_FOLDER "failed"
#define KEPT_BYTES (16 * MEBIBYTE)

// A compiler that hangs on everything would otherwise keep its author waiting for an hour.
enum { MOST_TIMEOUTS_IN_A_ROW = 10 };

const char *grading_subcommand(const Grading *grading, const Test *test) {
    return grading->options->batch ? NULL : kind_command(test->kind);
}

bool grading_is_last(const Grading *grading, const Test *test) {
    return grading->options->secret_tests_last && test_is_secret(test);
}

bool grading_hand_over(const Grading *grading, const Test *test, Handover *handover,
                       GError **error) {
    if (!handover_open(handover, test, grading->shared_folder, error)) {
        return false;
    }
    sandbox_share(grading->submission.sandbox, handover->root ? handover->root : handover->path);
    return true;
}

void grading_prune_kept_programs(void) {
    g_autofree char *cache = files_cache_folder(KEPT_FOLDER);
    cache_prune(cache, KEPT_BYTES);
}

static bool copy_to_keep(const Grading *grading, Test *test, GError **error) {
    g_autofree char *cache = files_cache_folder(KEPT_FOLDER);
    const char *root = grading->options->keep_folder ? grading->options->keep_folder : cache;
    g_autofree char *joined = g_build_filename(root, test->name, NULL);
    g_autofree char *path = files_absolute(joined);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = NULL;
    gsize length;
    g_mkdir_with_parents(folder, 0700);
    if (!g_file_get_contents(test->path, &text, &length, error) ||
        !g_file_set_contents_full(path, text, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
                                  error)) {
        return false;
    }
    g_free(test->path);
    test->path = g_steal_pointer(&path);
    return true;
}

void grading_keep_program(Grading *grading, Test *test) {
    g_autoptr(GError) error = NULL;
    if (test->generated && !copy_to_keep(grading, test, &error) &&
        !atomic_exchange(&grading->could_not_keep, true)) {
        grading_notice(grading, "The commands for random tests will not work: %s", error->message);
    }
}

static void give_command(Grading *grading, Test *test) {
    if (test->result.status == STATUS_BUILD_ERROR && !test->was_rendered) {
        test->command = submission_build_command(&grading->submission);
    } else if (!test->command) {
        grading_keep_program(grading, test);
        test->command = submission_command(&grading->submission, grading_subcommand(grading, test),
                                           (const char *const[]){test->path, NULL});
    }
}

static void tell_progress(const Grading *grading) {
    if (grading->options->on_progress) {
        grading->options->on_progress(&grading->progress, grading->options->context);
    }
}

void grading_finish(Grading *grading, Test *test, Result result) {
    // An interruption cuts the oracle short too, which is nobody's fault.
    if (result.status == STATUS_GRADER_ERROR && interrupt_signal()) {
        result_free(&result);
        result = result_new(STATUS_SKIPPED, "the run was interrupted");
    }
    test->result = result;
    test->finished = true;
    answer_free(&test->answer);
    if (status_is_failure(result.status)) {
        give_command(grading, test);
    } else if (result.status == STATUS_PASS) {
        reuse_note_pass(grading, test);
    }

    g_mutex_lock(&grading->lock);
    grading->progress.finished++;
    grading->progress.failed += status_is_failure(result.status);
    int *timeouts = &grading->timeouts_in_a_row[test->kind];
    if (!status_is_pending(result.status)) {
        *timeouts = result.status == STATUS_TIMEOUT ? *timeouts + 1 : 0;
    }
    const GradeOptions *options = grading->options;
    if (options->on_result && !options->on_result(test, options->context)) {
        grading->stopped = true;
    }
    tell_progress(grading);
    g_mutex_unlock(&grading->lock);
}

static const char *reason_to_skip(const Grading *grading, Kind kind) {
    if (interrupt_signal()) {
        return "the run was interrupted";
    }
    if (grading->stopped) {
        return "the run was stopped early";
    }
    if (grading->timeouts_in_a_row[kind] >= MOST_TIMEOUTS_IN_A_ROW &&
        !grading->options->exhaustive) {
        return "ten tests in a row timed out; --exhaustive runs the rest all the same";
    }
    return NULL;
}

bool grading_skip(Grading *grading, Test *test) {
    g_mutex_lock(&grading->lock);
    const char *reason = reason_to_skip(grading, test->kind);
    g_mutex_unlock(&grading->lock);
    if (reason) {
        grading_finish(grading, test, result_new(STATUS_SKIPPED, "%s", reason));
    }
    return reason != NULL;
}

void grading_enter_stage(Grading *grading, Stage stage) {
    g_mutex_lock(&grading->lock);
    grading->progress.stage = stage;
    grading->progress.grade = grading->grade;
    grading->progress.tests = grading->grade->tests->len;
    tell_progress(grading);
    g_mutex_unlock(&grading->lock);
}

void grading_notice(Grading *grading, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *notice = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_mutex_lock(&grading->lock);
    g_ptr_array_add(grading->grade->notices, text_safe(notice, strlen(notice)));
    g_mutex_unlock(&grading->lock);
}

char *grading_scratch_file(const Grading *grading, const Test *test) {
    return g_strdup_printf("%s/%016" PRIx64, grading->private_folder, test_seed(test, 0));
}

char *grading_read_scratch_file(Grading *grading, Test *test, size_t *length) {
    g_autofree char *path = grading_scratch_file(grading, test);
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    if (!g_file_get_contents(path, &text, length, &error)) {
        grading_finish(grading, test, grading_fault(error));
    }
    return text;
}

KernelOptions grading_kernel_options(const Grading *grading) {
    return (KernelOptions){.reference = grading->oracle.reference,
                           .week = grading->oracle.week,
                           .oracle = &grading->oracle,
                           .parallelism = grading->options->jobs,
                           .limits = grading->options->limits,
                           .confinement = grading->options->confinement};
}

Result grading_fault(const GError *error) {
    Result result = result_new(STATUS_GRADER_ERROR, "the grader failed, not your compiler");
    result_detail(&result, "%s", error->message);
    return result;
}
