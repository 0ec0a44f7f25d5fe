// `uirlab train`: turns the command line into a run of one of the two models, and reports on it.

#include "commands/commands.h"
#include "commands/options.h"
#include "report/progress.h"
#include "support/files.h"
#include "train/classifier.h"
#include "train/plot.h"
#include "train/transformer.h"

#include <inttypes.h>

enum { DEFAULT_HIDDEN = 64, DEFAULT_EPOCHS = 5, MOST_HIDDEN = 1024, MOST_EPOCHS = 1000 };
enum { DEFAULT_LAYERS = 4, DEFAULT_HEADS = 2, DEFAULT_STEPS = 2000 };
enum { MOST_LAYERS = 12, MOST_HEADS = 8, MOST_STEPS = 10000000, RECENT_STEPS = 100 };

// The command line, as typed.
typedef struct {
    BackingOptions backing;
    char *seed, *svg;
    char *data, *epochs, *hidden;
    gboolean transformer;
    char *text, *steps, *layers, *heads, *checkpoint;
} Typed;

// What the runs of both models have.
typedef struct {
    const Typed *typed;
    uint32_t seed;
    Backing backing;
    Record record;
    Progress progress;
    Result result;
} Training;

static double recent_loss(const Record *record) {
    size_t count = MIN(record->steps_done, RECENT_STEPS);
    return plot_mean(record->losses + record->steps_done - count, count);
}

static void show_step(const Record *record, void *progress) {
    g_autofree char *note = g_strdup_printf("loss %.3f", recent_loss(record));
    progress_show_count(progress, "training", record->steps_done, record->steps, note);
}

// Ends the line that says what is to be trained, and builds the compiler.
static bool begin(Training *training) {
    printf(", with %s.\n", training->backing.compiler.name);
    fflush(stdout);
    training->result = compiler_build(&training->backing.compiler);
    return training->result.status == STATUS_PASS;
}

// If the run went well, prints the plot and the figures that both models have.
static bool report(Training *training) {
    progress_clear(&training->progress);
    if (training->result.status != STATUS_PASS) {
        return false;
    }
    const Record *record = &training->record;
    g_autofree char *plot = plot_text(record->losses, record->steps);
    size_t steps = record->steps - record->steps_resumed;
    printf("\n%s\n", plot);
    if (record->steps_resumed > 0) {
        printf("resumed        after step %zu\n", record->steps_resumed);
    }
    if (steps > 0) {
        printf("time           %.1f s, %.2f ms a step%s\n", record->seconds,
               1000 * record->seconds / (double)steps,
               training->backing.checks ? ", with the reference's calls" : "");
    }
    printf("final loss     %.3f\n", recent_loss(record));
    return true;
}

static void print_hash(const Training *training) {
    printf("weights        %s%s\n", training->record.hash, backing_assurance(&training->backing));
}

static void run_classifier(Training *training, const Classifier *classifier) {
    const Examples *examples = &classifier->dataset->training;
    printf("Training a %zu-%zu-%d classifier on %zu images for %zu epoch%s", examples->pixel_count,
           classifier->hidden, CLASS_COUNT, examples->count, classifier->epochs,
           classifier->epochs == 1 ? "" : "s");
    size_t correct = 0, tests = classifier->dataset->test.count;
    if (begin(training)) {
        training->result = classifier_train(classifier, &training->record, &correct);
    }
    if (report(training)) {
        printf("test accuracy  %.2f%% (%zu of %zu)\n", 100 * (double)correct / (double)tests,
               correct, tests);
        print_hash(training);
    }
}

static bool train_classifier(Training *training, GError **error) {
    const Typed *typed = training->typed;
    uint64_t epochs = DEFAULT_EPOCHS, hidden = DEFAULT_HIDDEN;
    Dataset dataset = {0};
    bool is_ready = options_number("--epochs", typed->epochs, 1, MOST_EPOCHS, &epochs, error) &&
                    options_number("--hidden", typed->hidden, 1, MOST_HIDDEN, &hidden, error) &&
                    dataset_read(&dataset, typed->data, error) &&
                    (dataset.training.count >= BATCH_SIZE ||
                     error_set(error, "a batch is %d images, and there are only %zu for training",
                               BATCH_SIZE, dataset.training.count));
    if (is_ready) {
        run_classifier(training,
                       &(Classifier){&training->backing, &dataset, hidden, epochs, training->seed});
    }
    dataset_free(&dataset);
    return is_ready;
}

static void run_transformer(Training *training, const Transformer *transformer) {
    printf("Training a transformer of %zu layer%s on %zu characters up to step %zu",
           transformer->layers, transformer->layers == 1 ? "" : "s", transformer->corpus->count,
           transformer->steps);
    Evaluation evaluation = {0};
    if (begin(training)) {
        training->result = transformer_train(transformer, &training->record, &evaluation);
    }
    if (report(training)) {
        printf("held-out loss  %.3f\n", evaluation.held_out_loss);
        printf("parameters     %zu\n", evaluation.weight_count);
        print_hash(training);
    }
    for (int index = 0; index < SAMPLE_COUNT; index++) {
        g_autofree char *sample = evaluation.samples[index];
        if (sample && training->result.status == STATUS_PASS) {
            g_autofree char *safe = text_safe(sample, strlen(sample));
            printf("\n---- sample %d\n%s\n", index + 1, safe);
        }
    }
}

