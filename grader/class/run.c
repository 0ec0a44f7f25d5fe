// The steps, in order: read and check all that the instructor gave, store the sources, test, time,
// and report. Only one submission is in memory at a time. A run that is cut short at any point
// leaves nothing that the next one cannot use or replace.

#include "class/run.h"

#include "class/intake/flags.h"
#include "class/lateness.h"
#include "class/marks.h"
#include "class/own_tests.h"
#include "class/report/reports.h"
#include "class/state.h"
#include "class/students.h"
#include "class/work/dispatch.h"
#include "commands/commands.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"
#include "workspace/zip.h"

#include <inttypes.h>
#include <unistd.h>

// The instructor's own files: never a submission, and never for one to read.
static char **own_paths(const Class *class) {
    const ClassOptions *options = class->options;
    const char *paths[] = {options->out,        options->roster,      options->policy,
                           options->times,      class->policy->times, class->policy->hidden_tests,
                           options->submissions};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t index = 0; index < G_N_ELEMENTS(paths); index++) {
        g_autofree char *path = paths[index] ? files_absolute(paths[index]) : NULL;
        if (path) {
            g_strv_builder_add(builder, path);
        }
    }
    return g_strv_builder_end(builder);
}

static bool read_inputs(Class *class, GError **error) {
    const ClassOptions *options = class->options;
    if (!zip_is_available()) {
        return error_set(error, "this uirlab was built without libarchive; " ZIP_ADVICE);
    }
    if (!class_read_rules(class, options->week, options->policy, error)) {
        return false;
    }
    class->settings.unconfined = options->unconfined;
    class->settings.secrets = own_paths(class);
    const char *column = options->column ? options->column : class->policy->column;
    return (!options->roster || (class->roster = roster_read(options->roster, column, error))) &&
           (class->download = download_open(options->submissions, class->policy->quota,
                                            (const char *const *)class->settings.secrets, error)) &&
           students_gather(class, error) && lateness_prepare(class, error);
}

// A cluster's nodes may allow what the machine in front of them does not, so each finds out itself.
static bool check_confinement(const Class *class, GError **error) {
    g_autoptr(Confinement) confinement = NULL;
    g_autoptr(GError) refusal = NULL;
    return class->options->slurm ||
           settings_confine(&class->settings, class->course, &confinement, &refusal) ||
           error_set(error,
                     "%s\nNothing was graded. With --unconfined, students' code would run "
                     "with all of your rights.",
                     refusal->message);
}

static bool store_entry(const Class *class, const State *state, const Answers *answers,
                        Student *student, Entry *entry, GError **error) {
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Sources) sources = sources_read(entry->handin, class->policy->quota, &refusal);
    if (!sources) {
        entry->refusal = text_safe_line(refusal->message);
        return true;
    }
    flags_find(answers, sources, student->flags);
    entry->digest = sources_digest(sources->files);
    g_autofree char *folder = g_build_filename(state->folder, "sources", NULL);
    g_autofree char *zip = g_strconcat(folder, "/", entry->digest, ".zip", NULL);
    return g_file_test(zip, G_FILE_TEST_EXISTS) ||
           (files_make_folder(folder, error) && zip_write(sources->files, zip, error));
}

