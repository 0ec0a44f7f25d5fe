// A pass is an entry of the cache, under a hash of everything that went into it.

#include "grade/reuse.h"

#include "kernels/stand_in.h"
#include "support/files.h"

#include <inttypes.h>

struct Reuse {
    Toolchain toolchain;
    char *recipe; // what all tests of this grade have in common
};

void reuse_open(Grading *grading) {
    const GradeOptions *options = grading->options;
    if (!options->reuses_work) {
        return;
    }
    Reuse *reuse = grading->reuse = g_new0(Reuse, 1);
    Result opened = toolchain_open(&reuse->toolchain);
    if (opened.status != STATUS_PASS) { // the tests that need clang will say so
        result_free(&opened);
        reuse_close(grading);
        return;
    }
    g_autofree char *uirlab = files_beside_program("uirlab"); // ours may be replaced as we watch
    g_autofree char *path = stand_in_install(&reuse->toolchain, uirlab);
    if (path) {
        Submission *submission = &grading->submission;
        submission->environment = g_environ_setenv(submission->environment, "PATH", path, TRUE);
    }

    g_autofree char *grader = files_stamp("/proc/self/exe"); // the one that judges is this one
    g_autofree char *reference = files_stamp(grading->oracle.reference);
    reuse->recipe = g_strdup_printf("%s %d %s %s %d %" PRIu64 " %a %zu", reuse->toolchain.identity,
                                    reuse->toolchain.has_openmp, grader, reference, options->week,
                                    options->seed, options->limits.seconds, options->limits.memory);
}

void reuse_close(Grading *grading) {
    if (grading->reuse) {
        toolchain_close(&grading->reuse->toolchain);
        g_free(grading->reuse->recipe);
        g_clear_pointer(&grading->reuse, g_free);
    }
}

// The week's own tests always run, so that a data race in new code has many chances to show.
bool reuse_recall_pass(const Grading *grading, Test *test, const Output *rendering) {
    int week = grading->options->week;
    if (!grading->reuse || grading->grade->partial || test->week == week) {
        return false;
    }
    g_autofree char *stamp = files_stamp(test->path);
    g_autofree char *recipe =
        g_strdup_printf("%s %s %s %d", grading->reuse->recipe, test->name, stamp,
                        course_keeps_counts(grading->course, test->week, week));
    g_autofree char *key = cache_key(recipe, rendering->bytes, rendering->length);
    g_autoptr(GBytes) figures = cache_get(&grading->reuse->toolchain.cache, key);
    if (figures) {
        memcpy(&test->figures, g_bytes_get_data(figures, NULL), sizeof test->figures);
    } else {
        test->pass_key = g_steal_pointer(&key);
    }
    return figures != NULL;
}

void reuse_note_pass(Grading *grading, const Test *test) {
    if (test->pass_key) {
        cache_put(&grading->reuse->toolchain.cache, test->pass_key, &test->figures,
                  sizeof test->figures);
    }
}
