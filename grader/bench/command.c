// `uirlab bench`: times a compiler's kernels, and sets them beside what this machine can do.

#include "bench/roofline.h"
#include "bench/table.h"
#include "commands/commands.h"
#include "commands/options.h"
#include "report/failures.h"
#include "report/progress.h"
#include "report/terminal.h"
#include "support/files.h"
#include "support/text.h"
#include "workspace/assess.h"

#include <limits.h>

#define DEFAULT_PICTURE "roofline.svg"

// The command line, as typed.
typedef struct {
    char *week, *compiler, *filter, *jobs, *picture;
} Typed;

static bool read_options(const Typed *typed, char **operands, const Course *course,
                         GradeOptions *options, GError **error) {
    uint64_t week = (uint64_t)course_last_week(course)->number, jobs = g_get_num_processors();
    bool valid = options_number("--week", typed->week, 0, MOST_WEEKS, &week, error) &&
                 options_number("-j", typed->jobs, 1, OPTIONS_MOST_JOBS, &jobs, error);
    bool has_folder = *operands && g_file_test(*operands, G_FILE_TEST_IS_DIR);
    *options = (GradeOptions){
        .week = (int)week,
        .jobs = (int)jobs,
        .folder = has_folder ? *operands : NULL,
        .compiler = typed->compiler,
        .filter = typed->filter,
        .seed = GRADE_DEFAULT_SEED,
        .benchmark = true,
        .programs = operands[has_folder] ? (const char *const *)operands + has_folder : NULL,
    };
    return valid;
}

static Grade *time_kernels(const Course *course, GradeOptions options, bool has_week,
                           Workspace **workspace, GError **error) {
    if (!assess_find_workspace(&options, has_week, workspace, error)) {
        return NULL;
    }
    Progress progress = progress_new(stderr);
    options.on_progress = progress_show;
    options.context = &progress;
    g_autoptr(Mirror) mirror = NULL;
    Grade *grade = assess_any(course, *workspace, options, &mirror, error);
    progress_clear(&progress);
    return grade;
}

static bool report(const GArray *rates, int threads, const char *picture, GError **error) {
    Machine machine;
    if (!machine_measure(threads, &machine, error)) {
        return false;
    }
    table_print(rates, &machine, stdout);
    g_autofree char *svg = roofline_draw(rates, &machine);
    if (!files_write_report(picture, svg, error)) {
        return false;
    }
    g_autofree char *shown = text_safe_line(picture);
    printf("The roofline is in %s.\n", shown);
    return true;
}

static int bench(char **operands, void *context, GError **error) {
    const Typed *typed = context;
    g_autoptr(Course) course = course_open(error);
    const char *picture = typed->picture ? typed->picture : DEFAULT_PICTURE;
    GradeOptions options;
    if (!course || !read_options(typed, operands, course, &options, error) ||
        !options_writable("-o", picture, error)) {
        return EXIT_TROUBLE;
    }
    g_autoptr(Workspace) workspace = NULL;
    g_autoptr(Grade) grade = time_kernels(course, options, typed->week != NULL, &workspace, error);
    if (!grade || grade->interrupted) {
        return EXIT_TROUBLE;
    }
    failures_print(grade, false, style_for(stdout), stdout);
    g_autoptr(GArray) rates = rates_gather(course, grade, error);
    if (!rates || (rates->len > 0 && !report(rates, options.jobs, picture, error))) {
        return EXIT_TROUBLE;
    }
    report_notices(grade, stdout);
    return command_grade_status(grade);
}

int command_bench(char **arguments) {
    Typed typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"week", 'w', 0, text, &typed.week, "Use week N's language, kernels and solution", "N"},
        {"compiler", 0, 0, text, &typed.compiler, "Use this program; build nothing", "PATH"},
        {"filter", 'k', 0, text, &typed.filter, "Time only kernels with TEXT in their name",
         "TEXT"},
        {"jobs", 'j', 0, text, &typed.jobs, "Give kernels N threads (default: one a core)", "N"},
        {"picture", 'o', 0, text, &typed.picture, "Draw here (default: " DEFAULT_PICTURE ")",
         "FILE"},
        {0},
    };
    const Syntax syntax = {
        .operands = "[DIR] [FILE.uir...]",
        .summary =
            "Times the kernels of the compiler in DIR (by default, here), and draws a roofline.\n"
            "The kernels are those of the files, or else the course's timed tests so far.",
        .notes =
            "The week is by default the workspace's, or else the last. Exit status: 0 all were\n"
            "timed, 1 some kernel is wrong, 2 a usage error or uirlab's own fault.",
        .most_operands = INT_MAX,
        .entries = entries,
    };
    return options_run(&syntax, arguments, bench, &typed);
}
