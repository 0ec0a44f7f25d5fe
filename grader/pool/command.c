// `uirlab pool`: pools and credits a class's tests, or with --check vets one student's.

#include "commands/commands.h"
#include "commands/options.h"
#include "pool/pool.h"
#include "support/files.h"
#include "workspace/workspace.h"

#include <stdio.h>

#define RESULTS "pool-results"

typedef struct {
    char *week, *out, *jobs, *most, *bug_points, *class_points, *goal, *released;
    char **bugs, **known;
    gboolean check, unconfined;
} Typed;

static void typed_free(Typed *typed) {
    char *words[] = {typed->week,       typed->out,          typed->jobs, typed->most,
                     typed->bug_points, typed->class_points, typed->goal, typed->released};
    for (size_t index = 0; index < G_N_ELEMENTS(words); index++) {
        g_free(words[index]);
    }
    g_strfreev(typed->bugs);
    g_strfreev(typed->known);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_free)

static bool read_number(const char *option, const char *text, int least, int most, int *value,
                        GError **error) {
    uint64_t number = (uint64_t)*value;
    bool valid = options_number(option, text, (uint64_t)least, (uint64_t)most, &number, error);
    *value = (int)number;
    return valid;
}

static bool read_rules(const Typed *typed, PoolRules *rules, GError **error) {
    *rules = USUAL_POOL_RULES;
    rules->jobs = (int)g_get_num_processors();
    rules->bugs = typed->bugs;
    rules->known = typed->known;
    return read_number("--week", typed->week, 1, MOST_WEEKS, &rules->week, error) &&
           read_number("-j", typed->jobs, 1, OPTIONS_MOST_JOBS, &rules->jobs, error) &&
           read_number("--most", typed->most, 1, POOL_MOST_TESTS, &rules->most_tests, error) &&
           read_number("--bug-points", typed->bug_points, 0, POOL_MOST_POINTS, &rules->bug_points,
                       error) &&
           read_number("--class-points", typed->class_points, 0, POOL_MOST_POINTS,
                       &rules->class_points, error) &&
           read_number("--goal", typed->goal, 1, 100, &rules->goal_percent, error) &&
           read_number("--release", typed->released, 0, MOST_WEEKS, &rules->released, error);
}

static Snapshot *load_folder(const void *folder, const void *unused, GError **error) {
    (void)unused;
    return snapshot_take(folder, TAKE_CODE, error);
}

static Snapshot *load_handin(const void *handin, const void *unused, GError **error) {
    (void)unused;
    g_autoptr(Sources) sources = sources_read(handin, USUAL_QUOTA, error);
    return sources ? g_tree_ref(sources->files) : NULL;
}

static int check_own(const Course *course, PoolRules rules, const char *folder, GError **error) {
    g_autoptr(Workspace) workspace = workspace_open(folder, rules.week ? NULL : error);
    if (!workspace && !rules.week) {
        return EXIT_TROUBLE;
    }
    rules.week = rules.week ? rules.week : workspace->week;
    const char *root = workspace ? workspace->root : folder ? folder : ".";
    Pool pool;
    bool opened = pool_open(&pool, course, rules, NULL, error);
    pool.load = load_folder;
    const Author *author = opened ? pool_add_author(&pool, (Author){.source = root}) : NULL;
    int status = EXIT_TROUBLE;
    if (author && author->refusal) {
        error_set(error, "%s", author->refusal);
    } else if (author && pool_vet(&pool, error)) {
        g_autoptr(GString) text = g_string_new(NULL);
        pool_describe_offers(&pool, author, text);
        guint valid = pool.tests->len, offered = author->offers->len;
        printf("%s\n%u of your %u tests would go into week %d's pool.\n", text->str, valid, offered,
               rules.week);
        status = valid > 0 && valid == offered ? EXIT_PASSED : EXIT_FAILED;
    }
    pool_close(&pool);
    return status;
}

// We replace pool/ and feedback/, so the folder must be ours.
static bool claim(const char *out, const char *results, GError **error) {
    g_autoptr(GPtrArray) names = files_list(out, NULL);
    if (names && names->len > 0 && !g_file_test(results, G_FILE_TEST_IS_DIR)) {
        return error_set(error, "%s holds other files; name a new folder for --out", out);
    }
    return files_make_folder(results, error);
}

static int print_summary(const Pool *pool, const char *out) {
    FOR_EACH_IN(Author, author, pool->authors) {
        if (author->refusal) {
            printf("Refused %s: %s\n", author->label, author->refusal);
        }
    }
    g_autofree char *faults = pool_describe_faults(pool);
    fputs(faults, stdout);
    g_autofree char *near = files_for_display(out);
    g_autofree char *shown = text_safe_line(near);
    printf("%s\nThe pool has %u tests, from %u submissions.\nIn %s, pool.csv has the scores, and "
           "feedback/ and pool/ are for students.\n",
           confinement_describe(pool->confinement), pool->tests->len, pool->authors->len, shown);
    if (!pool_is_settled(pool)) {
        puts("The scores are pending: run the same command again to finish them.");
    }
    return pool_is_settled(pool) ? EXIT_PASSED : EXIT_PENDING;
}

