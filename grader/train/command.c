// `uirlab train`: turns the command line into a Training, and its record into a report.

#include "commands/commands.h"
#include "commands/options.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "train/plot.h"
#include "train/training.h"

enum { DEFAULT_HIDDEN = 64, DEFAULT_EPOCHS = 5, MOST_HIDDEN = 1024, MOST_EPOCHS = 1000 };
enum { MOST_THREADS = 1024, RECENT_STEPS = 100 };

// The command line, as typed.
typedef struct {
    char **operands;
    char *compiler, *week, *data, *epochs, *hidden, *seed, *threads, *svg;
    gboolean reference, check;
} Typed;

// All that a run must give back at its end.
typedef struct {
    Course *course;
    char *folder;
    Dataset dataset;
    Compiler compiler, checker;
} Resources;

static bool parse(char **arguments, Typed *typed, GError **error) {
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"compiler", 0, 0, text, &typed->compiler, "Use this program; build nothing", "PATH"},
        {"reference", 0, 0, flag, &typed->reference, "Use the reference compiler", NULL},
        {"check", 0, 0, flag, &typed->check, "Compare every call with the reference's", NULL},
        {"week", 'w', 0, text, &typed->week, "Compile as in week N, from 6 on", "N"},
        {"data", 0, 0, text, &typed->data, "Read the four idx files from this folder", "DIR"},
        {"epochs", 0, 0, text, &typed->epochs, "See each image N times (default: 5)", "N"},
        {"hidden", 0, 0, text, &typed->hidden, "Use N hidden units (default: 64)", "N"},
        {"seed", 0, 0, text, &typed->seed, "Seed the weights and the order (default: 1)", "N"},
        {"jobs", 'j', 0, text, &typed->threads, "Allow N threads (default: one a core)", "N"},
        {"svg", 0, 0, text, &typed->svg, "Draw the loss in this file too", "FILE"},
        {0},
    };
    const Syntax syntax = {
        .operands = "[DIR]",
        .summary = "Trains a classifier on Fashion-MNIST, with kernels from the compiler in DIR.\n"
                   "With no DIR it uses the workspace that you are in, or else the reference.",
        .notes = "Exit status: 0 trained, 1 the compiler or its kernel failed, 2 a usage error,\n"
                 "bad data or our own fault.",
        .most_operands = 1,
        .entries = entries,
    };
    typed->operands = options_parse(&syntax, arguments, error);
    return typed->operands != NULL;
}

static void typed_free(Typed *typed) {
    char *texts[] = {typed->compiler, typed->week, typed->data,    typed->epochs,
                     typed->hidden,   typed->seed, typed->threads, typed->svg};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++) {
        g_free(texts[index]);
    }
    g_strfreev(typed->operands);
}

static bool read_options(const Typed *typed, Training *training, int *week, GError **error) {
    if (typed->reference && (typed->compiler || typed->operands[0])) {
        return error_set(error, "--reference goes with neither DIR nor --compiler");
    }
    uint64_t asked = 0, epochs = DEFAULT_EPOCHS, hidden = DEFAULT_HIDDEN, seed = 1;
    uint64_t threads = g_get_num_processors();
    bool valid =
        options_number("--week", typed->week, FIRST_TRAINING_WEEK, MOST_WEEKS, &asked, error) &&
        options_number("--epochs", typed->epochs, 1, MOST_EPOCHS, &epochs, error) &&
        options_number("--hidden", typed->hidden, 1, MOST_HIDDEN, &hidden, error) &&
        options_number("--seed", typed->seed, 0, UINT32_MAX, &seed, error) &&
        options_number("-j", typed->threads, 1, MOST_THREADS, &threads, error) &&
        options_writable("--svg", typed->svg, error);
    *training = (Training){
        .hidden = hidden, .epochs = epochs, .seed = (uint32_t)seed, .threads = (int)threads};
    *week = (int)asked;
    return valid;
}

