// One run of the compiler on one program: first its verdict is judged, then what it printed.

#include "grade/buffers.h"
#include "grade/checks.h"
#include "grade/reuse.h"
#include "grade/verdict.h"
#include "support/files.h"

#include <inttypes.h>

enum { MOST_BYTES_A_LINE = 24 }; // of a buffer's element on stdout

static bool prints_buffers(const Test *test) {
    return kind_runs(test->kind) && test->outcome <= OUTCOME_MISMATCH &&
           test->answer.outcome <= OUTCOME_MISMATCH;
}

static Result judge_buffers(const Grading *grading, Test *test, const Output *printed) {
    if (!test->answer.output) { // it was too long to keep
        g_autoptr(GError) error = NULL;
        answer_free(&test->answer);
        if (!oracle_expect(&grading->oracle, (const char *const[]){test->path}, 1, &test->answer,
                           &error)) {
            return grading_fault(error);
        }
    }
    for (size_t index = 0; index < test->answer.array_count; index++) {
        test->answer.arrays[index].has_one_zero = test->kind == KIND_WEBGPU;
    }
    return buffers_judge(&test->answer, printed);
}

// A wrong value makes a true assert fail, and the bits say more about that than the verdict does.
static Result explain_verdict(const Grading *grading, Test *test, const Process *process,
                              Result verdict) {
    if (verdict.status != STATUS_WRONG || process->code > OUTCOME_MISMATCH) {
        return verdict;
    }
    Result buffers = judge_buffers(grading, test, &process->out);
    bool is_better = buffers.status == STATUS_WRONG && process->out.length > 0;
    result_free(is_better ? &verdict : &buffers);
    return is_better ? buffers : verdict;
}

static bool ask_judge(const Grading *grading, const Test *test, const Output *printed,
                      char **why_not, GError **error) {
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(test->path, &text, &length, error)) {
        return false;
    }
    const ConfinedOracle *judge = &grading->judge;
    g_autofree char *name = g_strdup_printf("%016" PRIx64, test_seed(test, 0));
    g_autofree char *original_name = g_strconcat(name, ".uir", NULL);
    g_autofree char *original = confined_oracle_add(judge, original_name, text, length, error);
    g_autofree char *output =
        original ? confined_oracle_add(judge, name, printed->bytes, printed->length, error) : NULL;
    if (!output) {
        return false;
    }
    bool asked = oracle_judge_simplify(&judge->oracle, test_seed(test, grading->options->seed),
                                       test->cost, original, output, why_not, error);
    files_remove(original);
    files_remove(output);
    return asked;
}

static Result judge_simplified(const Grading *grading, const Test *test, const Output *printed) {
    if (test->cost == NO_COST) {
        return result_new(STATUS_GRADER_ERROR, "the test has no `# cost: N` comment");
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *why_not = NULL;
    if (!ask_judge(grading, test, printed, &why_not, &error)) {
        return grading_fault(error);
    }
    if (!why_not) {
        return result_pass();
    }
    Result result =
        result_new(STATUS_WRONG, "`simplify` printed a wrong program, or one that costs too much");
    result_expected(&result, "the same function, with a body that costs at most %ld", test->cost);
    result_came(&result, "%s", why_not);
    result_quote(&result, printed);
    return result;
}

// Judges stdout after a right verdict. Returns false if that is for check_kernels to do.
static bool judge_output(const Grading *grading, Test *test, const Output *printed,
                         Result *result) {
    if (prints_buffers(test)) {
        *result = judge_buffers(grading, test, printed);
    }
    if (kind_runs(test->kind) || test->outcome != OUTCOME_MATCH) {
        return true;
    }
    if (test->kind == KIND_SIMPLIFY) {
        *result = judge_simplified(grading, test, printed);
        return true;
    }
    if (reuse_recall_pass(grading, test, printed)) {
        return true;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *path = grading_scratch_file(grading, test);
    if (!files_write(path, printed->bytes, printed->length, &error)) {
        *result = grading_fault(error);
        return true;
    }
    test->was_rendered = true;
    return false;
}

// A compiler that ignores --target would get the buffers right too.
static Result judge_adapter(const Test *test, const Process *process) {
    g_autofree char *adapter = process_find_line(&process->err, "adapter: ");
    if (adapter || test->kind != KIND_WEBGPU || !prints_buffers(test)) {
        return result_pass();
    }
    Result result = result_new(STATUS_WRONG, "the compiler did not say which adapter it ran on");
    result_expected(&result, "a line `adapter: NAME` on stderr");
    return result;
}

static void run_and_judge(Grading *grading, Test *test, const Handover *handover) {
    Limits limits = grading->limits;
    if (prints_buffers(test)) { // an outside test may be larger than ours
        limits.output = MAX(limits.output, answer_element_count(&test->answer) * MOST_BYTES_A_LINE);
    }
    Process process = submission_run(&grading->submission, grading_subcommand(grading, test),
                                     (const char *const[]){handover->path, NULL}, limits);
    Result result = verdict_judge(handover, &process);
    if (result.status == STATUS_PASS) {
        result = judge_adapter(test, &process);
    }
    bool is_final = true;
    if (result.status == STATUS_PASS) {
        is_final = judge_output(grading, test, &process.out, &result);
    } else if (prints_buffers(test)) {
        result = explain_verdict(grading, test, &process, result);
    }
    process_free(&process);
    if (is_final) {
        grading_finish(grading, test, result);
    }
}

void check_one(Grading *grading, Test *test) {
    if (grading_skip(grading, test)) {
        return;
    }
    g_autoptr(GError) error = NULL;
    Handover handover;
    if (grading_hand_over(grading, test, &handover, &error)) {
        run_and_judge(grading, test, &handover);
    } else {
        grading_finish(grading, test, grading_fault(error));
    }
    handover_close(&handover);
}
