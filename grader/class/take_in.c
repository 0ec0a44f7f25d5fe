// Nothing is written until all inputs have been checked. Only one submission is in memory at a
// time.

#include "class/take_in.h"

#include "class/intake/flags.h"
#include "class/lateness.h"
#include "class/state.h"
#include "class/students.h"
#include "commands/commands.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"
#include "workspace/zip.h"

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
    if (options->sbatch_options && !options->slurm) {
        return error_set(error, "--sbatch is for use with --slurm");
    }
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

static bool store_entry(const Class *class, const Answers *answers, Student *student, Entry *entry,
                        GError **error) {
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Sources) sources = sources_read(entry->handin, class->policy->quota, &refusal);
    if (!sources) {
        entry->refusal = text_safe_line(refusal->message);
        return true;
    }
    flags_find(answers, sources, student->flags);
    entry->digest = sources_store(sources->files, class->settings.store, error);
    return entry->digest != NULL;
}

static bool store_sources(Class *class, GError **error) {
    g_autoptr(Answers) answers = answers_read(class->course);
    g_autoptr(GHashTable) first_owners = g_hash_table_new(g_str_hash, g_str_equal);
    Progress progress = progress_new(stderr);
    for (guint index = 0; index < class->students->len && !interrupt_signal(); index++) {
        Student *student = class->students->pdata[index];
        for (guint at = 0; at < student->entries->len; at++) {
            Entry *entry = student->entries->pdata[at];
            if (!store_entry(class, answers, student, entry, error)) {
                return false;
            }
            Student *first =
                entry->digest ? g_hash_table_lookup(first_owners, entry->digest) : student;
            if (!first) {
                g_hash_table_insert(first_owners, entry->digest, student);
                g_ptr_array_add(class->digests, entry->digest);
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

// A student must not fail because a neighbour used up the machine's memory.
static int choose_jobs(const Class *class) {
    size_t each = MAX(class->week->limits.memory, class->settings.limits.memory);
    size_t all = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return class->options->jobs > 0 ? class->options->jobs
                                    : (int)CLAMP(all / each, 1, g_get_num_processors());
}

bool class_take_in(Class *class, GError **error) {
    const ClassOptions *options = class->options;
    if (!read_inputs(class, error) || !check_confinement(class, error) ||
        !(class->state = state_open(options, error))) {
        return false;
    }
    class->settings.store = g_strdup(class->state->folder);
    class->dispatch = (Dispatch){class->course,         &class->settings, choose_jobs(class),
                                 class->state->scratch, options->slurm,   options->sbatch_options};
    bool stored = (!options->slurm || dispatch_cancel_slurm(&class->dispatch, error)) &&
                  store_sources(class, error);
    download_discard_files(class->download);
    return stored;
}

int class_give_up(GError **error) {
    if (interrupt_signal()) {
        g_clear_error(error);
        error_set(error, "interrupted; the same command carries on from here");
    }
    return EXIT_TROUBLE;
}
