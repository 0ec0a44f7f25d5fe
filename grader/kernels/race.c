// A call's inputs are never seen before the clock starts, and its outputs are read when the clock
// and the harness have both stopped. So the only way to be quick is to do the work quickly.

#include "kernels/race.h"

#include "kernels/inputs.h"
#include "kernels/programs.h"
#include "kernels/scheduler.h"
#include "kernels/session.h"

#include <math.h>

#define SAMPLE_SECONDS 0.005
#define MOST_WAITING 0.05     // of a sample's time, or it is disturbed
#define WAKING_SECONDS 0.0002 // what an idle machine may take to start and end a burst
#define ARENA_BUDGET (4 * MEBIBYTE)

enum { LIMIT_FACTOR = 3, STOPPING_MICROSECONDS = 50 };

typedef struct {
    Session session;
    double seconds; // in the present sample
    size_t calls, bursts;
    double last_call_seconds;
} Runner;

typedef struct {
    const Subject *subject;
    Runner student, reference;
    GRand *seeds;
    uint32_t *trial; // room for one call's initial and final contents
    size_t element_count;
    bool student_first; // by turns, so that going first favours neither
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
    // The harness needs a core to stop on. If it waited for ours, that would look like load.
    g_usleep(STOPPING_MICROSECONDS);
    runner->seconds += seconds;
    runner->calls += burst->calls;
    runner->bursts++;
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
        Replay replay = {subject->kernel->forms[burst->form], &trial, 1, &session->spec, strayed};
        programs_offer_replay(subject->toolchain, &replay, &result);
    }
    return result;
}

// The reference makes at least the student's calls, since its outputs are the expected ones.
static Result run_both(Race *race, Burst burst, size_t reference_calls) {
    burst.seed = (uint64_t)g_rand_int(race->seeds) << 32;
    Burst yardstick = {FORM_CONTRACT, burst.edge_values, burst.seed,
                       MAX(burst.calls, reference_calls)};
    bool student_first = race->student_first && burst.calls > 0;
    Result own = student_first ? run(race, &race->student, &burst) : result_pass();
    Result result =
        toolchain_fault(run(race, &race->reference, &yardstick), "run the reference's kernel");
    if (result.status != STATUS_PASS || burst.calls == 0) {
        result_free(&own);
        return result;
    }
    result = verify(race, &burst, 0, student_first ? own : run(race, &race->student, &burst));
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

// The clock also counts any wait of ours for a processor, in which the harness is idle.
static bool was_disturbed(const Runner *runner, SchedulerTimes before) {
    SchedulerTimes after = scheduler_times(runner->session.group);
    double idle = runner->seconds - (after.running - before.running);
    double usual = MOST_WAITING * runner->seconds + WAKING_SECONDS * (double)runner->bursts;
    return after.running > 0 && fmax(idle, after.waiting - before.waiting) > usual;
}

static Result take_samples(Race *race, Turn *turn) {
    Runner *const runners[] = {&race->student, &race->reference};
    SchedulerTimes before[G_N_ELEMENTS(runners)];
    for (size_t side = 0; side < G_N_ELEMENTS(runners); side++) {
        runners[side]->seconds = 0;
        runners[side]->calls = runners[side]->bursts = 0;
        before[side] = scheduler_times(runners[side]->session.group);
    }
    Result result = result_pass();
    while (result.status == STATUS_PASS &&
           fmin(race->student.seconds, race->reference.seconds) < SAMPLE_SECONDS) {
        Burst burst = {.form = FORM_CONTRACT, .calls = calls_wanted(&race->student)};
        result = run_both(race, burst, calls_wanted(&race->reference));
    }
    *turn = (Turn){race->student.seconds / (double)race->student.calls,
                   race->reference.seconds / (double)race->reference.calls,
                   was_disturbed(runners[0], before[0]) || was_disturbed(runners[1], before[1])};
    race->student_first = !race->student_first;
    return result;
}

static Result warm_up(Race *race, bool with_checks) {
    static const Burst untimed[] = {
        {.form = FORM_CHECKED, .calls = 1},
        {.form = FORM_CHECKED, .calls = 1, .edge_values = true},
        {.form = FORM_CONTRACT, .calls = 1, .edge_values = true},
        {.form = FORM_CONTRACT, .calls = 1},
    };
    size_t count = G_N_ELEMENTS(untimed);
    Result result = result_pass();
    for (size_t index = with_checks ? 0 : count - 1; index < count && result.status == STATUS_PASS;
         index++) {
        result = run_both(race, untimed[index], 1);
    }
    return result.status == STATUS_PASS ? take_samples(race, &(Turn){0}) : result;
}

static Result take_turns(Race *race, RacePlan plan, GArray *turns) {
    Result result = warm_up(race, plan.checks_first);
    gint64 enough = g_get_monotonic_time() + (gint64)(plan.enough_seconds * G_USEC_PER_SEC);
    for (int count = 0; result.status == STATUS_PASS && count < plan.most_turns &&
                        (count < plan.least_turns || g_get_monotonic_time() < enough);
         count++) {
        Turn turn;
        result = take_samples(race, &turn);
        g_array_append_val(turns, turn);
    }
    return result;
}

Result race_run(const Subject *subject, const Kernel *reference, RacePlan plan, GArray *turns) {
    size_t element_count = answer_element_count(subject->signature);
    g_autofree uint32_t *trial = g_new(uint32_t, 2 * element_count + 1);
    g_autoptr(GRand) seeds = g_rand_new(); // not the job's seed, which a student may know
    Race race = {subject, .seeds = seeds, .trial = trial, .element_count = element_count};

    SessionSpec spec = {subject->toolchain,       subject->kernel, subject->signature,
                        subject->options->limits, ARENA_BUDGET,    subject->options->parallelism,
                        .for_timing = true};
    spec.limits.seconds *= LIMIT_FACTOR;
    // The reference's limit also has to last through all of the student's turns.
    SessionSpec reference_spec = spec;
    reference_spec.toolchain = subject->reference_toolchain;
    reference_spec.kernel = reference;
    reference_spec.limits.seconds *= 100;

    Result result = toolchain_fault(session_open(&race.reference.session, &reference_spec),
                                    "load the reference's kernel");
    if (result.status == STATUS_PASS) {
        result = session_open(&race.student.session, &spec);
        if (result.status == STATUS_PASS) {
            result = take_turns(&race, plan, turns);
        }
        session_close(&race.student.session);
    }
    session_close(&race.reference.session);
    return result;
}
