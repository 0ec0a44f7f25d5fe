// The steps of a grade, in order: prepare, test, time, score.

#include "grade/grade.h"

#include "grade/checks.h"
#include "grade/hangs.h"
#include "grade/postponed.h"
#include "grade/reuse.h"
#include "grade/score.h"
#include "grade/suite.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/parallel.h"

#include <unistd.h>

typedef struct {
    Grading *grading;
    Result build;
} Preparation;

// Some tests, to be given to the compiler `stride` at a time.
typedef struct {
    Grading *grading;
    GPtrArray *tests;
    size_t stride;
} Round;

static void prepare_one_side(size_t side, void *context) {
    Preparation *preparation = context;
    Grading *grading = preparation->grading;
    if (side == 0) {
        suite_consult_oracle(grading);
        grading_prune_kept_programs();
    } else {
        preparation->build =
            submission_build(&grading->submission, grading->grade->week->build_limits);
    }
}

// Builds the submission while the oracle works, and finishes the tests that cannot be run.
static void prepare(Grading *grading) {
    Preparation preparation = {.grading = grading};
    parallel_for(2, grading->options->jobs, prepare_one_side, &preparation);
    grading_enter_stage(grading, STAGE_TESTING);
    const GPtrArray *tests = grading->grade->tests;
    for (guint index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        if (test->result.status == STATUS_GRADER_ERROR) {
            grading_finish(grading, test, test->result);
        } else if (preparation.build.status != STATUS_PASS) {
            grading_finish(grading, test, result_copy(&preparation.build));
        }
    }
    result_free(&preparation.build);
}

static void check_turn(size_t turn, void *context) {
    const Round *round = context;
    size_t start = turn * round->stride;
    Test **tests = (Test **)round->tests->pdata + start;
    if (round->grading->options->resumes_postponed) {
        postponed_restore(round->grading, *tests);
    } else if (round->grading->options->batch) {
        check_batch(round->grading, tests, MIN(round->stride, round->tests->len - start));
    } else {
        check_one(round->grading, *tests);
    }
}

// In order of name, a compiler could tell the outcome by counting.
static GPtrArray *shuffled(GPtrArray *tests, uint64_t seed) {
    GPtrArray *order = g_ptr_array_copy(tests, NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)test_seed(tests->pdata[0], ~seed));
    for (guint count = order->len; count > 1; count--) {
        void **other = &order->pdata[g_rand_int_range(random, 0, (gint32)count)];
        void *last = order->pdata[count - 1];
        order->pdata[count - 1] = *other;
        *other = last;
    }
    return order;
}

// Gives the compiler those of the tests that belong in the first round, or in the last.
static void run_round(Grading *grading, const GPtrArray *order, bool is_last) {
    const GradeOptions *options = grading->options;
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (guint index = 0; index < order->len; index++) {
        if (grading_is_last(grading, order->pdata[index]) == is_last) {
            g_ptr_array_add(tests, order->pdata[index]);
        }
    }
    // The size of a batch does not depend on -j, so neither does a result.
    Round round = {grading, tests, options->batch ? MOST_FILES_A_BATCH : 1};
    parallel_for((tests->len + round.stride - 1) / round.stride, options->jobs, check_turn, &round);
}

static void run_tests(Grading *grading) {
    check_adapter(grading, grading->grade->tests);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (guint index = 0; index < grading->grade->tests->len; index++) {
        Test *test = grading->grade->tests->pdata[index];
        if (!test->finished) {
            g_ptr_array_add(tests, test);
        }
    }
    if (tests->len == 0) {
        return;
    }
    const GradeOptions *options = grading->options;
    g_autoptr(GPtrArray) order = shuffled(tests, options->seed);
    if (options->gives_up_on_hangs) {
        g_autoptr(GPtrArray) opening = hangs_take_opening(grading, order);
        run_round(grading, opening, false);
        hangs_give_up(grading, opening, order);
    }
    run_round(grading, order, false);
    run_round(grading, order, true);
    check_kernels(grading, tests, KIND_RENDER);
    check_gpu(grading, tests);
    if (options->postponed_folder && !options->resumes_postponed) {
        postponed_save(grading, tests);
    }
    check_kernels(grading, tests, KIND_TIMED);
}

