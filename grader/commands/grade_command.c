// `uirlab grade`: turns the command line into GradeOptions, and the Grade into reports.

#include "commands/commands.h"
#include "commands/options.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/progress.h"
#include "report/terminal.h"
#include "support/files.h"
#include "workspace/assess.h"

enum { MOST_SECONDS = 86400, MOST_MEBIBYTES = 1 << 20 };

// The command line, as typed.
typedef struct {
    char *week, *compiler, *tests, *protocol, *json, *junit, *filter, *jobs, *seed, *seconds,
        *memory;
    gboolean confine, exhaustive, verbose;
} Typed;

static bool read_seconds(const char *text, double *seconds, GError **error) {
    if (!text) {
        return true;
    }
    char *end;
    *seconds = g_ascii_strtod(text, &end);
    return (*end == '\0' && *seconds > 0 && *seconds <= MOST_SECONDS) ||
           error_set(error, "--time-limit takes seconds, such as 2.5, up to %d, not '%s'",
                     MOST_SECONDS, text);
}

static bool read_options(const Typed *typed, GradeOptions *options, GError **error) {
    if (typed->protocol && !g_str_equal(typed->protocol, "batch")) {
        return error_set(error, "--protocol takes only 'batch', not '%s'", typed->protocol);
    }
    uint64_t week = 0, jobs = g_get_num_processors(), seed = GRADE_DEFAULT_SEED, mebibytes = 0;
    double seconds = 0;
    bool valid =
        options_number("--week", typed->week, 0, MOST_WEEKS, &week, error) &&
        options_number("-j", typed->jobs, 1, OPTIONS_MOST_JOBS, &jobs, error) &&
        options_number("--seed", typed->seed, 0, UINT64_MAX, &seed, error) &&
        options_number("--memory-limit", typed->memory, 64, MOST_MEBIBYTES, &mebibytes, error) &&
        read_seconds(typed->seconds, &seconds, error);
    *options = (GradeOptions){
        .week = (int)week,
        .compiler = typed->compiler,
        .outside_tests = typed->tests,
        .batch = typed->protocol != NULL,
        .filter = typed->filter,
        .jobs = (int)jobs,
        .seed = seed,
        .limits = {.seconds = seconds, .memory = mebibytes * MEBIBYTE},
        .exhaustive = typed->exhaustive,
    };
    return valid;
}

static bool is_stdout(const char *path) {
    return g_strcmp0(path, "-") == 0;
}

static bool check_reports(const Typed *typed, GError **error) {
    if (typed->json && g_strcmp0(typed->json, typed->junit) == 0) {
        return error_set(error, "--json and --junit cannot both write to %s", typed->json);
    }
    return (is_stdout(typed->json) || options_writable("--json", typed->json, error)) &&
           (is_stdout(typed->junit) || options_writable("--junit", typed->junit, error));
}

int command_grade_status(const Grade *grade) {
    if (grade->counts[STATUS_GRADER_ERROR] > 0) {
        return EXIT_TROUBLE;
    }
    if (grade->total.failed > 0) {
        return EXIT_FAILED;
    }
    return grade->total.passed == grade->total.tests ? EXIT_PASSED : EXIT_PENDING;
}

static int grade_and_report(const Typed *typed, const Course *course, GradeOptions options,
                            GError **error) {
    const ConfineOptions confine = {
        .course = course->root,
        .secrets = (const char *const[]){course->reference, typed->tests, NULL}};
    g_autoptr(Confinement) confinement = NULL;
    if (typed->confine &&
        !(options.confinement = confinement = confinement_open(&confine, error))) {
        return EXIT_TROUBLE;
    }
    g_autoptr(Workspace) workspace = NULL;
    if (!assess_find_workspace(&options, typed->week != NULL, &workspace, error)) {
        return EXIT_TROUBLE;
    }
    Progress progress = progress_new(stderr);
    options.on_progress = progress_show;
    options.context = &progress;
    g_autoptr(Mirror) mirror = NULL;
    g_autoptr(Grade) grade = assess_any(course, workspace, options, &mirror, error);
    progress_clear(&progress);
    if (!grade) {
        return EXIT_TROUBLE;
    }
    if (confinement) {
        g_ptr_array_add(grade->notices, g_strdup(confinement_describe(confinement)));
    }
    // The files first: a closed pipe on stdout ends us.
    bool written = (!typed->json || report_json_write(grade, typed->json, error)) &&
                   (!typed->junit || report_junit_write(grade, typed->junit, error));
    if (!is_stdout(typed->json) && !is_stdout(typed->junit)) {
        report_terminal(grade, typed->verbose, stdout);
        if (mirror) {
            assess_print_guidance(mirror, grade, options);
        }
    }
    return written ? command_grade_status(grade) : EXIT_TROUBLE;
}

static int act(char **operands, void *typed, GError **error) {
    GradeOptions options;
    if (!read_options(typed, &options, error) || !check_reports(typed, error)) {
        return EXIT_TROUBLE;
    }
    options.folder = operands[0];
    g_autoptr(Course) course = course_open(error);
    return course ? grade_and_report(typed, course, options, error) : EXIT_TROUBLE;
}

int command_grade(char **arguments) {
    Typed typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"week", 'w', 0, text, &typed.week, "Judge by week N's language and tests", "N"},
        {"compiler", 0, 0, text, &typed.compiler, "Grade this program; build nothing", "PATH"},
        {"tests", 0, 0, text, &typed.tests, "Use the .uir files in this folder instead", "DIR"},
        {"protocol", 0, 0, text, &typed.protocol, "Use only `compile FILE...`", "batch"},
        {"json", 0, 0, text, &typed.json, "Write the results as JSON (- for stdout)", "FILE"},
        {"junit", 0, 0, text, &typed.junit, "Write them as JUnit XML (- for stdout)", "FILE"},
        {"filter", 'k', 0, text, &typed.filter, "Run only tests with TEXT in their name", "TEXT"},
        {"jobs", 'j', 0, text, &typed.jobs, "Run N tests at once (default: one a core)", "N"},
        {"seed", 0, 0, text, &typed.seed, "Seed tests, inputs and shapes (default: 1)", "N"},
        {"time-limit", 0, 0, text, &typed.seconds, "Allow each test this long", "SECONDS"},
        {"memory-limit", 0, 0, text, &typed.memory, "Allow each test this much memory", "MIB"},
        {"confine", 0, 0, flag, &typed.confine, "Confine it, as `uirlab class` would", NULL},
        {"exhaustive", 0, 0, flag, &typed.exhaustive, "Go on after ten timeouts in a row", NULL},
        {"verbose", 'v', 0, flag, &typed.verbose, "Show every failure in full", NULL},
        {0},
    };
    const Syntax syntax = {
        .operands = "[DIR] [--week N]",
        .summary = "Builds the compiler in DIR (by default, here) with make, and tests it.\n"
                   "A workspace knows its week; anything else needs --week.",
        .notes = "Exit status: 0 all tests pass, 1 some fail, 2 a usage error or the grader's own\n"
                 "fault, 3 none fails but some points are pending.",
        .most_operands = 1,
        .entries = entries,
    };
    return options_run(&syntax, arguments, act, &typed);
}
