// Judges a kernel by a short series of calls on inputs from the oracle.

#include "kernels/judge.h"
#include "kernels/programs.h"
#include "kernels/session.h"

enum {
    THREADS = 3,        // the same on every machine, and seldom a divisor of a loop's length
    ORACLE_FACTOR = 10, // a large program gets this many times what the oracle needed
};

typedef enum { ROUND_MODERATE, ROUND_EDGE, ROUND_COUNT } Round;

typedef struct {
    Form form;
    Round round;
    Placement placement;
    const char *occasion; // added to the summary of wrong values
    const char *hint;
} Call;

#define UNSET_LOCAL "It is right when optimised. Does it read a local variable before setting it?"
#define STALE_SCRATCH                                                                              \
    "An earlier call on the same inputs was right. Is all scratch memory zeroed on every call?"

// The checked form goes first, since undefined behaviour explains whatever else goes wrong.
static const Call calls[] = {
    {FORM_CHECKED, ROUND_MODERATE, PLACE_AT_END, " in a build with checks", UNSET_LOCAL},
    {FORM_CONTRACT, ROUND_MODERATE, PLACE_AT_END, "", NULL},
    {FORM_CONTRACT, ROUND_MODERATE, PLACE_AT_START, " when called again", STALE_SCRATCH},
    {FORM_CHECKED, ROUND_EDGE, PLACE_AT_START, " in a build with checks", UNSET_LOCAL},
    {FORM_CONTRACT, ROUND_EDGE, PLACE_AT_END, " on edge inputs",
     "It was right on moderate inputs. These include zeros, infinities, NaN and extreme integers."},
    {FORM_CONTRACT, ROUND_MODERATE, PLACE_AT_END, " when called again", STALE_SCRATCH},
};

typedef struct {
    const Subject *subject;
    uint32_t *trials[ROUND_COUNT];
    Session session;
} Check;

static void add_occasion(Result *result, const Call *call) {
    g_autofree char *summary = result->summary;
    result->summary = g_strconcat(summary, call->occasion, NULL);
    if (call->hint) {
        result_detail(result, "%s%s%s", result->detail ? result->detail : "",
                      result->detail ? "\n" : "", call->hint);
    }
}

static void offer_replay(const Check *check, const Call *failed, bool strayed, Result *result) {
    const uint32_t *trials[G_N_ELEMENTS(calls)];
    const Subject *subject = check->subject;
    Replay replay = {subject->kernel->forms[failed->form], trials, 0, &check->session.spec,
                     strayed};
    for (const Call *call = calls; call <= failed; call++) {
        if (call->form == failed->form) {
            trials[replay.call_count++] = check->trials[call->round];
        }
    }
    programs_offer_replay(subject->toolchain, &replay, result);
}

// Sets `only_values` if the kernel returned and stayed inside its arrays.
static Result make_call(Check *check, const Call *call, bool *only_values) {
    Arena *arena = &check->session.arena;
    const uint32_t *initial = check->trials[call->round];
    arena_write(arena, 0, call->placement, initial);
    Result result = session_call(&check->session, call->form, call->placement, 1, NULL);
    bool strayed = check->session.strayed;
    if (result.status == STATUS_PASS) {
        result = arena_check_canaries(arena, 0, call->placement);
        strayed = result.status != STATUS_PASS;
    }
    *only_values = result.status == STATUS_PASS;
    if (*only_values) {
        const uint32_t *final = initial + answer_element_count(check->subject->signature);
        result = arena_compare(arena, 0, call->placement, final);
    }
    if (status_is_failure(result.status)) {
        if (*only_values) {
            add_occasion(&result, call);
        }
        offer_replay(check, call, strayed, &result);
    }
    return result;
}

// Wrong values from the checked form are the verdict only if the contract's form has no fault.
static Result make_calls(Check *check) {
    Result held = result_pass();
    for (const Call *call = calls; call < calls + G_N_ELEMENTS(calls); call++) {
        bool only_values;
        Result result = make_call(check, call, &only_values);
        if (result.status == STATUS_PASS) {
            continue;
        }
        result_free(&held);
        held = result;
        if (!only_values || call->form == FORM_CONTRACT) {
            break;
        }
    }
    return held;
}

static Result ask_for_trials(Check *check) {
    const Subject *subject = check->subject;
    Oracle oracle = kernels_oracle(subject->options);
    for (Round round = 0; round < ROUND_COUNT; round++) {
        GError *error = NULL;
        check->trials[round] = oracle_trial(&oracle, subject->job->program, subject->signature,
                                            subject->job->seed, round == ROUND_EDGE, &error);
        if (error) {
            return result_from_error(error);
        }
    }
    return result_pass();
}

Result judge_by_oracle(const Subject *subject) {
    Check check = {.subject = subject};
    gint64 start = g_get_monotonic_time();
    Result result = ask_for_trials(&check);
    if (result.status == STATUS_PASS) {
        SessionSpec spec = {subject->toolchain, subject->kernel, subject->signature,
                            subject->options->limits, .threads = THREADS};
        gint64 extra_seconds = ORACLE_FACTOR * (g_get_monotonic_time() - start) / G_USEC_PER_SEC;
        spec.limits.seconds += (double)extra_seconds;
        result = session_open(&check.session, &spec);
        if (result.status == STATUS_PASS) {
            result = make_calls(&check);
        }
        session_close(&check.session);
        if (result.status == STATUS_PASS && subject->kernel->counted) {
            result = judge_by_counts(subject, check.trials[ROUND_MODERATE], spec.limits);
        }
        result = result.status == STATUS_PASS ? judge_code_size(subject) : result;
    }
    for (Round round = 0; round < ROUND_COUNT; round++) {
        g_free(check.trials[round]);
    }
    return result;
}
