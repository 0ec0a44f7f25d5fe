// Reads each thread's schedstat file in /proc, which opens with the two times in nanoseconds.

#include "kernels/scheduler.h"

#include "support/files.h"

SchedulerTimes scheduler_times(int process) {
    SchedulerTimes times = {0};
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", process);
    g_autoptr(GPtrArray) threads = files_list(folder, NULL);
    for (guint index = 0; threads && index < threads->len; index++) {
        g_autofree char *path = g_build_filename(folder, threads->pdata[index], "schedstat", NULL);
        g_autofree char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL)) {
            char *rest;
            times.running += g_ascii_strtod(text, &rest) / 1e9;
            times.waiting += g_ascii_strtod(rest, NULL) / 1e9;
        }
    }
    return times;
}
