// Judges how well a kernel is fused, by what it stores and by the scratch memory that it needs.

#include "kernels/judge.h"
#include "kernels/session.h"

#include <inttypes.h>

// For a kernel's own frame and OpenMP's, which vary with clang's version.
enum { SCRATCH_ALLOWANCE = 2048 };

#define STORED_ADVICE                                                                              \
    "Compute each element in the loop that uses it, and keep a running sum in a local variable."
#define SCRATCH_ADVICE                                                                             \
    "Hold a value in memory only if it is costly and used again, and reuse an array once its "     \
    "value is dead."

static bool escapes_counting(Span text) {
    g_autoptr(GRegex) pattern =
        g_regex_new("no_sanitize|no_address_safety|disable_sanitizer", G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(pattern, text.start, (gssize)text.length, 0, 0, NULL, NULL);
}

static bool is_over(uint64_t count, CountLimit limit, uint64_t allowance) {
    return limit.applies && count > limit.bytes + allowance;
}

static char *describe_limit(CountLimit limit, uint64_t allowance) {
    return limit.applies ? g_strdup_printf("at most %" PRIu64, limit.bytes + allowance)
                         : g_strdup("any number of");
}

static Result judge_counts(const KernelJob *job, HarnessCounts counts, uint64_t static_bytes) {
    uint64_t scratch = static_bytes + counts.stack + counts.heap;
    bool stores_over = is_over(counts.stored, job->stored, 0);
    if (!stores_over && !is_over(scratch, job->scratch, SCRATCH_ALLOWANCE)) {
        return result_pass();
    }
    Result result = result_new(STATUS_WRONG, "the values are right, but the kernel %s",
                               stores_over ? "stores too much" : "uses too much scratch memory");
    g_autofree char *most_stored = describe_limit(job->stored, 0);
    g_autofree char *most_scratch = describe_limit(job->scratch, SCRATCH_ALLOWANCE);
    result_expected(&result, "%s bytes stored, and %s bytes of scratch", most_stored, most_scratch);
    result_came(&result,
                "%" PRIu64 " bytes stored, and %" PRIu64 " bytes of scratch (%" PRIu64
                " static, %" PRIu64 " stack, %" PRIu64 " heap)",
                counts.stored, scratch, static_bytes, counts.stack, counts.heap);
    result_detail(&result, "%s", stores_over ? STORED_ADVICE : SCRATCH_ADVICE);
    return result;
}

static Result count_one_call(const Subject *subject, Session *session, const uint32_t *trial) {
    arena_write(&session->arena, 0, PLACE_AT_END, trial);
    Result result = session_call(session, FORM_COUNTED, PLACE_AT_END, 1, NULL);
    if (result.status == STATUS_PASS) {
        const uint32_t *expected = trial + answer_element_count(subject->signature);
        result = arena_compare(&session->arena, 0, PLACE_AT_END, expected);
    }
    if (status_is_failure(result.status)) {
        g_autofree char *summary = result.summary;
        result.summary =
            g_strconcat(summary, " on one thread, while its stores were counted", NULL);
    }
    uint64_t static_bytes = subject->kernel->forms[FORM_CONTRACT]->static_bytes;
    return result.status == STATUS_PASS ? judge_counts(subject->job, session->counts, static_bytes)
                                        : result;
}

// The process is new, so memory that a kernel allocates once and keeps is counted too.
Result judge_by_counts(const Subject *subject, const uint32_t *trial, Limits limits) {
    if (escapes_counting(subject->kernel->text)) {
        return result_new(STATUS_WRONG,
                          "the kernel turns sanitizers off, so its stores cannot be counted");
    }
    SessionSpec spec = {subject->toolchain, subject->kernel, subject->signature, limits,
                        .threads = 1};
    Session session;
    Result result = session_open(&session, &spec);
    if (result.status == STATUS_PASS) {
        result = count_one_call(subject, &session, trial);
    }
    session_close(&session);
    return result;
}

Result judge_code_size(const Subject *subject) {
    size_t bytes = subject->kernel->forms[FORM_CONTRACT]->code_bytes;
    if (!is_over(bytes, subject->job->code, 0)) {
        return result_pass();
    }
    Result result =
        result_new(STATUS_WRONG, "the values are right, but the kernel has too much code");
    result_expected(&result, "at most %" PRIu64 " bytes of machine code", subject->job->code.bytes);
    result_came(&result, "%zu bytes of machine code", bytes);
    result_detail(&result, "Write each distinct loop nest once, as a function of its arrays.");
    return result;
}
