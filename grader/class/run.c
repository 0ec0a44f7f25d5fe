// The steps, in order: take the class in, test, time, pool, and report. A run that is cut short at
// any point leaves nothing that the next one cannot use or replace.

#include "class/run.h"

#include "class/marks.h"
#include "class/own_tests.h"
#include "class/report/reports.h"
#include "class/state.h"
#include "class/take_in.h"
#include "commands/commands.h"

#include <inttypes.h>

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

// Where the policy has no seed, the first run makes one from everybody's sources: no student can
// know it, and yet the same download gives the same grades anywhere.
static bool choose_seed(Class *class, GError **error) {
    State *state = class->state;
    if (class->policy->has_seed) {
        return true;
    }
    if (!json_string(state->json, "seed")) {
        g_autoptr(GPtrArray) sorted = g_ptr_array_copy(class->digests, NULL, NULL);
        g_ptr_array_sort(sorted, compare_texts);
        g_autofree char *all = class_join(sorted, "");
        g_autofree char *seed = g_strdup_printf("%" PRIu64, policy_seed_from(all));
        if (!state_remember(state, "seed", seed, error)) {
            return false;
        }
    }
    class->settings.seed = g_ascii_strtoull(json_text(state->json, "seed"), NULL, 10);
    return true;
}

// A regrade that was cut short carries on, rather than start once more.
static bool prepare_results(Class *class, GError **error) {
    if (class->options->regrade && !json_string(class->state->json, "regrading")) {
        settings_remove_results(class->settings.store);
        if (!state_remember(class->state, "regrading", "yes", error)) {
            return false;
        }
    }
    return settings_save(&class->settings, class->course, error);
}

static bool needs_phase(const Class *class, const char *digest, Phase phase) {
    g_autoptr(Transcript) transcript = marks_load(class, digest);
    bool needs = !transcript && phase == PHASE_TESTS;
    for (guint index = 0; transcript && index < transcript->grade->tests->len; index++) {
        const Test *test = transcript->grade->tests->pdata[index];
        needs |= status_is_pending(test->result.status) &&
                 transcript_awaits_timing(test) == (phase == PHASE_TIMING);
    }
    return needs;
}

static bool run_phase(Class *class, Phase phase, GError **error) {
    const GPtrArray *digests = class->digests;
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    for (guint index = 0; index < digests->len; index++) {
        if (needs_phase(class, digests->pdata[index], phase)) {
            g_ptr_array_add(due, digests->pdata[index]);
        }
    }
    if (phase == PHASE_TESTS) {
        class->graded = due->len;
        class->reused = digests->len - due->len;
    }
    return dispatch_run(&class->dispatch, due, phase, error);
}

static int exit_status(const Class *class) {
    for (guint index = 0; index < class->students->len; index++) {
        if (((const Student *)class->students->pdata[index])->standing == STANDING_PENDING) {
            return EXIT_PENDING;
        }
    }
    return EXIT_PASSED;
}

int class_run(const ClassOptions *options, GError **error) {
    Class class = class_new(options);
    bool done = class_take_in(&class, error) && choose_seed(&class, error) &&
                marks_prepare(&class, error) && prepare_results(&class, error) &&
                run_phase(&class, PHASE_TESTS, error) && run_phase(&class, PHASE_TIMING, error) &&
                settings_confirm(&class.settings, class.course, error) &&
                own_tests_credit(&class, error) &&
                reports_write(&class, json_field(class.state->json, "students"), error) &&
                state_finish(class.state, &class, error);
    int status = done ? exit_status(&class) : class_give_up(error);
    class_free(&class);
    return status;
}
