// `uirlab course`: the course's checks of itself, and the files that it generates.

#include "commands/commands.h"
#include "commands/options.h"
#include "course_tools/bugs.h"
#include "course_tools/checks.h"
#include "course_tools/lessons.h"
#include "course_tools/markdown.h"
#include "support/files.h"
#include "support/interrupt.h"

#include <stdio.h>

enum { EVERY_WEEK = -1 };

typedef struct {
    Material material;
    char *typed_in; // the folder that the operands start from
    char **operands;
    int week; // or EVERY_WEEK
    gboolean check, samples, find, slow;
} Request;

// Each returns false, with an error, only if the command line makes no sense.
typedef bool Action(Request *request, GError **error);

static bool is_wanted(const Request *request, int week) {
    return (request->week == EVERY_WEEK || request->week == week) && !interrupt_signal();
}

static bool read_week(const Request *request, const char *text, int *week, GError **error) {
    uint64_t number = 0;
    bool is_number = options_number("a week", text, 0, MOST_WEEKS, &number, error);
    *week = (int)number;
    return is_number &&
           (request->material.weeks[number] || error_set(error, "there is no week %s", text));
}

static bool require_exercises(const Request *request, int week, GError **error) {
    return (week != 0 && week <= request->material.last_week) ||
           error_set(error, "week %d has no exercises", week);
}

static bool update_weeks(Request *request, void (*update)(Material *, int, bool), GError **error) {
    for (int week = 1; week <= request->material.last_week; week++) {
        if (is_wanted(request, week)) {
            update(&request->material, week, request->check);
        }
    }
    return require_exercises(request, request->week, error);
}

static bool do_stubs(Request *request, GError **error) {
    return update_weeks(request, stubs_update, error);
}

static bool do_unlocks(Request *request, GError **error) {
    return update_weeks(request, unlocks_update, error);
}

static void add_wanted_pages(const Request *request, GPtrArray *paths) {
    for (int week = -1; week <= MOST_WEEKS; week++) {
        if (is_wanted(request, week) && (week < 0 || request->material.weeks[week])) {
            g_ptr_array_extend_and_steal(paths, pages_of_week(&request->material, week));
        }
    }
}

// An operand is a page, a folder of pages or a week's number.
static bool add_pages(const Request *request, const char *operand, GPtrArray *paths,
                      GError **error) {
    g_autofree char *full = g_canonicalize_filename(operand, request->typed_in);
    g_autofree char *path = files_for_display(full);
    int week;
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_extend_and_steal(paths, material_list(path, "*.md"));
    } else if (material_has(path)) {
        g_ptr_array_add(paths, g_steal_pointer(&path));
    } else if (read_week(request, operand, &week, NULL)) {
        g_ptr_array_extend_and_steal(paths, pages_of_week(&request->material, week));
    } else {
        return error_set(error, "%s is neither a file nor a week's number", operand);
    }
    return true;
}

static bool do_lessons(Request *request, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!request->operands[0]) {
        add_wanted_pages(request, paths);
    }
    for (char **operand = request->operands; *operand; operand++) {
        if (!add_pages(request, *operand, paths, error)) {
            return false;
        }
    }
    for (guint i = 0; i < paths->len && !interrupt_signal(); i++) {
        lessons_fill(&request->material, paths->pdata[i],
                     (FillOptions){request->check, request->samples});
    }
    printf("%u page%s read\n", paths->len, paths->len == 1 ? "" : "s");
    return true;
}

static bool do_bugs(Request *request, GError **error) {
    Material *material = &request->material;
    char **names = request->operands;
    bool has_name[MOST_WEEKS + 1] = {0};
    for (char **name = names; *name; name++) {
        bool is_known = false;
        for (int week = 1; week <= material->last_week; week++) {
            if (is_wanted(request, week) && bugs_has(material, week, *name)) {
                is_known = has_name[week] = true;
            }
        }
        if (!is_known) {
            return error_set(error, "there is no planted bug named %s", *name);
        }
    }
    for (int week = 1; week <= material->last_week; week++) {
        if (is_wanted(request, week) && (!*names || has_name[week])) {
            bugs_confirm(material, week, *names ? (const char *const *)names : NULL, request->find);
        }
    }
    return require_exercises(request, request->week, error);
}

static bool do_plant(Request *request, GError **error) {
    if (g_strv_length(request->operands) != 3) {
        return error_set(error, "usage: uirlab course plant WEEK NAME DIR");
    }
    int week;
    if (!read_week(request, request->operands[0], &week, error) ||
        !require_exercises(request, week, error)) {
        return false;
    }
    g_autofree char *folder = g_canonicalize_filename(request->operands[2], request->typed_in);
    bugs_plant(&request->material, week, request->operands[1], folder);
    return true;
}

static void check_quickly(Material *material, int week) {
    stubs_update(material, week, true);
    check_exercises(material, week);
    check_programs(material, week);
    check_bug_list(material, week);
}

static void check_slowly(Material *material, int week) {
    check_starter(material, week);
    check_exercise_tests(material, week);
    unlocks_update(material, week, true);
    check_sanitized_solution(material, week);
    check_over_weakest(material, week);
    check_without_stretch(material, week);
    bugs_confirm(material, week, NULL, false);
}

