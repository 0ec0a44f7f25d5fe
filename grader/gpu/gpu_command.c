// `uirlab gpu`: takes one program through the GPU checks, and shows findings and counts.

#include "commands/commands.h"
#include "debug/target.h"
#include "gpu/gpu.h"
#include "report/counts.h"
#include "support/files.h"
#include "support/json_file.h"
#include "support/oracle.h"

#include <inttypes.h>
#include <stdio.h>

// One program may be far larger than a test.
enum { MOST_SECONDS = 3600 };

typedef struct {
    const char *given; // the path of a text, or NULL
    TargetWords words;
    char *target;
    gboolean skips_oracle, wants_json;
} Typed;

// A text that is given needs no compiler, so the reference stands in.
static Target *open_target(Typed *typed, GError **error) {
    TargetWords *words = &typed->words;
    g_autofree char *workspace = words->compiler || typed->given ? NULL : workspace_find(NULL);
    g_autoptr(Course) course = course_open(error);
    if (course && !workspace) {
        words->compiler = words->compiler ? words->compiler : g_strdup(course->reference);
        words->week =
            words->week ? words->week : g_strdup_printf("%d", course_last_week(course)->number);
    }
    return course ? target_open(words, NULL, GRADE_DEFAULT_SEED, error) : NULL;
}

static Result render(const Target *target, const Test *test, Output *text) {
    if (target->build.status != STATUS_PASS) {
        return result_copy(&target->build);
    }
    Process process = submission_run(&target->submission, kind_command(test->kind),
                                     (const char *const[]){test->path, NULL}, target->week->limits);
    Result result =
        process_succeeded(&process) ? result_pass() : result_from_process(&process, "the compiler");
    if (process.end == PROCESS_EXITED &&
        (process.code == OUTCOME_REJECTED || process.code == OUTCOME_OVERBUDGET)) {
        result_free(&result);
        result = result_new(STATUS_WRONG, "the compiler refused the program");
        result_quote(&result, &process.err);
    }
    *text = (Output){g_steal_pointer(&process.out.bytes), process.out.length};
    process_free(&process);
    return result;
}

static void print_lines(const GpuJob *job) {
    printf("\nline");
    for (GpuCount count = 0; count < COUNT_SPAN; count++) {
        printf(" %13s", count_name(count));
    }
    Span rest = job->source, source = {"", 0};
    size_t number = 0;
    for (guint index = 0; index < job->lines->len; index++) {
        const LineCounts *line = &g_array_index(job->lines, LineCounts, index);
        while (number < line->number && text_next_line(&rest, &source)) {
            number++;
        }
        printf("\n%4zu", line->number);
        for (GpuCount count = 0; count < COUNT_SPAN; count++) {
            printf(" %13" PRIu64, line->counts.of[count]);
        }
        g_autofree char *shown = text_excerpt(source.start, source.length);
        printf("  %s", shown);
    }
    putchar('\n');
}

static void print_report(const GpuJob *job, const char *notice) {
    g_autofree char *message = result_message(&job->result);
    printf("%s: %s\n", status_name(job->result.status),
           job->result.status != STATUS_PASS ? message
           : job->skips_oracle               ? "no finding; the values were not checked"
                                             : "the oracle's bits, on moderate and edge inputs");
    if (job->figures.is_counted) {
        putchar('\n');
        for (GpuCount count = 0; count < COUNT_KINDS; count++) {
            printf("%-13s %14" PRIu64 "  %s\n", count_name(count), job->figures.counts.of[count],
                   count_meaning(count));
        }
        print_lines(job);
    }
    if (job->figures.device_seconds > 0) {
        printf("\nOn the GPU the plan takes %.3f ms.\n", job->figures.device_seconds * 1e3);
    }
    if (notice) {
        fflush(stdout);
        fprintf(stderr, "%s\n", notice);
    }
}

