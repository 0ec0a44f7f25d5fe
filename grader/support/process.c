// The portable half of running a program: everything but the keeper that watches it.

#include "support/process.h"

#include "support/interrupt.h"
#include "support/keeper.h"
#include "support/text.h"

#include <errno.h>
#include <glib.h>

Limits limits_or(Limits asked, Limits usual) {
    return (Limits){asked.seconds > 0 ? asked.seconds : usual.seconds,
                    asked.memory ? asked.memory : usual.memory,
                    asked.output ? asked.output : usual.output};
}

static void trim(Output *output, size_t limit) {
    output->length = MIN(output->length, limit);
    char *exact = g_malloc(output->length + 1);
    memcpy(exact, output->bytes, output->length);
    exact[output->length] = '\0';
    g_free(output->bytes);
    output->bytes = exact;
}

static void run_in_cell(const ProcessSpec *spec, Process *process) {
    Cell cell;
    if (!spec->sandbox) {
        keeper_run(spec, NULL, process);
    } else if (cell_open(&cell, spec)) {
        keeper_run(spec, &cell, process);
        cell_close(&cell);
    } else {
        process->end = PROCESS_FAILED;
        process->code = errno;
    }
}

Process process_run(const ProcessSpec *spec) {
    // The keeper cannot allocate. Pages that it never touches cost nothing.
    Process process = {
        .end = PROCESS_INTERRUPTED,
        .out.bytes = g_malloc(spec->limits.output + 1),
        .err.bytes = g_malloc(spec->limits.output + 1),
        .limits = spec->limits,
    };
    gint64 start = g_get_monotonic_time();
    if (!interrupt_signal()) {
        run_in_cell(spec, &process);
    }
    process.wall_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    trim(&process.out, spec->limits.output);
    trim(&process.err, spec->limits.output);
    return process;
}

bool process_succeeded(const Process *process) {
    return process->end == PROCESS_EXITED && process->code == 0;
}

char *process_describe(const Process *process) {
    switch (process->end) {
    case PROCESS_EXITED:
        return g_strdup_printf("exited with status %d", process->code);
    case PROCESS_SIGNALLED:
        return g_strdup_printf("was killed by signal %d (%s)", process->code,
                               g_strsignal(process->code));
    case PROCESS_TIMEOUT:
        return g_strdup_printf("was still running after %g s", process->limits.seconds);
    case PROCESS_MEMORY:
        return g_strdup_printf("used more than %zu MiB of memory",
                               process->limits.memory / MEBIBYTE);
    case PROCESS_OUTPUT:
        return g_strdup_printf("printed more than %zu KiB", process->limits.output / 1024);
    case PROCESS_CROWD:
        return g_strdup_printf("had more than %d processes at once", process->code);
    case PROCESS_DISK:
        return g_strdup("put more on the disk than it may");
    case PROCESS_NOT_STARTED:
        return g_strdup_printf("could not be started: %s", g_strerror(process->code));
    case PROCESS_FAILED:
        return g_strdup_printf("could not be supervised: %s", g_strerror(process->code));
    case PROCESS_INTERRUPTED:
        break;
    }
    return g_strdup("was interrupted");
}

char *process_find_line(const Output *output, const char *key) {
    for (Span rest = {output->bytes, output->length}, line; text_next_line(&rest, &line);) {
        if (text_starts_with(line, key)) {
            return text_safe(line.start + strlen(key), line.length - strlen(key));
        }
    }
    return NULL;
}

void process_free(Process *process) {
    g_clear_pointer(&process->out.bytes, g_free);
    g_clear_pointer(&process->err.bytes, g_free);
}
