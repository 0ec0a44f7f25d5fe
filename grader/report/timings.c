// Shows each kernel's time beside the solution's, and from the week that scores it, its band.

#include "report/timings.h"

char *timings_describe(double seconds, double spread) {
    return g_strdup_printf("%.3f ms (%2.0f%%)", seconds * 1e3, spread * 100);
}

char *timings_ratio(const KernelTiming *timing, double ratio) {
    return timing->is_same_code && ratio == timing->ratio ? g_strdup("same C")
                                                          : g_strdup_printf("%.2fx", ratio);
}

char *timings_name(const Test *test) {
    g_autofree char *name = g_path_get_basename(test->name);
    const char *dot = strrchr(name, '.');
    return g_strndup(name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

static void print_band(const Grade *grade, const Test *test, FILE *stream) {
    const KernelTiming *timing = &test->timing;
    g_autofree char *full = timings_ratio(timing, timing->full_ratio);
    fprintf(stream, " %7s", full);
    if (timing->band != NO_BAND) {
        fprintf(stream, " %5d%%", timing->points_percent);
    } else {
        fprintf(stream, " %6s", test->week == grade->week->number ? "?" : "-");
    }
}

static void print_row(const Grade *grade, const Test *test, FILE *stream) {
    const KernelTiming *timing = &test->timing;
    g_autofree char *name = timings_name(test);
    g_autofree char *own = timings_describe(timing->seconds, timing->spread);
    g_autofree char *other = timings_describe(timing->reference_seconds, timing->reference_spread);
    g_autofree char *ratio = timings_ratio(timing, timing->ratio);
    fprintf(stream, "  %-22s %17s %17s %7s", name, own, other, ratio);
    if (grade->week->bands.count > 0) {
        print_band(grade, test, stream);
    }
    fputc('\n', stream);
}

static void print_legend(const SpeedBands *bands, Style style, FILE *stream) {
    fprintf(stream, "  %sMedians, with their spread. A ratio above 1 is slower", style.faint);
    fputs(bands->count ? "; `full` is the ratio to the\n  full reference. Of this week's kernels, "
                         "a ratio of at most\n  "
                       : ". This week, speed is not scored",
          stream);
    for (int index = 0; index < bands->count; index++) {
        fprintf(stream, "%s%g earns %d%%", index ? ", " : "",
                bands->items[index].time_percent / 100.0, bands->items[index].points_percent);
    }
    fprintf(stream, ".%s\n\n", style.plain);
}

void timings_print(const Grade *grade, Style style, FILE *stream) {
    const SpeedBands *bands = &grade->week->bands;
    bool any = false;
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (test->timing.seconds <= 0) {
            continue;
        }
        if (!any) {
            fprintf(stream, "%s%-24s %17s %17s %7s%s%s\n", style.strong, "Time of one call",
                    "this compiler", "lab's solution", "ratio",
                    bands->count ? "    full  earns" : "", style.plain);
        }
        any = true;
        print_row(grade, test, stream);
    }
    if (any) {
        print_legend(bands, style, stream);
    }
}