static void add_notices(Grading *grading) {
    if (grading->options->batch && !grading->options->outside_tests) {
        grading_notice(grading, "The batch protocol shows only outcomes, so this is not the whole "
                                "week: buffers, `simplify` and `render` were not tested.");
    }
    g_autofree char *kernels = grading->built_kernels ? kernels_notice() : NULL;
    if (kernels) {
        grading_notice(grading, "%s", kernels);
    }
}

static bool open_judge(Grading *grading, GError **error) {
    for (guint index = 0; index < grading->grade->tests->len; index++) {
        if (((const Test *)grading->grade->tests->pdata[index])->kind == KIND_SIMPLIFY) {
            return confined_oracle_open(&grading->judge, &grading->oracle,
                                        grading->options->confinement, error);
        }
    }
    return true;
}

static bool carry_out(Grading *grading, GError **error) {
    if (access(grading->course->reference, X_OK) != 0) {
        return error_set(error, "the reference compiler %s is missing; `make` builds it",
                         grading->course->reference);
    }
    if (!(grading->shared_folder = files_temporary_folder(error)) ||
        !(grading->private_folder = files_temporary_folder(error)) ||
        !submission_open(&grading->submission, grading->options, grading->shared_folder, error)) {
        return false;
    }
    grading_enter_stage(grading, STAGE_PREPARING);
    if (!suite_find(grading, error) || !open_judge(grading, error)) {
        return false;
    }
    prepare(grading);
    if (grading->grade->tests->len == 0) {
        return error_set(error, "none of the chosen tests holds in week %d", grading->oracle.week);
    }
    reuse_open(grading);
    run_tests(grading);
    reuse_close(grading);
    add_notices(grading);
    score_grade(grading->grade, grading->options->unscored_weeks);
    return true;
}

static void remove_folder(char *folder) {
    if (folder) {
        files_remove(folder);
    }
    g_free(folder);
}

Grade *grade_new(const Week *week, uint64_t seed) {
    Grade *grade = g_new(Grade, 1);
    *grade = (Grade){
        .week = week,
        .seed = seed,
        .tests = g_ptr_array_new_with_free_func(test_free),
        .sections = g_array_new(FALSE, FALSE, sizeof(Tally)),
        .notices = g_ptr_array_new_with_free_func(g_free),
    };
    return grade;
}

Grade *grade_run(const Course *course, const GradeOptions *options, GError **error) {
    const Week *week = course_week(course, options->week, error);
    if (!week) {
        return NULL;
    }
    gint64 start = g_get_monotonic_time();
    g_autoptr(Grade) grade = grade_new(week, options->seed);
    grade->partial =
        options->filter || options->choose || options->outside_tests || options->benchmark;
    grade->confinement = confinement_name(options->confinement);
    for (int index = 0; options->unscored_weeks && options->unscored_weeks[index]; index++) {
        grade->borrowed[index] = options->unscored_weeks[index];
    }
    Grading grading = {
        .course = course,
        .options = options,
        .grade = grade,
        .oracle = options->oracle ? *options->oracle
                                  : (Oracle){.reference = course->reference, .week = week->number},
        .limits = limits_or(options->limits, week->limits),
    };
    g_mutex_init(&grading.lock);
    bool graded = carry_out(&grading, error);
    g_mutex_clear(&grading.lock);
    submission_close(&grading.submission);
    confined_oracle_close(&grading.judge);
    remove_folder(grading.shared_folder);
    remove_folder(grading.private_folder);
    grade->interrupted = interrupt_signal() != 0;
    grade->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return graded ? g_steal_pointer(&grade) : NULL;
}

void grade_free(Grade *grade) {
    g_ptr_array_unref(grade->tests);
    g_array_unref(grade->sections);
    g_ptr_array_unref(grade->notices);
    g_free(grade);
}
