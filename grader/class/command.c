// `uirlab class`: turns the command line into ClassOptions. With --task, it is one of the processes
// that a run starts.

#include "class/run.h"
#include "commands/commands.h"
#include "commands/options.h"
#include "support/files.h"

// The command line, as typed.
typedef struct {
    char **sbatch;
    char *week, *out, *roster, *policy, *times, *column, *jobs, *task, *phase;
    gboolean unconfined, regrade, slurm;
} Typed;

static bool do_task(const Typed *typed, const char *folder, int jobs, GError **error) {
    g_auto(Settings) settings = {0};
    bool is_timing = g_strcmp0(typed->phase, dispatch_phase_name(PHASE_TIMING)) == 0;
    return settings_load(&settings, folder, error) &&
           task_run(&settings, typed->task, is_timing ? PHASE_TIMING : PHASE_TESTS, MAX(jobs, 1),
                    error);
}

static int carry_out(char **operands, void *context, GError **error) {
    const Typed *typed = context;
    uint64_t week = 0, jobs = 0;
    if (!options_number("--week", typed->week, 0, MOST_WEEKS, &week, error) ||
        !options_number("-j", typed->jobs, 1, OPTIONS_MOST_JOBS, &jobs, error)) {
        return EXIT_TROUBLE;
    }
    if (typed->task && operands[0]) {
        return do_task(typed, operands[0], (int)jobs, error) ? EXIT_PASSED : EXIT_TROUBLE;
    }
    if (!operands[0] || !typed->week || !typed->out || !*typed->out) {
        error_set(error, "say what to grade and where the results go, as in "
                         "`uirlab class submissions.zip --week 3 --out week3`");
        return EXIT_TROUBLE;
    }
    return class_run(&(ClassOptions){.command = "class",
                                     .submissions = operands[0],
                                     .out = typed->out,
                                     .roster = typed->roster,
                                     .policy = typed->policy,
                                     .times = typed->times,
                                     .column = typed->column,
                                     .week = (int)week,
                                     .jobs = (int)jobs,
                                     .unconfined = typed->unconfined,
                                     .regrade = typed->regrade,
                                     .slurm = typed->slurm,
                                     .sbatch_options = (const char *const *)typed->sbatch},
                     error);
}

int command_class(char **arguments) {
    Typed typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"week", 'w', 0, text, &typed.week, "Judge by week N's language and tests", "N"},
        {"out", 'o', 0, text, &typed.out, "Keep the results and reports in this folder", "DIR"},
        {"roster", 0, 0, text, &typed.roster, "A list, Canvas gradebook or Moodle worksheet",
         "FILE"},
        {"column", 0, 0, text, &typed.column, "The assignment in a Canvas gradebook", "TITLE"},
        {"policy", 0, 0, text, &typed.policy, "Weights, hidden tests, deadlines and so on", "FILE"},
        {"times", 0, 0, text, &typed.times, "When each student handed in, as CSV", "FILE"},
        {"jobs", 'j', 0, text, &typed.jobs, "Grade N students at once (default: one a core)", "N"},
        {"regrade", 0, 0, flag, &typed.regrade, "Run everything again, reusing nothing", NULL},
        {"slurm", 0, 0, flag, &typed.slurm, "Spread the work over a Slurm cluster", NULL},
        {"sbatch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &typed.sbatch, "Give sbatch this option",
         "OPTION"},
        {"unconfined", 0, 0, flag, &typed.unconfined, "Run students' code with your own rights",
         NULL},
        {"task", 0, G_OPTION_FLAG_HIDDEN, text, &typed.task, NULL, NULL},
        {"phase", 0, G_OPTION_FLAG_HIDDEN, text, &typed.phase, NULL, NULL},
        {0},
    };
    const Syntax syntax = {
        .operands = "SUBMISSIONS --week N --out DIR",
        .summary = "Grades a folder of folders, Git checkouts or archives, or a Canvas or Moodle\n"
                   "download. If it is cut short, the same command carries on.",
        .notes =
            "Exit status: 0 the gradebook is written, 2 a usage error or the grader's own fault,\n"
            "3 it is written, but some scores are pending. See docs/instructors.md.",
        .most_operands = 1,
        .entries = entries,
    };
    int status = options_run(&syntax, arguments, carry_out, &typed);
    g_strfreev(typed.sbatch);
    return status;
}