static bool gather(Resources *held, const Typed *typed, GradeOptions options, GError **error) {
    held->course = course_open(error);
    held->folder = held->course ? files_temporary_folder(error) : NULL;
    if (!held->folder || !dataset_read(&held->dataset, typed->data, error)) {
        return false;
    }
    if (held->dataset.training.count < BATCH_SIZE) {
        return error_set(error, "a batch is %d images, and there are only %zu for training",
                         BATCH_SIZE, held->dataset.training.count);
    }
    GradeOptions reference = {.compiler = held->course->reference};
    options.folder = typed->operands[0];
    options.compiler = typed->reference ? reference.compiler : typed->compiler;
    return compiler_find(&held->compiler, held->course, options, held->folder, error) &&
           compiler_find(&held->checker, held->course, reference, held->folder, error);
}

static void release(Resources *held) {
    compiler_close(&held->compiler);
    compiler_close(&held->checker);
    dataset_free(&held->dataset);
    if (held->folder) {
        files_remove(held->folder);
    }
    g_free(held->folder);
    g_clear_pointer(&held->course, course_free);
}

static double recent_loss(const Record *record) {
    size_t count = MIN(record->steps_done, RECENT_STEPS);
    return plot_mean(record->losses + record->steps_done - count, count);
}

static void show_step(const Record *record, void *progress) {
    g_autofree char *note = g_strdup_printf("loss %.3f", recent_loss(record));
    progress_show_count(progress, "training", record->steps_done, record->steps, note);
}

static void print_plan(const Training *training) {
    const Examples *examples = &training->dataset->training;
    printf("Training a %zu-%zu-%d classifier on %zu images for %zu epoch%s, with %s.\n",
           examples->pixel_count, training->hidden, CLASS_COUNT, examples->count, training->epochs,
           training->epochs == 1 ? "" : "s", training->compiler->name);
    fflush(stdout);
}

static void print_record(const Training *training, const Record *record) {
    g_autofree char *plot = plot_text(record->losses, record->steps);
    size_t tests = training->dataset->test.count;
    printf("\n%s\n", plot);
    printf("time           %.1f s, %.2f ms a step%s\n", record->seconds,
           1000 * record->seconds / (double)record->steps,
           training->checker ? ", with the reference's calls" : "");
    printf("final loss     %.3f\n", recent_loss(record));
    printf("test accuracy  %.2f%% (%zu of %zu)\n", 100 * (double)record->correct / (double)tests,
           record->correct, tests);
    printf("weights        %s%s\n", record->hash,
           training->checker                  ? ", equal to the reference's after every step"
           : training->compiler->is_reference ? ""
                                              : " (--check compares them with the reference's)");
}

static int report_failure(const Result *result, GError **error) {
    g_autofree char *message = result_message(result);
    if (!status_is_failure(result->status) || interrupt_signal()) {
        error_set(error, "%s", interrupt_signal() ? "interrupted" : message);
        return EXIT_TROUBLE;
    }
    printf("\n%s: %s\n", status_name(result->status), message);
    return EXIT_FAILED;
}

static int train_and_report(Training training, const char *svg_path, GError **error) {
    Progress progress = progress_new(stderr);
    training.on_step = show_step;
    training.context = &progress;
    print_plan(&training);
    Record record = {0};
    Result result = compiler_build(training.compiler);
    if (result.status == STATUS_PASS) {
        result = training_run(&training, &record);
    }
    progress_clear(&progress);
    int status = result.status == STATUS_PASS ? EXIT_PASSED : report_failure(&result, error);
    if (status == EXIT_PASSED) {
        print_record(&training, &record);
    }
    if (status == EXIT_PASSED && svg_path) {
        g_autofree char *svg = plot_svg(record.losses, record.steps);
        files_write(svg_path, svg, strlen(svg), error);
    }
    result_free(&result);
    record_free(&record);
    return status;
}

int command_train(char **arguments) {
    g_autoptr(GError) error = NULL;
    Typed typed = {0};
    Resources held = {0};
    Training training = {0};
    int week = 0, status = EXIT_TROUBLE;
    if (parse(arguments, &typed, &error) && read_options(&typed, &training, &week, &error) &&
        gather(&held, &typed, (GradeOptions){.week = week, .jobs = training.threads}, &error)) {
        training.dataset = &held.dataset;
        training.reference = held.course->reference;
        training.compiler = &held.compiler;
        training.checker = typed.check ? &held.checker : NULL;
        training.folder = held.folder;
        status = train_and_report(training, typed.svg, &error);
    }
    release(&held);
    typed_free(&typed);
    return error ? options_complain("%s", error->message) : status;
}