static bool read_text(Corpus *corpus, const Training *training, GError **error) {
    g_autofree char *lessons = g_build_filename(training->backing.course->root, "lessons", NULL);
    const char *path = training->typed->text ? training->typed->text : lessons;
    return corpus_read(corpus, path, error) &&
           (corpus->count >= SHORTEST_TEXT ||
            error_set(error, "%s has %zu characters, and training needs at least %d", path,
                      corpus->count, SHORTEST_TEXT));
}

static bool train_transformer(Training *training, GError **error) {
    const Typed *typed = training->typed;
    uint64_t steps = DEFAULT_STEPS, layers = DEFAULT_LAYERS, heads = DEFAULT_HEADS;
    Corpus corpus = {0};
    bool is_ready = options_number("--steps", typed->steps, 1, MOST_STEPS, &steps, error) &&
                    options_number("--layers", typed->layers, 1, MOST_LAYERS, &layers, error) &&
                    options_number("--heads", typed->heads, 1, MOST_HEADS, &heads, error) &&
                    options_writable("--checkpoint", typed->checkpoint, error) &&
                    read_text(&corpus, training, error);
    g_autofree char *settings = g_strdup_printf(
        "--layers %" PRIu64 " --heads %" PRIu64 " --seed %" PRIu32, layers, heads, training->seed);
    Checkpoint checkpoint = {typed->checkpoint, settings, corpus.hash};
    g_autoptr(Safetensors) resume = NULL;
    is_ready = is_ready && checkpoint_open(&checkpoint, steps, &resume, error);
    if (is_ready) {
        run_transformer(training, &(Transformer){&training->backing, &corpus, layers, heads, steps,
                                                 training->seed, checkpoint, resume});
    }
    corpus_free(&corpus);
    return is_ready;
}

static bool check_mixture(const Typed *typed, GError **error) {
    if (typed->transformer) {
        return !(typed->data || typed->epochs || typed->hidden) ||
               error_set(error, "--data, --epochs and --hidden are for the classifier");
    }
    return !(typed->steps || typed->layers || typed->heads || typed->checkpoint) ||
           error_set(error, "--steps, --layers, --heads and --checkpoint need --transformer");
}

static int train(Training *training, GError **error) {
    const Typed *typed = training->typed;
    uint64_t seed = 1;
    int week = typed->transformer ? MODELS_WEEK : FIRST_TRAINING_WEEK;
    if (!check_mixture(typed, error) ||
        !options_number("--seed", typed->seed, 0, UINT32_MAX, &seed, error) ||
        !options_writable("--svg", typed->svg, error) ||
        !backing_open(&training->backing, &typed->backing, week, error)) {
        return EXIT_TROUBLE;
    }
    training->seed = (uint32_t)seed;
    training->record = (Record){.on_step = show_step, .context = &training->progress};
    if (!(typed->transformer ? train_transformer : train_classifier)(training, error)) {
        return EXIT_TROUBLE;
    }
    int status = backing_conclude(&training->result, stdout, error);
    if (status == EXIT_PASSED && typed->svg) {
        g_autofree char *svg = plot_svg(training->record.losses, training->record.steps);
        files_write_report(typed->svg, svg, error);
    }
    return status;
}

static int act(char **operands, void *context, GError **error) {
    Typed *typed = context;
    typed->backing.folder = operands[0];
    typed->transformer |= typed->text != NULL;
    Training training = {typed, .progress = progress_new(stderr)};
    int status = train(&training, error);
    result_free(&training.result);
    record_free(&training.record);
    backing_close(&training.backing);
    return status;
}

int command_train(char **arguments) {
    Typed typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        BACKING_ENTRIES(&typed.backing),
        BACKING_CHECK_ENTRY(&typed.backing),
        {"seed", 0, 0, text, &typed.seed, "Seed the weights and the order (default: 1)", "N"},
        {"svg", 0, 0, text, &typed.svg, "Draw the loss in this file too", "FILE"},
        {"data", 0, 0, text, &typed.data, "Classifier: read the four idx files there", "DIR"},
        {"epochs", 0, 0, text, &typed.epochs, "Classifier: see each image N times (default: 5)",
         "N"},
        {"hidden", 0, 0, text, &typed.hidden, "Classifier: use N hidden units (default: 64)", "N"},
        {"transformer", 0, 0, flag, &typed.transformer, "Train the transformer instead", NULL},
        {"text", 0, 0, text, &typed.text,
         "Transformer: learn this file or folder (default: the lessons)", "PATH"},
        {"steps", 0, 0, text, &typed.steps, "Transformer: train up to step N (default: 2000)", "N"},
        {"layers", 0, 0, text, &typed.layers, "Transformer: use N layers (default: 4)", "N"},
        {"heads", 0, 0, text, &typed.heads, "Transformer: use N heads, each 64 wide (default: 2)",
         "N"},
        {"checkpoint", 0, 0, text, &typed.checkpoint,
         "Transformer: save here, and resume from here", "FILE"},
        {0},
    };
    const Syntax syntax = {
        .operands = "[DIR]",
        .summary =
            "Trains a classifier on Fashion-MNIST, or a transformer on text, with kernels from\n"
            "the compiler in DIR. With no DIR it uses the workspace that you are in, or else\n"
            "the reference.",
        .notes = "Exit status: 0 trained, 1 the compiler or its kernel failed, 2 a usage error,\n"
                 "bad data or our own fault.",
        .most_operands = 1,
        .entries = entries,
    };
    return options_run(&syntax, arguments, act, &typed);
}