// Adds to `digests` those of all different sources.
static bool store_sources(const Class *class, const State *state, GPtrArray *digests,
                          GError **error) {
    g_autoptr(Answers) answers = answers_read(class->course);
    g_autoptr(GHashTable) first_owners = g_hash_table_new(g_str_hash, g_str_equal);
    Progress progress = progress_new(stderr);
    for (guint index = 0; index < class->students->len && !interrupt_signal(); index++) {
        Student *student = class->students->pdata[index];
        for (guint at = 0; at < student->entries->len; at++) {
            Entry *entry = student->entries->pdata[at];
            if (!store_entry(class, state, answers, student, entry, error)) {
                return false;
            }
            Student *first =
                entry->digest ? g_hash_table_lookup(first_owners, entry->digest) : student;
            if (!first) {
                g_hash_table_insert(first_owners, entry->digest, student);
                g_ptr_array_add(digests, entry->digest);
            } else if (first != student) {
                class_remark(student->flags, "has the very same files as %s", first->id);
            }
        }
        progress_show_count(&progress, "reading", index + 1, class->students->len,
                            "nothing is run yet");
    }
    progress_clear(&progress);
    return !interrupt_signal();
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

// Where the policy has no seed, the first run makes one from everybody's sources: no student can
// know it, and yet the same download gives the same grades anywhere.
static bool choose_seed(Class *class, State *state, const GPtrArray *digests, GError **error) {
    if (class->policy->has_seed) {
        return true;
    }
    if (!json_string(state->json, "seed")) {
        g_autoptr(GPtrArray) sorted = g_ptr_array_copy((GPtrArray *)digests, NULL, NULL);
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

static char *find_results(const Class *class, const State *state, GError **error) {
    g_autofree char *hash = settings_hash(&class->settings, class->course, error);
    return hash ? g_strconcat(state->folder, "/results-", hash, NULL) : NULL;
}

// A regrade that was cut short carries on, rather than start once more.
static bool prepare_results(Class *class, State *state, const Dispatch *dispatch, GError **error) {
    if (!(class->settings.folder = find_results(class, state, error)) ||
        (class->options->slurm && !dispatch_cancel_slurm(dispatch, error))) {
        return false;
    }
    if (class->options->regrade && !json_string(state->json, "regrading")) {
        files_remove(class->settings.folder);
        if (!state_remember(state, "regrading", "yes", error)) {
            return false;
        }
    }
    return settings_save(&class->settings, error);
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

static bool run_phase(Class *class, const Dispatch *dispatch, const GPtrArray *digests, Phase phase,
                      GError **error) {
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
    return (class->options->slurm ? dispatch_to_slurm : dispatch_here)(dispatch, due, phase,
                                                                       error) &&
           !interrupt_signal();
}

// A student must not fail because a neighbour used up the machine's memory.
static int choose_jobs(const Class *class) {
    size_t each = MAX(class->week->limits.memory, class->settings.limits.memory);
    size_t all = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return class->options->jobs > 0 ? class->options->jobs
                                    : (int)CLAMP(all / each, 1, g_get_num_processors());
}

static bool check_nothing_changed(const Class *class, const State *state, GError **error) {
    g_autofree char *folder = find_results(class, state, error);
    if (!folder || g_str_equal(folder, class->settings.folder)) {
        return folder != NULL;
    }
    files_remove(class->settings.folder); // some of it is not what its name says
    return error_set(error, "the tests or the toolkit changed during the run; run it again");
}

static bool grade_class(Class *class, GError **error) {
    g_autoptr(State) state = state_open(class->options->out, class->options->week, error);
    if (!state) {
        return false;
    }
    const Dispatch dispatch = {class->course, &class->settings, choose_jobs(class), state->scratch,
                               class->options->sbatch_options};
    g_autoptr(GPtrArray) digests = g_ptr_array_new();
    bool stored = store_sources(class, state, digests, error);
    download_discard_files(class->download);
    return stored && choose_seed(class, state, digests, error) && marks_prepare(class, error) &&
           prepare_results(class, state, &dispatch, error) &&
           run_phase(class, &dispatch, digests, PHASE_TESTS, error) &&
           run_phase(class, &dispatch, digests, PHASE_TIMING, error) &&
           own_tests_credit(class, dispatch.jobs, error) &&
           check_nothing_changed(class, state, error) &&
           reports_write(class, json_field(state->json, "students"), error) &&
           state_finish(state, class, error);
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
    bool done = read_inputs(&class, error) && check_confinement(&class, error) &&
                grade_class(&class, error);
    int status = done ? exit_status(&class) : EXIT_TROUBLE;
    class_free(&class);
    if (interrupt_signal() && !done) {
        g_clear_error(error);
        error_set(error, "interrupted; the same command carries on from here");
    }
    return status;
}
