// Decides how much to measure, and what a kernel's speed comes to.

#include "kernels/race.h"

// A process keeps its luck, good or bad, with addresses and cores. So a score rests on several.
enum { LEAST_RACES = 3, MOST_RACES = 40, TURNS_A_RACE = 6 };

// How long to go on. More turns are of little use while most of them are disturbed.
enum { SECONDS_WHEN_BUSY = 4, SECONDS_WHEN_CALM = 20 };

static const RacePlan for_information[] = {
    [MEASURE_WELL] = {true, .least_turns = 5, .most_turns = 15, .enough_seconds = 1},
    [MEASURE_BRIEFLY] = {true, .least_turns = 2, .most_turns = 2},
    [MEASURE_NOT] = {.checks_first = true},
};

static Result add_race(const Subject *subject, const Kernel *reference, RacePlan plan,
                       GArray *turns, KernelTiming *timing) {
    Result result = race_run(subject, reference, plan, turns);
    *timing = result.status == STATUS_PASS && turns->len > 0
                  ? speed_summarise(&g_array_index(turns, Turn, 0), turns->len)
                  : (KernelTiming){0};
    return result;
}

static Result measure_once(const Subject *subject, const Kernel *reference, RacePlan plan,
                           KernelTiming *timing) {
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    return add_race(subject, reference, plan, turns, timing);
}

static Result measure_band(const Subject *subject, const Kernel *reference, KernelTiming *timing) {
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    gint64 start = g_get_monotonic_time();
    for (int races = 1;; races++) {
        RacePlan plan = {races == 1, TURNS_A_RACE, TURNS_A_RACE, 0};
        Result result = add_race(subject, reference, plan, turns, timing);
        timing->band = speed_band(timing, subject->job->bands);
        gint64 patience =
            2 * timing->disturbed > timing->samples ? SECONDS_WHEN_BUSY : SECONDS_WHEN_CALM;
        bool is_late =
            races == MOST_RACES ||
            (races >= LEAST_RACES && g_get_monotonic_time() - start > patience * G_USEC_PER_SEC);
        if (result.status != STATUS_PASS || timing->band != NO_BAND || is_late) {
            return result;
        }
    }
}

static Result hidden_by_noise(const KernelTiming *timing) {
    Result result = result_new(
        STATUS_INCONCLUSIVE, "the kernel is right, but the machine is too busy to tell its speed");
    g_autofree char *interval =
        timing->most_ratio > 0 ? g_strdup_printf("a ratio from %.2f to %.2f, which spans two bands",
                                                 timing->least_ratio, timing->most_ratio)
                               : g_strdup("too few calm turns");
    result_came(&result, "%s; %d of %d turns had to wait for a processor", interval,
                timing->disturbed, timing->samples);
    result_detail(&result, "Grade it again when nothing else is running.");
    return result;
}

static Result award(const SpeedBands *bands, KernelTiming *timing) {
    if (timing->band == NO_BAND) {
        return hidden_by_noise(timing);
    }
    if (timing->band <= bands->count) {
        timing->points_percent = bands->items[timing->band - 1].points_percent;
        return result_pass();
    }
    Result result = result_new(STATUS_TIMEOUT, "the kernel is right, but too slow for any points");
    result_expected(&result, "at most %.2f times the time of the lab's solution",
                    bands->items[bands->count - 1].time_percent / 100.0);
    result_came(&result, "%.2f times", timing->ratio);
    return result;
}

static bool is_same_code(const Kernel *left, const Kernel *right) {
    return g_str_equal(left->forms[FORM_CONTRACT]->key, right->forms[FORM_CONTRACT]->key);
}

Result judge_by_timing(const Subject *subject, const Kernel *solution, const Kernel *full,
                       KernelTiming *timing) {
    const SpeedBands *bands = subject->job->bands;
    // The solution's own text, or the full reference's, earns all, however noisy the clock.
    bool is_full = full && is_same_code(subject->kernel, full);
    bool is_known = !bands || is_full || is_same_code(subject->kernel, solution);
    RacePlan plan = for_information[subject->job->measure];
    Result result = is_known ? measure_once(subject, solution, plan, timing)
                             : measure_band(subject, solution, timing);
    if (result.status == STATUS_PASS && full && subject->job->measure == MEASURE_WELL) {
        KernelTiming against_full = *timing;
        if (!is_same_code(solution, full)) {
            // The kernel has been checked by now, and beside a band this ratio is only a footnote.
            plan.checks_first = false;
            plan.most_turns = bands ? plan.least_turns : plan.most_turns;
            result = measure_once(subject, full, plan, &against_full);
        }
        timing->full_ratio = against_full.ratio;
    }
    if (result.status != STATUS_PASS) {
        *timing = (KernelTiming){0};
        return result;
    }
    timing->is_same_code = is_same_code(subject->kernel, solution);
    if (bands && is_known) {
        timing->band = speed_band(&(KernelTiming){.least_ratio = 1, .most_ratio = 1}, bands);
    }
    return bands ? award(bands, timing) : result;
}
