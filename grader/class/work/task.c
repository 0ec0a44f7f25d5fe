// Grades, and keeps the faults of this machine out of the student's transcript.

#include "class/work/task.h"

#include "class/intake/sources.h"
#include "class/work/rebuild.h"
#include "confine/confined_oracle.h"
#include "support/files.h"
#include "support/interrupt.h"

#include <sys/statvfs.h>

enum { LEAST_FREE_MEBIBYTES = 32, LEAST_FREE_FILES = 100 };

typedef struct {
    const Course *course;
    const Settings *settings;
    const char *digest;
    GradeOptions options;
    GHashTable *chosen; // the names of the tests to run, if not all
    bool disk_was_full;
} Task;

typedef Transcript *Work(Task *task, GError **error);

static bool is_disk_full(void) {
    struct statvfs disk;
    return statvfs(g_get_tmp_dir(), &disk) == 0 &&
           (disk.f_bavail * disk.f_frsize < LEAST_FREE_MEBIBYTES * MEBIBYTE ||
            (disk.f_files > 0 && disk.f_favail < LEAST_FREE_FILES));
}

// Any program fails when it cannot write, so no failure counts while the disk is full.
static bool watch_disk(const Test *test, void *context) {
    Task *task = context;
    task->disk_was_full |= test->result.status != STATUS_PASS && is_disk_full();
    return !task->disk_was_full;
}

static bool is_chosen(const Test *test, void *context) {
    const Task *task = context;
    g_autofree char *name = transcript_test_name(test->name, task->settings->seed);
    return g_hash_table_contains(task->chosen, name);
}

static bool was_sound(const Task *task, GError **error) {
    if (task->disk_was_full) {
        return error_set(error, "the disk that holds %s has less than %d MiB free", g_get_tmp_dir(),
                         LEAST_FREE_MEBIBYTES);
    }
    return !interrupt_signal() || error_set(error, "interrupted");
}

static Transcript *test_sources(Task *task, GError **error) {
    const Settings *settings = task->settings;
    const Rebuild rebuild = {task->options, settings->build_seconds,
                             settings->last_borrowable_week};
    bool built;
    g_autoptr(Snapshot) files = sources_load(settings->store, task->digest, error);
    g_autoptr(Grade) grade =
        files ? rebuild_grade(task->course, files, &rebuild, &built, error) : NULL;
    if (!grade || !was_sound(task, error)) {
        return NULL;
    }
    transcript_hide_seed(grade);
    Transcript *transcript = g_new(Transcript, 1);
    *transcript = (Transcript){g_steal_pointer(&grade), built,
                               g_strdup(confinement_describe(task->options.confinement))};
    return transcript;
}

// Nobody vouches for students' tests, so their oracle is confined, beside a copy of them.
static Transcript *test_on_pool(Task *task, GError **error) {
    const Oracle plain = {.reference = task->course->reference, .week = task->settings->week};
    ConfinedOracle confined;
    bool opened = confined_oracle_open(&confined, &plain, task->options.confinement, error);
    g_autofree char *copy = opened ? g_build_filename(confined.folder, "pool", NULL) : NULL;
    Transcript *transcript = NULL;
    if (opened && files_copy(task->settings->pool_tests, copy, error)) {
        sandbox_share(confined.oracle.sandbox, copy);
        task->options.outside_tests = copy;
        task->options.oracle = &confined.oracle;
        transcript = test_sources(task, error);
        task->options.oracle = NULL;
    }
    confined_oracle_close(&confined);
    return transcript;
}

static void take_timings(Grade *grade, const Grade *timed) {
    for (guint index = 0; index < grade->tests->len; index++) {
        Test *test = grade->tests->pdata[index];
        for (guint other = 0; transcript_awaits_timing(test) && other < timed->tests->len;
             other++) {
            const Test *twin = timed->tests->pdata[other];
            if (g_str_equal(test->name, twin->name)) {
                result_free(&test->result);
                test->result = result_copy(&twin->result);
                test->timing = twin->timing;
            }
        }
    }
    grade->seconds += timed->seconds;
}

static Transcript *time_kernels(Task *task, GError **error) {
    const Week *week = course_week(task->course, task->settings->week, error);
    if (!week) {
        return NULL;
    }
    g_autoptr(Transcript) transcript = transcript_load(task->settings, task->digest, week);
    if (!transcript) {
        error_set(error, "there are no results to add the timings to");
        return NULL;
    }
    g_autofree char *folder = files_temporary_folder(error);
    if (!folder) {
        return NULL;
    }
    g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < transcript->grade->tests->len; index++) {
        const Test *test = transcript->grade->tests->pdata[index];
        if (transcript_awaits_timing(test)) {
            g_hash_table_add(chosen, test->name);
        }
    }
    task->chosen = chosen;
    task->options.choose = is_chosen;
    task->options.resumes_postponed = true;
    task->options.folder = folder; // empty, since no compiler is run
    task->options.built = &(Result){.status = STATUS_PASS};
    g_autoptr(Grade) timed = grade_run(task->course, &task->options, error);
    files_remove(folder);
    if (!timed || !was_sound(task, error)) {
        return NULL;
    }
    take_timings(transcript->grade, timed);
    return g_steal_pointer(&transcript);
}

// Sets up what all tasks have in common, around `work`.
static Transcript *carry_out(Task *task, Work *work, GError **error) {
    g_autoptr(Confinement) confinement = NULL;
    task->disk_was_full = is_disk_full();
    if (!was_sound(task, error) ||
        !settings_confine(task->settings, task->course, &confinement, error)) {
        return NULL;
    }
    g_autofree char *random = g_build_filename(task->settings->folder, "random", NULL);
    task->options.confinement = confinement;
    task->options.keep_folder = random;
    task->options.on_result = watch_disk;
    task->options.context = task;
    return work(task, error);
}

bool task_run(const Settings *settings, const char *digest, Phase phase, int jobs, GError **error) {
    g_autoptr(Course) course = course_open(error);
    g_autofree char *kernels = settings_file(settings, digest, ".kernels");
    if (!course || !files_make_folder(kernels, error)) {
        return false;
    }
    Task task = {course, settings, digest, settings_options(settings), NULL, false};
    task.options.jobs = jobs;
    task.options.postponed_folder = kernels;
    Work *work = phase == PHASE_TIMING  ? time_kernels
                 : settings->pool_tests ? test_on_pool
                                        : test_sources;
    Transcript *transcript = carry_out(&task, work, error);
    bool saved = transcript && transcript_save(transcript, settings, digest, error);
    g_clear_pointer(&transcript, transcript_free);
    return saved;
}

Transcript *task_replay(const Course *course, const Settings *settings, const char *digest,
                        const char *test_name, GError **error) {
    g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(chosen, (char *)test_name);
    Task task = {course, settings, digest, settings_options(settings), chosen, false};
    task.options.jobs = (int)g_get_num_processors();
    task.options.choose = is_chosen;
    return carry_out(&task, test_sources, error);
}
