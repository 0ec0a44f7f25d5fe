// Runs the emulator, and puts lines of the text to what it says: see harness/emulator.h.

#include "gpu/cuda.h"
#include "gpu/harness/words.h"
#include "gpu/texts.h"
#include "kernels/source.h"

#include <inttypes.h>

enum { OFFSETS_AT_ONCE = 4096 };

// Replaces offsets in the library by the lines that they came from, or by 0 where that is unknown.
static void find_lines(const GpuProgram *program, const Toolchain *toolchain, LineCounts *places,
                       size_t count) {
    g_autoptr(Command) command = command_new("addr2line -s -e");
    g_ptr_array_add(command, g_strdup(program->unit.library));
    for (size_t index = 0; index < count; index++) {
        command_add(command, "%zx", places[index].number);
        places[index].number = 0;
    }
    g_autofree char *listing = NULL;
    Result result = toolchain_run(toolchain, command, &listing);
    result_free(&result);
    Span rest = {listing, strlen(listing)}, line;
    for (size_t index = 0; index < count && text_next_line(&rest, &line); index++) {
        if (text_starts_with(line, "kernel.cu:")) {
            places[index].number = g_ascii_strtoull(line.start + strlen("kernel.cu:"), NULL, 10);
        }
    }
}

static int compare_lines(const void *left, const void *right) {
    size_t a = ((const LineCounts *)left)->number, b = ((const LineCounts *)right)->number;
    return (a > b) - (a < b);
}

static void add_counts(GpuCounts *sum, const GpuCounts *counts) {
    for (GpuCount count = 0; count < COUNT_SPAN; count++) {
        sum->of[count] += counts->of[count];
    }
}

GArray *cuda_count_lines(const GpuProgram *program, const GpuRun *run) {
    g_autoptr(GArray) sites = g_array_copy(run->sites);
    for (guint first = 0; first < sites->len; first += OFFSETS_AT_ONCE) {
        find_lines(program, run->place->toolchain, &g_array_index(sites, LineCounts, first),
                   MIN(OFFSETS_AT_ONCE, sites->len - first));
    }
    g_array_sort(sites, compare_lines);
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(LineCounts));
    for (guint index = 0; index < sites->len; index++) {
        const LineCounts *site = &g_array_index(sites, LineCounts, index);
        LineCounts *last = lines->len ? &g_array_index(lines, LineCounts, lines->len - 1) : NULL;
        if (last && last->number == site->number) {
            add_counts(&last->counts, &site->counts);
        } else {
            g_array_append_vals(lines, site, 1);
        }
    }
    return lines;
}

static void read_counts(const GpuProgram *program, GpuRun *run, const Output *printed) {
    run->sites = g_array_new(FALSE, FALSE, sizeof(LineCounts));
    run->counts = (GpuCounts){{[COUNT_LAUNCHES] = program->plan.launches,
                               [COUNT_SCRATCH] = plan_bytes(&program->plan, ROLE_SCRATCH)}};
    for (Span rest = {printed->bytes, printed->length}, line; text_next_line(&rest, &line);) {
        char *numbers = (char *)line.start + strcspn(line.start, " ");
        if (text_starts_with(line, "site ")) {
            LineCounts site = {.number = g_ascii_strtoull(numbers, &numbers, 16)};
            for (GpuCount count = 0; count < COUNT_SPAN; count++) {
                site.counts.of[count] = g_ascii_strtoull(numbers, &numbers, 10);
            }
            add_counts(&run->counts, &site.counts);
            g_array_append_val(run->sites, site);
        } else if (text_starts_with(line, "span ")) {
            run->counts.of[COUNT_SPAN] = g_ascii_strtoull(numbers, NULL, 10);
        } else if (text_starts_with(line, "seconds ")) {
            run->seconds = g_ascii_strtod(numbers, NULL);
        }
    }
}

// `event` is "at OFFSET WHAT" or "line NUMBER WHAT".
static void append_event(GString *detail, const GpuProgram *program, const GpuRun *run,
                         const char *event) {
    bool is_offset = g_str_has_prefix(event, "at ");
    char *what;
    LineCounts place = {.number = g_ascii_strtoull(strchr(event, ' '), &what, is_offset ? 16 : 10)};
    if (is_offset && place.number) {
        find_lines(program, run->place->toolchain, &place, 1);
    }
    g_string_append_printf(detail, "%s\n", g_strchug(what));
    if (place.number) {
        Span line = source_line(program->text, place.number);
        g_autofree char *shown = text_excerpt(line.start, line.length);
        g_string_append_printf(detail, "  kernel.cu:%zu: %s\n", place.number, shown);
    }
}

static Result read_finding(const GpuProgram *program, const GpuRun *run, const Process *process) {
    g_autofree char *summary = process_find_line(&process->out, "finding ");
    if (!summary) {
        Result result = result_from_process(process, "the emulator");
        return process->code == EXIT_OWN_FAULT ? toolchain_fault(result, "run CUDA on the CPU")
                                               : result;
    }
    g_autoptr(GString) detail = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(process->out.bytes, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "at ") || g_str_has_prefix(*line, "line ")) {
            append_event(detail, program, run, *line);
        } else if (g_str_has_prefix(*line, "note ")) {
            g_string_append(detail, *line + strlen("note "));
        }
    }
    Result result = result_new(STATUS_WRONG, "%s", summary);
    result_detail(&result, "%s", detail->str);
    return result;
}

Result cuda_emulate(const GpuProgram *program, GpuRun *run) {
    g_autoptr(Command) command = command_new("");
    g_ptr_array_add(command, toolchain_path(run->place->toolchain, EMULATOR_NAME));
    g_ptr_array_add(command, g_strdup(program->unit.library));
    Process process;
    Result result = gpu_program_run(program, run, plan_elements(&program->plan, ROLE_BUFFER),
                                    command, program->variables, &process);
    if (result.status == STATUS_PASS && process.code == 0) {
        read_counts(program, run, &process.out);
    } else if (result.status == STATUS_PASS) {
        result = read_finding(program, run, &process);
    }
    process_free(&process);
    return result;
}
