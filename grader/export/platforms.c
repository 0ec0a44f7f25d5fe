// `uirlab export gradescope` and `uirlab export autolab`: a bundle, beside the scripts in
// templates/.

#include "class/marks.h"
#include "commands/commands.h"
#include "commands/options.h"
#include "export/bundle.h"
#include "export/export.h"
#include "support/files.h"
#include "support/text.h"
#include "workspace/zip.h"

#include <stdio.h>

enum { LEAST_SECONDS = 10, MOST_SECONDS = 86400 };

typedef struct {
    Platform platform;
    char *week, *policy, *out, *seconds, *problem;
    gboolean unconfined;
} Typed;

static bool write_files(Platform platform, const Course *course, GBytes *bundle, const char *out,
                        GError **error) {
    g_autofree char *templates = g_build_filename(course->root, "grader", "export", "templates",
                                                  platforms[platform].name, NULL);
    g_autoptr(Snapshot) files = snapshot_take(templates, TAKE_TEXT, error);
    if (!files) {
        return false;
    }
    if (platform == PLATFORM_GRADESCOPE) {
        snapshot_put(files, "bundle.tar", bundle);
        return zip_write(files, out, error);
    }
    snapshot_put(files, "autograde.tar", bundle);
    return snapshot_write(files, out, error);
}

static void print_advice(const Bundle *bundle, const Class *class, const char *out) {
    int points =
        class->max_score - (class->week->bands.count > 0 ? class->week->points[KIND_TIMED] : 0);
    g_autofree char *shown = text_safe_line(out);
    g_autofree char *problem = text_safe_line(bundle->problem);
    if (bundle->platform == PLATFORM_GRADESCOPE) {
        printf("Wrote %s. Upload it as the autograder, and set Autograder Points to %d.\n", shown,
               points);
    } else {
        printf("Wrote autograde-Makefile and autograde.tar in %s. Upload both, and add a problem\n"
               "named \"%s\" worth %d. The image needs what `make setup` installs.\n",
               shown, problem, points);
    }
    if (bundle->week > 2 && class->week->earlier_points > 0) {
        printf("If a compiler cannot finish earlier weeks' tests in time, their %d points come "
               "from a\n"
               "sample, and may differ from `uirlab class`. Its report then says so.\n",
               class->week->earlier_points);
    }
    if (class->policy->has_student_tests) {
        puts("The policy's \"student_tests\" need the whole class, so they are left out.");
    }
    if (class->policy->last_borrowable_week == NOT_SET && bundle->week > 1) {
        puts("A workspace that borrows an earlier week will get no score, until a --policy has\n"
             "\"last_borrowable_week\".");
    }
    printf("It stops within %d s, and scores correctness only. It holds the solutions and the\n"
           "seed, so it is not for students.\n",
           bundle->seconds);
}

static bool make_bundle(const Typed *typed, Class *class, GError **error) {
    Platform platform = typed->platform;
    uint64_t number = 0, seconds = (uint64_t)platforms[platform].seconds;
    if (!(typed->week || error_set(error, "say which week to grade, as in --week 3")) ||
        !options_number("--week", typed->week, 0, MOST_WEEKS, &number, error) ||
        !options_number("--seconds", typed->seconds, LEAST_SECONDS, MOST_SECONDS, &seconds,
                        error)) {
        return false;
    }
    const Bundle bundle = {platform, (int)number, (int)seconds, typed->unconfined,
                           typed->problem ? typed->problem : "Correctness"};
    if (!g_utf8_validate(bundle.problem, -1, NULL)) {
        return error_set(error, "the name for --problem is not UTF-8");
    }
    if (platform == PLATFORM_GRADESCOPE && typed->out && !g_str_has_suffix(typed->out, ".zip")) {
        // A slip must not replace some other file.
        return error_set(error, "--out takes a name that ends in .zip, not '%s'", typed->out);
    }
    // A test or a rule that is at fault should show now, and not on the platform.
    if (!class_read_rules(class, bundle.week, typed->policy, error) ||
        !marks_prepare(class, error)) {
        return false;
    }
    g_autoptr(GBytes) packed = bundle_pack(&bundle, class->course, class->policy, error);
    g_autofree char *out =
        typed->out ? g_strdup(typed->out)
                   : g_strdup_printf("%s-week%02d%s", platforms[platform].name, bundle.week,
                                     platform == PLATFORM_GRADESCOPE ? ".zip" : "");
    if (!packed || !write_files(platform, class->course, packed, out, error)) {
        return false;
    }
    print_advice(&bundle, class, out);
    return true;
}

static int act(G_GNUC_UNUSED char **operands, void *typed, GError **error) {
    Class class = class_new(NULL);
    bool made = make_bundle(typed, &class, error);
    class_free(&class);
    return made ? EXIT_PASSED : EXIT_TROUBLE;
}

static int export_for(Platform platform, char **arguments) {
    Typed typed = {.platform = platform};
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    bool is_zip = platform == PLATFORM_GRADESCOPE;
    const GOptionEntry entries[] = {
        {"week", 'w', 0, text, &typed.week, "Grade this week", "N"},
        {"policy", 0, 0, text, &typed.policy, "Take the seed, tests and weights from here", "FILE"},
        {"out", 'o', 0, text, &typed.out, "Write here", is_zip ? "FILE.zip" : "DIR"},
        {"seconds", 0, 0, text, &typed.seconds, "The platform's time limit, if you change it", "N"},
        {"unconfined", 0, 0, G_OPTION_ARG_NONE, &typed.unconfined,
         "Grade even where programs cannot be confined", NULL},
        {is_zip ? NULL : "problem", 0, 0, text, &typed.problem,
         "Name the score (default: Correctness)", "NAME"},
        {0},
    };
    g_autofree char *summary =
        g_strdup_printf("Makes an autograder to upload to %s.", platforms[platform].title);
    const Syntax syntax = {.operands = "--week N", .summary = summary, .entries = entries};
    return options_run(&syntax, arguments, act, &typed);
}

int export_gradescope(char **arguments) {
    return export_for(PLATFORM_GRADESCOPE, arguments);
}

int export_autolab(char **arguments) {
    return export_for(PLATFORM_AUTOLAB, arguments);
}
