// `uirlab pool`: pools and credits a class's tests, or with --check vets one student's.

#include "class/take_in.h"
#include "commands/commands.h"
#include "commands/options.h"
#include "pool/pool.h"
#include "support/files.h"
#include "support/text.h"
#include "workspace/workspace.h"

#include <stdio.h>

typedef struct {
    char *week, *out, *jobs, *most, *bug_points, *class_points, *goal, *released;
    char **bugs, **known, **sbatch;
    gboolean check, slurm, unconfined;
} Typed;

static bool read_number(const char *option, const char *text, int least, int most, int *value,
                        GError **error) {
    uint64_t number = (uint64_t)*value;
    bool valid = options_number(option, text, (uint64_t)least, (uint64_t)most, &number, error);
    *value = (int)number;
    return valid;
}

static bool read_rules(const Typed *typed, PoolRules *rules, GError **error) {
    *rules = USUAL_POOL_RULES;
    rules->bugs = typed->bugs;
    rules->known = typed->known;
    return read_number("--most", typed->most, 1, POOL_MOST_TESTS, &rules->most_tests, error) &&
           read_number("--bug-points", typed->bug_points, 0, POOL_MOST_POINTS, &rules->bug_points,
                       error) &&
           read_number("--class-points", typed->class_points, 0, POOL_MOST_POINTS,
                       &rules->class_points, error) &&
           read_number("--goal", typed->goal, 1, 100, &rules->goal_percent, error);
}

static int check_own(const ClassOptions *options, PoolRules rules, GError **error) {
    const char *folder = options->submissions;
    g_autoptr(Workspace) workspace = workspace_open(folder, options->week ? NULL : error);
    g_autoptr(Course) course = workspace || options->week ? course_open(error) : NULL;
    if (!course) {
        return EXIT_TROUBLE;
    }
    const char *root = workspace ? workspace->root : folder ? folder : ".";
    const Settings settings = {.week = options->week ? options->week : workspace->week,
                               .unconfined = true};
    const Dispatch dispatch = {course, &settings,
                               .jobs = options->jobs ? options->jobs : (int)g_get_num_processors()};
    g_autoptr(Snapshot) files = snapshot_take(root, TAKE_CODE, error);
    g_autoptr(Pool) pool = files ? pool_new(&dispatch, rules, error) : NULL;
    if (!pool) {
        return EXIT_TROUBLE;
    }
    pool_add_author(pool, (Author){0}, files);
    if (!pool_vet(pool, error)) {
        return EXIT_TROUBLE;
    }
    const Author *author = &g_array_index(pool->authors, Author, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    pool_describe_offers(pool, author, text);
    guint valid = pool->tests->len, offered = author->offers->len;
    printf("%s\n%u of your %u tests would go into week %d's pool.\n", text->str, valid, offered,
           settings.week);
    return valid > 0 && valid == offered ? EXIT_PASSED : EXIT_FAILED;
}

static int print_summary(const Pool *pool, const char *out) {
    FOR_EACH_IN(Author, author, pool->authors) {
        if (author->refusal) {
            printf("Refused %s: %s\n", author->compiler.name, author->refusal);
        }
    }
    g_autofree char *faults = pool_describe_faults(pool);
    fputs(faults, stdout);
    g_autofree char *shown = text_safe_line(out);
    printf("%s\nThe pool has %u tests, from %u submissions.\nIn %s, pool.csv has the scores, and "
           "feedback/ and pool/ are for students.\n",
           confinement_describe(pool->confinement), pool->tests->len, pool->authors->len, shown);
    if (!pool_is_settled(pool)) {
        puts("The scores are pending: run the same command again to finish them.");
    }
    return pool_is_settled(pool) ? EXIT_PASSED : EXIT_PENDING;
}

static int pool_class(const ClassOptions *options, PoolRules rules, int released, GError **error) {
    Class class = class_new(options);
    bool taken = class_take_in(&class, error);
    class.settings.last_borrowable_week = released;
    Pool *pool = taken ? pool_of_class(&class, rules, options->out, error) : NULL;
    int status = pool ? print_summary(pool, options->out) : class_give_up(error);
    g_clear_pointer(&pool, pool_free);
    class_free(&class);
    return status;
}

static int carry_out(char **operands, void *context, GError **error) {
    const Typed *typed = context;
    ClassOptions options = {.command = "pool",
                            .submissions = operands[0],
                            .out = typed->out,
                            .unconfined = typed->unconfined,
                            .slurm = typed->slurm,
                            .sbatch_options = (const char *const *)typed->sbatch};
    PoolRules rules;
    int released = 0;
    if (!read_number("--week", typed->week, 1, MOST_WEEKS, &options.week, error) ||
        !read_number("-j", typed->jobs, 1, OPTIONS_MOST_JOBS, &options.jobs, error) ||
        !read_number("--release", typed->released, 0, MOST_WEEKS, &released, error) ||
        !read_rules(typed, &rules, error)) {
        return EXIT_TROUBLE;
    }
    if (typed->check) {
        return check_own(&options, rules, error);
    }
    if (!operands[0] || !options.week || !typed->out || !*typed->out) {
        error_set(error, "say `uirlab pool SUBMISSIONS --week N --out DIR`, or to check tests of "
                         "your own, `uirlab pool --check`");
        return EXIT_TROUBLE;
    }
    return pool_class(&options, rules, released, error);
}

int command_pool(char **arguments) {
    Typed typed = {0};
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
        {"jobs", 'j', 0, text, &typed.jobs, "Run N compilers at once (default: one a core)", "N"},
        {"slurm", 0, 0, flag, &typed.slurm, "Spread the work over a Slurm cluster", NULL},
        {"sbatch", 0, 0, list, &typed.sbatch, "Give sbatch this option", "OPTION"},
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
    int status = options_run(&syntax, arguments, carry_out, &typed);
    g_strfreev(typed.bugs);
    g_strfreev(typed.known);
    g_strfreev(typed.sbatch);
    return status;
}
