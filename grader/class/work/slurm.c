// Sends tasks as job arrays, one task for each submission. The nodes must see the course and the
// results under the same paths as we do.

#include "class/work/dispatch.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/interrupt.h"

enum {
    TASKS_AN_ARRAY = 1000, // Slurm's usual MaxArraySize is 1001
    SPARE_MEBIBYTES = 512, // for the grader, beside what a submission may use
    NAME_DIGITS = 12,
    MOST_FAILED_LOOKS = 30, // a busy controller fails to answer now and then
    TICK_MICROSECONDS = 100000,
    MOST_TICKS_BETWEEN_LOOKS = 100,
};

// Everything that varies is an argument, so no name of anybody's is ever part of a script.
static const char script[] =
    "#!/bin/sh\n"
    "# One task of `uirlab class --slurm`. Arguments: uirlab, the results' folder, the phase, and\n"
    "# the line of PHASE.list at which this array starts.\n"
    "digest=$(sed -n \"$(($4 + SLURM_ARRAY_TASK_ID))p\" \"$2/$3.list\")\n"
    "log=$2/$digest" FAULT_ENDING "\n"
    "echo \"Slurm's job $SLURM_JOB_ID did not finish.\" >\"$log\"\n"
    "\"$1\" class \"$2\" --task \"$digest\" --phase \"$3\" -j \"$SLURM_CPUS_ON_NODE\" 2>>\"$log\" "
    "&&\n"
    "    rm \"$log\"\n";

// Sets `out`, if it is not NULL, to what the command printed. This is not process_run, which starts
// nothing once we are interrupted: that is just when scancel is needed.
static bool run(const char *const *arguments, char **out, GError **error) {
    g_autofree char *printed = NULL, *said = NULL;
    g_autoptr(GError) refusal = NULL;
    int status;
    if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &printed,
                      &said, &status, &refusal)) {
        return error_set(error, "--slurm needs Slurm's %s (Debian: slurm-client): %s", arguments[0],
                         refusal->message);
    }
    if (out) {
        *out = g_steal_pointer(&printed);
    }
    return g_spawn_check_wait_status(status, NULL) ||
           error_set(error, "%s failed: %s", arguments[0], g_strstrip(said));
}

// All jobs for one --out folder have the same name, by which a later run finds them.
static char *name_option(const Dispatch *dispatch, const char *option) {
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, dispatch->settings->store, -1);
    return g_strdup_printf("%s=uirlab-%.*s", option, NAME_DIGITS, hash);
}

static bool count_tasks(const Dispatch *dispatch, size_t *count, GError **error) {
    g_autofree char *name = name_option(dispatch, "--name");
    g_autofree char *lines = NULL;
    if (!run((const char *const[]){"squeue", "--noheader", "--array", "--all", "--format=%i",
                                   "--me", name, NULL},
             &lines, error)) {
        return false;
    }
    *count = 0;
    for (const char *cursor = lines; cursor && *cursor; cursor++) {
        *count += *cursor == '\n';
    }
    return true;
}

static bool cancel(const Dispatch *dispatch, GError **error) {
    g_autofree char *name = name_option(dispatch, "--name");
    return run((const char *const[]){"scancel", "--user", g_get_user_name(), name, NULL}, NULL,
               error);
}

static bool wait_for_tasks(const Dispatch *dispatch, const char *work, size_t total,
                           GError **error) {
    Progress progress = progress_new(stderr);
    size_t left = 1;
    for (int looks = 1, failures = 0; !interrupt_signal(); looks++) {
        g_autoptr(GError) refusal = NULL;
        failures = count_tasks(dispatch, &left, &refusal) ? 0 : failures + 1;
        if (failures == MOST_FAILED_LOOKS) {
            return error_set(error, "%s", refusal->message);
        }
        if (left == 0) {
            break;
        }
        if (total > 0) {
            progress_show_count(&progress, work, total - MIN(left, total), total, "on Slurm");
        }
        for (int tick = 0; tick < MIN(looks, MOST_TICKS_BETWEEN_LOOKS) && !interrupt_signal();
             tick++) {
            g_usleep(TICK_MICROSECONDS);
        }
    }
    progress_clear(&progress);
    return true;
}

bool dispatch_cancel_slurm(const Dispatch *dispatch, GError **error) {
    return cancel(dispatch, error) && wait_for_tasks(dispatch, NULL, 0, error);
}

// Slurm must not end a task for memory that the limits allow: that would look like a crash.
static size_t mebibytes_wanted(const Dispatch *dispatch) {
    const Week *week = course_week(dispatch->course, dispatch->settings->week, NULL);
    size_t limit = MAX(week->limits.memory, dispatch->settings->limits.memory);
    return MAX(limit, week->build_limits.memory) / MEBIBYTE + SPARE_MEBIBYTES;
}

static bool submit(const Dispatch *dispatch, Phase phase, guint first, guint count,
                   GError **error) {
    const char *folder = dispatch->settings->folder;
    g_autofree char *name = name_option(dispatch, "--job-name");
    g_autofree char *array = g_strdup_printf("--array=0-%u", count - 1);
    g_autofree char *memory = g_strdup_printf("--mem=%zuM", mebibytes_wanted(dispatch));
    g_autofree char *path = g_build_filename(folder, "task.sh", NULL);
    g_autofree char *program = files_program();
    g_autofree char *line = g_strdup_printf("%u", first + 1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sbatch", "--nodes=1", "--ntasks=1", memory, "--export=ALL",
                            NULL);
    if (dispatch->sbatch_options) {
        g_strv_builder_addv(builder, (const char **)dispatch->sbatch_options);
    }
    if (phase == PHASE_TIMING) {
        g_strv_builder_add(builder, "--exclusive");
    }
    // Slurm would read a % in the path of an output file as a pattern, so the script keeps the log.
    g_strv_builder_add_many(builder, name, array, "--chdir", folder, "--output=/dev/null", path,
                            program, folder, dispatch_phase_name(phase), line, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return run((const char *const *)words, NULL, error);
}

static bool write_plan(const Dispatch *dispatch, const GPtrArray *digests, Phase phase,
                       GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint index = 0; index < digests->len; index++) {
        g_string_append_printf(list, "%s\n", (const char *)digests->pdata[index]);
    }
    g_autofree char *list_path =
        settings_file(dispatch->settings, dispatch_phase_name(phase), ".list");
    g_autofree char *script_path = settings_file(dispatch->settings, "task", ".sh");
    return g_file_set_contents(list_path, list->str, -1, error) &&
           g_file_set_contents(script_path, script, -1, error);
}

// One array at a time, which keeps within the number of jobs that a cluster lets one user queue.
bool dispatch_to_slurm(const Dispatch *dispatch, const GPtrArray *digests, Phase phase,
                       GError **error) {
    bool sound = write_plan(dispatch, digests, phase, error);
    for (guint first = 0; sound && first < digests->len && !interrupt_signal();
         first += TASKS_AN_ARRAY) {
        guint count = MIN(TASKS_AN_ARRAY, digests->len - first);
        sound = submit(dispatch, phase, first, count, error) &&
                wait_for_tasks(dispatch, dispatch_phase_name(phase), count, error);
    }
    if (!sound || interrupt_signal()) {
        cancel(dispatch, NULL);
    }
    return sound;
}
