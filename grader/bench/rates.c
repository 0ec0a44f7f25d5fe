// Asks the reference for each program's counts.

#include "bench/rates.h"

#include "kernels/kernels.h"
#include "report/timings.h"
#include "support/files.h"
#include "support/text.h"

static bool find_count(const Output *counts, const char *key, double *value) {
    g_autofree char *text = process_find_line(counts, key);
    *value = text ? g_ascii_strtod(text, NULL) : 0;
    return text != NULL;
}

static bool read_counts(const Course *course, const Test *test, Rate *rate, GError **error) {
    g_autofree char *week = g_strdup_printf("%d", course_last_week(course)->number);
    // Dead lanes and regrouped folds would add to the work, or hide some of it.
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), WITHOUT_VARIABLE, "vectors,folds", TRUE);
    Process process = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){course->reference, "--week", week, "show", "counts",
                                           test->path, NULL},
        .limits = {.seconds = 60, .memory = 2048 * MEBIBYTE, .output = MEBIBYTE},
        .environment = (const char *const *)environment,
    });
    bool found = process_succeeded(&process) &&
                 find_count(&process.out, "float_ops ", &rate->float_ops) &&
                 find_count(&process.out, "buffer_bytes ", &rate->bytes);
    g_autofree char *said = text_excerpt(process.err.bytes, process.err.length);
    process_free(&process);
    return found || error_set(error, "the reference gave no counts for %s: %s", test->name, said);
}

static void clear_rate(void *rate) {
    g_free(((Rate *)rate)->name);
}

GArray *rates_gather(const Course *course, const Grade *grade, GError **error) {
    g_autoptr(GArray) rates = g_array_new(FALSE, FALSE, sizeof(Rate));
    g_array_set_clear_func(rates, clear_rate);
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        Rate rate = {.timing = test->timing};
        if (rate.timing.seconds <= 0) {
            continue;
        }
        if (!read_counts(course, test, &rate, error)) {
            return NULL;
        }
        rate.name = timings_name(test);
        g_array_append_val(rates, rate);
    }
    return g_steal_pointer(&rates);
}