// Both paths are absolute.
static int pool_class(const Course *course, PoolRules rules, const char *submissions,
                      const char *out, bool unconfined, GError **error) {
    const ConfineOptions confine = {
        .course = course->root,
        .secrets = (const char *const[]){course->reference, submissions, out, NULL}};
    g_autofree char *results = g_build_filename(out, RESULTS, NULL);
    g_autoptr(Download) download =
        download_open(submissions, USUAL_QUOTA, (const char *const[]){out, NULL}, error);
    if (!download || !course_week(course, rules.week, error) || !claim(out, results, error)) {
        return EXIT_TROUBLE;
    }
    g_autoptr(Confinement) confinement = unconfined ? NULL : confinement_open(&confine, error);
    if (!unconfined && !confinement) {
        g_prefix_error(error, "students' code runs only when confined, or with --unconfined: ");
        return EXIT_TROUBLE;
    }
    Pool pool;
    bool done = pool_open(&pool, course, rules, confinement, error);
    pool.load = load_handin;
    for (guint index = 0; done && index < download->handins->len; index++) {
        const Handin *handin = download->handins->pdata[index];
        pool_add_author(&pool, (Author){handin->id, handin->name, handin->label, .source = handin});
    }
    done = done && pool_judge(&pool, results, error) && pool_write(&pool, out, error);
    int status = done ? print_summary(&pool, out) : EXIT_TROUBLE;
    pool_close(&pool);
    return status;
}

static int carry_out(const Typed *typed, const char *operand, GError **error) {
    PoolRules rules;
    g_autoptr(Course) course = read_rules(typed, &rules, error) ? course_open(error) : NULL;
    if (!course) {
        return EXIT_TROUBLE;
    }
    if (typed->check) {
        return check_own(course, rules, operand, error);
    }
    if (!operand || !rules.week || !typed->out) {
        error_set(error, "say `uirlab pool SUBMISSIONS --week N --out DIR`, or to check tests of "
                         "your own, `uirlab pool --check`");
        return EXIT_TROUBLE;
    }
    g_autofree char *submissions = files_absolute(operand);
    g_autofree char *out = files_absolute(typed->out);
    return pool_class(course, rules, submissions, out, typed->unconfined, error);
}

int command_pool(char **arguments) {
    g_auto(Typed) typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME, list = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionArg flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"check", 0, 0, flag, &typed.check, "Only say which of your own tests are valid", NULL},
        {"week", 'w', 0, text, &typed.week, "Judge by week N's language", "N"},
        {"out", 'o', 0, text, &typed.out, "Write the results in this folder", "DIR"},
        {"most", 0, 0, text, &typed.most, "Take N tests from each student (default: 20)", "N"},
        {"bug-points", 0, 0, text, &typed.bug_points, "For planted bugs (default: 50)", "N"},
        {"class-points", 0, 0, text, &typed.class_points, "For classmates' bugs (default: 50)",
         "N"},
        {"goal", 0, 0, text, &typed.goal, "Catching this much earns all (default: 50)", "PERCENT"},
        {"bug", 0, 0, list, &typed.bugs, "Plant only this bug; may be repeated", "NAME"},
        {"known", 0, 0, list, &typed.known, "Copies of these tests earn nothing; may be repeated",
         "DIR"},
        {"release", 0, 0, text, &typed.released, "Let workspaces borrow weeks 1 to K", "K"},
        {"jobs", 'j', 0, text, &typed.jobs, "Run N tests at once (default: one a core)", "N"},
        {"unconfined", 0, 0, flag, &typed.unconfined, "Run students' code with your own rights",
         NULL},
        {0},
    };
    const Syntax syntax = {
        .operands = "SUBMISSIONS --week N --out DIR | --check [DIR]",
        .summary = "Checks the tests that students wrote, runs every compiler on the valid ones,\n"
                   "and credits those that catch planted bugs or classmates' compilers.",
        .notes = "Exit status: 0 done, 1 with --check some test is not valid, 2 a usage error or\n"
                 "our own fault, 3 scores are pending.",
        .most_operands = 1,
        .entries = entries,
    };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = options_parse(&syntax, arguments, &error);
    int status = operands ? carry_out(&typed, operands[0], &error) : EXIT_TROUBLE;
    return error ? options_complain("%s", error->message) : status;
}
