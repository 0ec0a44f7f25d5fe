// On this machine the tasks are children, which die with us however we die.

#include "class/work/dispatch.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/text.h"

#include <math.h>

typedef struct {
    const Dispatch *dispatch;
    const GPtrArray *digests;
    Phase phase;
    char *program;
    char **environment;

    GMutex lock; // guards what follows
    Progress progress;
    size_t done, faults;
    GError *error;
} Queue;

const char *dispatch_phase_name(Phase phase) {
    return phase == PHASE_TESTS ? "grading" : "timing";
}

static bool leave_fault(const Queue *queue, const char *digest, const Process *task,
                        GError **error) {
    g_autofree char *path = settings_file(queue->dispatch->settings, digest, FAULT_ENDING);
    g_autofree char *ending = process_describe(task);
    g_autofree char *text = task->end == PROCESS_EXITED && task->err.length > 0
                                ? g_strdup(task->err.bytes)
                                : g_strconcat("the grader ", ending, NULL);
    if (process_succeeded(task)) {
        files_remove(path);
        return true;
    }
    return files_write(path, text, strlen(text), error);
}

static void take_turn(size_t index, void *context) {
    Queue *queue = context;
    if (g_atomic_pointer_get(&queue->error)) {
        return;
    }
    // A class that is smaller than the machine still uses all of it.
    int jobs = queue->dispatch->jobs;
    g_autofree char *own_jobs = g_strdup_printf(
        "-j%d", queue->phase == PHASE_TIMING ? jobs : MAX(1, jobs / (int)queue->digests->len));
    const char *digest = queue->digests->pdata[index];
    Process task = process_run(&(ProcessSpec){
        .arguments =
            (const char *const[]){queue->program, "class", queue->dispatch->settings->folder,
                                  "--task", digest, "--phase", dispatch_phase_name(queue->phase),
                                  own_jobs, NULL},
        .limits = {.seconds = INFINITY, .memory = SIZE_MAX, .output = MEBIBYTE},
        .environment = (const char *const *)queue->environment,
    });
    g_mutex_lock(&queue->lock);
    queue->faults += !process_succeeded(&task);
    if (!queue->error && !interrupt_signal()) {
        leave_fault(queue, digest, &task, &queue->error);
        g_autofree char *note = g_strdup_printf("%zu could not be graded", queue->faults);
        progress_show_count(&queue->progress, dispatch_phase_name(queue->phase), ++queue->done,
                            queue->digests->len, queue->faults ? note : "no faults");
    }
    g_mutex_unlock(&queue->lock);
    process_free(&task);
}

static bool run_here(const Dispatch *dispatch, const GPtrArray *digests, Phase phase,
                     GError **error) {
    g_autofree char *program = files_program();
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "TMPDIR", dispatch->scratch, TRUE);
    Queue queue = {dispatch, digests,     phase,
                   program,  environment, .progress = progress_new(stderr)};
    g_mutex_init(&queue.lock);
    parallel_for(digests->len, phase == PHASE_TIMING ? 1 : dispatch->jobs, take_turn, &queue);
    g_mutex_clear(&queue.lock);
    progress_clear(&queue.progress);
    if (queue.error) {
        g_propagate_error(error, queue.error);
    }
    return !queue.error;
}

bool dispatch_run(const Dispatch *dispatch, const GPtrArray *digests, Phase phase, GError **error) {
    return (dispatch->on_slurm ? dispatch_to_slurm : run_here)(dispatch, digests, phase, error) &&
           !interrupt_signal();
}

char *dispatch_fault(const Settings *settings, const char *digest) {
    g_autofree char *path = settings_file(settings, digest, FAULT_ENDING);
    g_autofree char *said = NULL;
    gsize length = 0;
    g_file_get_contents(path, &said, &length, NULL);
    return text_excerpt(said ? said : "", length);
}
