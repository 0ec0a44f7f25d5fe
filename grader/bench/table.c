// A row for each kernel, and below them a row for each of the machine's roofs.

#include "bench/table.h"

#include "report/timings.h"

enum { NAME_WIDTH = 24 };

// printf would pad by bytes.
static void print_name(const char *name, FILE *stream) {
    fprintf(stream, "  %s%*s", name, (int)MAX(0, NAME_WIDTH - 2 - g_utf8_strlen(name, -1)), "");
}

static void print_rate(const Rate *rate, FILE *stream) {
    const KernelTiming *timing = &rate->timing;
    g_autofree char *time = timings_describe(timing->seconds, timing->spread);
    g_autofree char *ratio = timings_ratio(timing, timing->ratio);
    g_autofree char *full = timings_ratio(timing, timing->full_ratio);
    print_name(rate->name, stream);
    fprintf(stream, " %17s %9.2f %8.2f %9s %8s\n", time, rate->float_ops / timing->seconds / 1e9,
            rate->bytes / timing->seconds / 1e9, ratio, full);
}

void table_print(const GArray *rates, const Machine *machine, FILE *stream) {
    Style style = style_for(stream);
    fprintf(stream, "%s%-*s %17s %9s %8s %9s %8s%s\n", style.strong, NAME_WIDTH, "Kernel",
            "time (spread)", "GFLOP/s", "GB/s", "solution", "full", style.plain);
    int turns = 0, disturbed = 0;
    for (guint index = 0; index < rates->len; index++) {
        const Rate *rate = &g_array_index(rates, Rate, index);
        print_rate(rate, stream);
        turns += rate->timing.samples;
        disturbed += rate->timing.disturbed;
    }
    fprintf(stream, "%sThis machine's limits%s\n", style.strong, style.plain);
    for (const Roof *roof = machine->roofs; roof < machine->roofs + machine->count; roof++) {
        g_autofree char *name = machine_roof_name(roof);
        print_name(name, stream);
        fprintf(stream, " %17s %9.2f %8.2f\n", "", roof->flops / 1e9, roof->bandwidth / 1e9);
    }
    fprintf(
        stream,
        "\n%sThe last two columns are your time over that of the lab's solution and of the full\n"
        "reference; above 1 is slower. GB/s counts each buffer once.%s\n",
        style.faint, style.plain);
    if (disturbed > turns / 4) {
        fprintf(stream,
                "%sNote:%s the machine was busy in %d of %d turns, so these figures are rough.\n",
                style.doubt, style.plain, disturbed, turns);
    }
}
