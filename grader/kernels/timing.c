// Times a kernel in turn with the reference's, and checks every call that it times.
//
// A call's inputs are never seen before the clock starts, and its outputs are read when the clock
// and the harness have both stopped. So the only way to be quick is to do the work quickly.

#include "kernels/inputs.h"
#include "kernels/judge.h"
#include "kernels/programs.h"
#include "kernels/session.h"

#include <math.h>

#define SAMPLE_SECONDS 0.005
#define ENOUGH_SECONDS 1.0 // after which a slow kernel makes do with the least number of samples
#define ARENA_BUDGET (4 * MEBIBYTE)

enum { LEAST_SAMPLES = 5, MOST_SAMPLES = 15, LIMIT_FACTOR = 3 };

typedef struct {
    Session session;
    double seconds; // in the present sample
    size_t calls;
    double last_call_seconds;
    double samples[MOST_SAMPLES]; // seconds a call
} Runner;

typedef struct {
    const Subject *subject;
    Runner student, reference;
    GRand *seeds;
    uint32_t *trial; // room for one call's initial and final contents
    size_t element_count;
} Race;

// Calls that run without a stop between them, each on a set of its own.
typedef struct {
    Form form;
    bool edge_values;
    uint64_t seed;
    size_t calls;
} Burst;

static void draw_inputs(const Race *race, const Burst *burst, size_t call) {
    inputs_fill(race->subject->signature, burst->seed + call, burst->edge_values, race->trial);
}

static Result run(const Race *race, Runner *runner, const Burst *burst) {
    for (size_t call = 0; call < burst->calls; call++) {
        draw_inputs(race, burst, call);
        arena_write(&runner->session.arena, call, PLACE_AT_END, race->trial);
    }
    double seconds;
    Result result =
        session_call(&runner->session, burst->form, PLACE_AT_END, burst->calls, &seconds);
    runner->seconds += seconds;
    runner->calls += burst->calls;
    runner->last_call_seconds = seconds / (double)burst->calls;
    return result;
}

// Checks one call of a burst, which has ended in `result`.
static Result verify(const Race *race, const Burst *burst, size_t call, Result result) {
    const Session *session = &race->student.session;
    uint32_t *expected = race->trial + race->element_count;
    arena_read(&race->reference.session.arena, call, PLACE_AT_END, expected);
    bool strayed = session->strayed;
    if (result.status == STATUS_PASS) {
        result = arena_check_canaries(&session->arena, call, PLACE_AT_END);
        strayed = result.status != STATUS_PASS;
    }
    if (result.status == STATUS_PASS) {
        result = arena_compare(&session->arena, call, PLACE_AT_END, expected);
    }
    if (status_is_failure(result.status)) {
        const Subject *subject = race->subject;
        draw_inputs(race, burst, call);
        const uint32_t *trial = race->trial;
        Replay replay = {subject->kernel->forms[burst->form], subject->signature, &trial, 1,
                         strayed};
        programs_offer_replay(subject->toolchain, &replay, &result);
    }
    return result;
}

// The reference makes at least the student's calls, since its outputs are the expected ones.
static Result take_turn(Race *race, Burst burst, size_t reference_calls) {
    burst.seed = (uint64_t)g_rand_int(race->seeds) << 32;
    Burst yardstick = {FORM_CONTRACT, burst.edge_values, burst.seed,
                       MAX(burst.calls, reference_calls)};
    Result result =
        toolchain_fault(run(race, &race->reference, &yardstick), "run the reference's kernel");
    if (result.status != STATUS_PASS || burst.calls == 0) {
        return result;
    }
    result = verify(race, &burst, 0, run(race, &race->student, &burst));
    for (size_t call = 1; call < burst.calls && result.status == STATUS_PASS; call++) {
        result = verify(race, &burst, call, result);
    }
    return result;
}

// How many calls should complete the runner's sample, as far as its arena has sets for them.
static size_t calls_wanted(const Runner *runner) {
    double calls = ceil((SAMPLE_SECONDS - runner->seconds) / fmax(runner->last_call_seconds, 1e-9));
    return (size_t)fmax(0, fmin(calls, (double)runner->session.arena.layout.set_count));
}

