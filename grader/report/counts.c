// Shows each kernel's counts, and beside them its time if it ran on a GPU.

#include "report/counts.h"

#include "report/timings.h"

#include <inttypes.h>

// More would push the failures off the screen.
enum { MOST_ROWS = 10 };

static const GpuCount columns[] = {COUNT_LOADED, COUNT_TRANSACTIONS, COUNT_CONFLICTS, COUNT_SPAN};

static bool is_shown(const Grade *grade, const Test *test, bool verbose) {
    bool is_limited =
        test->limits[COUNT_LOADED].applies || test->limits[COUNT_TRANSACTIONS].applies ||
        test->limits[COUNT_CONFLICTS].applies || test->limits[COUNT_SHARED_LOADED].applies;
    return test->figures.is_counted &&
           (verbose || (is_limited && test->week == grade->week->number));
}

static void print_heading(Style style, FILE *stream) {
    fprintf(stream, "%s%-32s", style.strong, "CUDA, counted on the CPU");
    for (size_t column = 0; column < G_N_ELEMENTS(columns); column++) {
        fprintf(stream, " %12s", count_name(columns[column]));
    }
    fprintf(stream, " %10s%s\n", "on a GPU", style.plain);
}

static void print_row(const Test *test, FILE *stream) {
    g_autofree char *name = timings_name(test);
    fprintf(stream, "  %-30.30s", name);
    for (size_t column = 0; column < G_N_ELEMENTS(columns); column++) {
        fprintf(stream, " %12" PRIu64, test->figures.counts.of[columns[column]]);
    }
    if (test->figures.device_seconds > 0) {
        fprintf(stream, " %7.3f ms\n", test->figures.device_seconds * 1e3);
    } else {
        fprintf(stream, " %10s\n", "-");
    }
}

void counts_print(const Grade *grade, bool verbose, Style style, FILE *stream) {
    size_t rows = 0;
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (!is_shown(grade, test, verbose)) {
            continue;
        }
        if (rows++ == 0) {
            print_heading(style, stream);
        }
        if (verbose || rows <= MOST_ROWS) {
            print_row(test, stream);
        }
    }
    if (!verbose && rows > MOST_ROWS) {
        fprintf(stream, "  and %zu more, which -v shows\n", rows - MOST_ROWS);
    }
    if (rows > 0) {
        fprintf(stream, "  %s`uirlab gpu FILE` shows every count of a program, line by line.%s\n\n",
                style.faint, style.plain);
    }
}

void counts_add_json(cJSON *object, const GpuFigures *figures) {
    cJSON *counts = figures->is_counted ? cJSON_AddObjectToObject(object, "counts") : NULL;
    for (GpuCount count = 0; counts && count < COUNT_KINDS; count++) {
        cJSON_AddNumberToObject(counts, count_name(count), (double)figures->counts.of[count]);
    }
    if (figures->device_seconds > 0) {
        cJSON_AddNumberToObject(object, "gpu_seconds", figures->device_seconds);
    }
}