static void print_json(const GpuJob *job, const char *notice) {
    g_autofree char *message = result_message(&job->result);
    g_autoptr(cJSON) root = json_file_new(1);
    cJSON_AddStringToObject(root, "status", status_name(job->result.status));
    cJSON_AddStringToObject(root, "message", message);
    cJSON_AddStringToObject(root, "notice", notice ? notice : "");
    counts_add_json(root, &job->figures);
    g_autofree char *text = json_print(root);
    fputs(text, stdout);
}

static int check(const Typed *typed, const Target *target, const Test *test, GError **error) {
    Output text = {0};
    const char *given = typed->given;
    if (given && !g_file_get_contents(given, &text.bytes, &text.length, error)) {
        return EXIT_TROUBLE;
    }
    GpuJob job = test_gpu_job(test, target->options.seed);
    job.skips_oracle = typed->skips_oracle;
    job.wants_lines = true;
    job.result = test->result.status == STATUS_GRADER_ERROR ? result_copy(&test->result)
                 : given                                    ? result_pass()
                                                            : render(target, test, &text);
    job.source = (Span){text.bytes, text.length};
    KernelOptions options = {target->oracle.reference, target->oracle.week,
                             .parallelism = target->options.jobs, .limits.seconds = MOST_SECONDS};
    g_autofree char *notice =
        job.result.status == STATUS_PASS ? gpu_check(&options, &job, 1) : NULL;
    (typed->wants_json ? print_json : print_report)(&job, notice);
    Status status = job.result.status;
    result_free(&job.result);
    g_clear_pointer(&job.lines, g_array_unref);
    g_free(text.bytes);
    return status == STATUS_PASS           ? EXIT_PASSED
           : status_is_failure(status)     ? EXIT_FAILED
           : status == STATUS_GRADER_ERROR ? EXIT_TROUBLE
                                           : EXIT_PENDING;
}

static int act(char **operands, void *context, GError **error) {
    Typed *typed = context;
    if (!operands[0]) {
        error_set(error, "name a .uir file; see `uirlab gpu --help`");
        return EXIT_TROUBLE;
    }
    typed->given = operands[1];
    g_autofree char *text_name = g_ascii_strdown(typed->given ? typed->given : "", -1);
    Kind kind = typed->target                          ? kind_named(typed->target)
                : g_str_has_suffix(text_name, ".wgsl") ? KIND_WGSL
                                                       : KIND_CUDA;
    if (kind != KIND_CUDA && kind != KIND_WGSL) {
        error_set(error, "--target takes cuda or wgsl, not '%s'", typed->target);
        return EXIT_TROUBLE;
    }
    g_autofree char *path = files_absolute(operands[0]);
    Test *test = test_read(path, "program.uir", kind, 0, error);
    g_autoptr(Target) target = test ? open_target(typed, error) : NULL;
    int status = target ? check(typed, target, test, error) : EXIT_TROUBLE;
    g_clear_pointer(&test, test_free);
    return status;
}

int command_gpu(char **arguments) {
    Typed typed = {0};
    const GOptionEntry entries[] = {
        {"target", 0, 0, G_OPTION_ARG_FILENAME, &typed.target, "cuda (the default) or wgsl",
         "NAME"},
        {"no-oracle", 0, 0, G_OPTION_ARG_NONE, &typed.skips_oracle,
         "Run once, and do not check the values: for large programs", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &typed.wants_json, "Print the result as JSON", NULL},
        TARGET_ENTRIES(typed.words, "Seed the inputs (default: 1)"),
        {0},
    };
    const Syntax syntax = {
        .operands = "FILE.uir [TEXT.cu|TEXT.wgsl]",
        .summary =
            "Renders a program with your compiler, or takes the text that you name, and checks\n"
            "it as the grader would. CUDA runs on the CPU, which finds races, faulty barriers\n"
            "and stray accesses, and counts memory traffic line by line.",
        .notes = "Outside a workspace, the compiler is the reference unless --compiler names one.",
        .most_operands = 2,
        .entries = entries,
    };
    return options_run(&syntax, arguments, act, &typed);
}