static Result take_sample(Race *race, int index) {
    Runner *const runners[] = {&race->student, &race->reference};
    for (size_t side = 0; side < G_N_ELEMENTS(runners); side++) {
        runners[side]->seconds = 0;
        runners[side]->calls = 0;
    }
    Result result = result_pass();
    while (result.status == STATUS_PASS &&
           fmin(race->student.seconds, race->reference.seconds) < SAMPLE_SECONDS) {
        Burst burst = {.form = FORM_CONTRACT, .calls = calls_wanted(&race->student)};
        result = take_turn(race, burst, calls_wanted(&race->reference));
    }
    for (size_t side = 0; side < G_N_ELEMENTS(runners); side++) {
        runners[side]->samples[index] = runners[side]->seconds / (double)runners[side]->calls;
    }
    return result;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// Sorts the values. Sets `spread`, unless NULL, to their interquartile range over their median.
static double median(double *values, int count, double *spread) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    double middle = (values[(count - 1) / 2] + values[count / 2]) / 2;
    if (spread) {
        *spread = (values[count - 1 - count / 4] - values[count / 4]) / middle;
    }
    return middle;
}

static KernelTiming summarise(Race *race, int count) {
    double ratios[MOST_SAMPLES];
    for (int index = 0; index < count; index++) {
        ratios[index] = race->student.samples[index] / race->reference.samples[index];
    }
    KernelTiming timing = {.ratio = median(ratios, count, NULL), .samples = count};
    timing.seconds = median(race->student.samples, count, &timing.spread);
    timing.reference_seconds = median(race->reference.samples, count, &timing.reference_spread);
    return timing;
}

static Result run_race(Race *race, KernelTiming *timing) {
    static const Burst untimed[] = {
        {.form = FORM_CHECKED, .calls = 1},
        {.form = FORM_CHECKED, .calls = 1, .edge_values = true},
        {.form = FORM_CONTRACT, .calls = 1, .edge_values = true},
        {.form = FORM_CONTRACT, .calls = 1},
    };
    Result result = result_pass();
    for (size_t index = 0; index < G_N_ELEMENTS(untimed) && result.status == STATUS_PASS; index++) {
        result = take_turn(race, untimed[index], 1);
    }
    if (result.status == STATUS_PASS) {
        result = take_sample(race, 0); // the warm-up, which the first sample overwrites
    }
    gint64 enough = g_get_monotonic_time() + (gint64)(ENOUGH_SECONDS * G_USEC_PER_SEC);
    int count = 0;
    while (result.status == STATUS_PASS && count < MOST_SAMPLES &&
           (count < LEAST_SAMPLES || g_get_monotonic_time() < enough)) {
        result = take_sample(race, count++);
    }
    if (result.status == STATUS_PASS) {
        *timing = summarise(race, count);
    }
    return result;
}

Result judge_by_timing(const Subject *subject, const Kernel *reference, KernelTiming *timing) {
    size_t element_count = answer_element_count(subject->signature);
    g_autofree uint32_t *trial = g_new(uint32_t, 2 * element_count + 1);
    g_autoptr(GRand) seeds = g_rand_new(); // not the job's seed, which a student may know
    Race race = {subject, .seeds = seeds, .trial = trial, .element_count = element_count};

    SessionSpec spec = {subject->toolchain,
                        subject->kernel,
                        subject->signature,
                        subject->options->limits,
                        ARENA_BUDGET,
                        subject->options->parallelism,
                        true};
    spec.limits.seconds *= LIMIT_FACTOR;
    // The reference's limit also has to last through all of the student's turns.
    SessionSpec reference_spec = spec;
    reference_spec.kernel = reference;
    reference_spec.limits.seconds *= 100;

    Result result = toolchain_fault(session_open(&race.reference.session, &reference_spec),
                                    "load the reference's kernel");
    if (result.status == STATUS_PASS) {
        result = session_open(&race.student.session, &spec);
        if (result.status == STATUS_PASS) {
            result = run_race(&race, timing);
        }
        session_close(&race.student.session);
    }
    session_close(&race.reference.session);
    return result;
}