static bool do_check(Request *request, GError **error) {
    Material *material = &request->material;
    int last_graded = 0;
    for (int week = -1; week <= MOST_WEEKS; week++) {
        bool has_exercises = week >= 1 && week <= material->last_week;
        if (!is_wanted(request, week) || (week >= 0 && !material->weeks[week])) {
            continue;
        }
        if (!request->slow) {
            check_pages(material, week);
        }
        if (has_exercises) {
            (request->slow ? check_slowly : check_quickly)(material, week);
            last_graded = week;
        }
    }
    if (request->slow && last_graded > 1) {
        check_whole_solution(material, last_graded);
    }
    return !request->slow || require_exercises(request, request->week, error);
}

typedef struct {
    const char *name, *operands;
    int most_operands;
    const char *options; // the long names of those that it takes, besides --jobs
    Action *action;
    const char *summary;
} Tool;

static const Tool tools[] = {
    {"stubs", "", 0, "week check", do_stubs, "Generate the stubs in starter/ from solutions/."},
    {"lessons", "[FILE|WEEK...]", G_MAXINT, "week check samples", do_lessons,
     "Fill the marked blocks of lessons and docs."},
    {"unlocks", "", 0, "week check", do_unlocks, "Record which tests each exercise unlocks."},
    {"bugs", "[NAME...]", G_MAXINT, "week find", do_bugs,
     "Confirm that the tests catch the planted bugs."},
    {"plant", "WEEK NAME DIR", 3, "", do_plant, "Build DIR/compile with one planted bug."},
    {"check", "", 0, "week slow", do_check, "Check that each week has what a finished week has."},
};

static bool parse(const Tool *tool, char **arguments, Request *request, char **week, char **jobs,
                  GError **error) {
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const GOptionEntry all[] = {
        {"jobs", 'j', 0, text, jobs, "Do N things at once (default: one a core)", "N"},
        {"week", 'w', 0, text, week, "Only week N (default: all)", "N"},
        {"check", 0, 0, flag, &request->check, "Write nothing; report what is out of date", NULL},
        {"samples", 0, 0, flag, &request->samples, "Refill the sample blocks too", NULL},
        {"find", 0, 0, flag, &request->find, "Record a test for each bug that lacks one", NULL},
        {"slow", 0, 0, flag, &request->slow, "Run the checks that build and grade instead", NULL},
    };
    GOptionEntry entries[G_N_ELEMENTS(all) + 1] = {all[0]};
    for (size_t i = 1, count = 1; i < G_N_ELEMENTS(all); i++) {
        if (strstr(tool->options, all[i].long_name)) {
            entries[count++] = all[i];
        }
    }
    g_auto(GStrv) words = g_strdupv(arguments + 1);
    g_free(words[0]);
    words[0] = g_strconcat(arguments[0], " ", tool->name, NULL);
    const Syntax syntax = {tool->operands, tool->summary,
                           "Exit status: 0 all is well, 1 a problem was found, 2 a usage error.",
                           tool->most_operands, entries};
    request->operands = options_parse(&syntax, words, error);
    return request->operands != NULL;
}

static int run_tool(const Tool *tool, char **arguments) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Course) course = NULL;
    g_autofree char *week = NULL, *jobs = NULL, *typed_in = g_get_current_dir();
    Request request = {.typed_in = typed_in, .week = EVERY_WEEK};
    uint64_t job_count = g_get_num_processors();
    if (parse(tool, arguments, &request, &week, &jobs, &error) &&
        options_number("-j", jobs, 1, OPTIONS_MOST_JOBS, &job_count, &error) &&
        (course = course_open(&error)) &&
        material_open(&request.material, course, (int)job_count) &&
        (!week || read_week(&request, week, &request.week, &error))) {
        tool->action(&request, &error);
    }
    int problems = request.material.problems;
    material_close(&request.material);
    g_strfreev(request.operands);
    if (error) {
        return options_complain("%s", error->message);
    }
    if (problems > 0 && !interrupt_signal()) {
        fprintf(stderr, "%d problem%s\n", problems, problems == 1 ? "" : "s");
    }
    return problems > 0 ? EXIT_FAILED : EXIT_PASSED;
}

int command_course(char **arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0); // so that it keeps its order with stderr in a log
    const char *name = arguments[1] ? arguments[1] : "";
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (g_str_equal(name, tools[i].name)) {
            return run_tool(&tools[i], arguments);
        }
    }
    if (g_str_equal(name, "--version")) {
        options_print_version();
        return EXIT_PASSED;
    }
    bool wants_help = g_str_equal(name, "--help") || g_str_equal(name, "-h");
    if (*name && !wants_help) {
        return options_complain("there is no tool '%s'; see `uirlab course --help`", name);
    }
    FILE *stream = wants_help ? stdout : stderr;
    fputs("Usage: uirlab course TOOL [OPTION...]\n\nTools, for those who change the course:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        fprintf(stream, "  %-8s %-15s %s\n", tools[i].name, tools[i].operands, tools[i].summary);
    }
    fputs("\n`uirlab course TOOL --help` lists a tool's options.\n", stream);
    return wants_help ? EXIT_PASSED : EXIT_TROUBLE;
}
