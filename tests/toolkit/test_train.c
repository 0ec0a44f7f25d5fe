// `uirlab train`, on a made-up data set in which pixel k is bright in the images of class k.

#include "support/files.h"
#include "support/toolkit.h"

enum { SIDE = 4, PIXELS = SIDE * SIDE, TRAINING_IMAGES = 1030, TEST_IMAGES = 130 };

// The weights that the default seed gives here. They must be the same on every machine.
#define WEIGHTS "weights        4b11dee19e875d17"

static GByteArray *idx_new(guint8 rank, guint32 count) {
    GByteArray *bytes = g_byte_array_new();
    guint32 lengths[] = {GUINT32_TO_BE(count), GUINT32_TO_BE(SIDE), GUINT32_TO_BE(SIDE)};
    g_byte_array_append(bytes, (const guint8[]){0, 0, 8, rank}, 4);
    return g_byte_array_append(bytes, (const guint8 *)lengths, rank * (guint)sizeof *lengths);
}

static void save(const char *folder, const char *prefix, const char *suffix, GByteArray *bytes) {
    g_autofree char *name = g_strconcat(prefix, suffix, NULL);
    assert_true(
        files_write(toolkit_path(folder, name), (const char *)bytes->data, bytes->len, NULL));
    g_byte_array_unref(bytes);
}

static void write_examples(const char *folder, const char *prefix, guint32 count) {
    g_autoptr(GRand) random = g_rand_new_with_seed(count);
    GByteArray *images = idx_new(3, count), *labels = idx_new(1, count);
    for (guint32 index = 0; index < count; index++) {
        guint8 label = (guint8)g_rand_int_range(random, 0, 10);
        g_byte_array_append(labels, &label, 1);
        for (int pixel = 0; pixel < PIXELS; pixel++) {
            guint8 shade = (guint8)(g_rand_int_range(random, 50, 90) + (pixel == label ? 160 : 0));
            g_byte_array_append(images, &shade, 1);
        }
    }
    save(folder, prefix, "-images-idx3-ubyte", images);
    save(folder, prefix, "-labels-idx1-ubyte", labels);
}

// `edit` is a shell command, run in the data's folder.
static const char *make_data(const char *edit) {
    const char *folder = toolkit_folder();
    write_examples(folder, "train", TRAINING_IMAGES);
    write_examples(folder, "t10k", TEST_IMAGES);
    Process shell = RUN_IN(folder, "sh", "-ec", edit);
    assert_exit(shell, 0);
    process_free(&shell);
    return folder;
}

#define TRAIN(data, ...)                                                                           \
    RUN_IN(data, toolkit_uirlab(), "train", "--data", data, "-j", "1", __VA_ARGS__)

static void the_reference_learns_the_same_weights_everywhere(G_GNUC_UNUSED void **state) {
    const char *data = make_data("gzip train-*");
    Process train = TRAIN(data, "--svg", "loss.svg");
    assert_exit(train, 0);
    assert_contains(train.out.bytes, "16-64-10 classifier on 1030 images for 5 epochs");
    assert_contains(train.out.bytes, "100.00% (130 of 130)");
    assert_contains(train.out.bytes, WEIGHTS);
    assert_contains(train.out.bytes, "step 50\n");
    g_autofree char *svg = toolkit_read(toolkit_path(data, "loss.svg"));
    assert_contains(svg, "<polyline");
    assert_lacks(svg, "nan");
    process_free(&train);

    train = TRAIN(data, "--seed", "2");
    assert_exit(train, 0);
    assert_lacks(train.out.bytes, WEIGHTS);
    process_free(&train);
}

static void another_correct_compiler_gives_the_same_weights(G_GNUC_UNUSED void **state) {
    const char *folder = toolkit_folder();
    toolkit_write_edited_compiler(folder,
                                  "s/restrict//g; s/(float v[0-9]+ = )(v[0-9]+) \\+ (v[0-9]+);/"
                                  "\\1\\3 + \\2;/");
    Process train = TRAIN(make_data("true"), folder, "--check");
    assert_exit(train, 0);
    assert_contains(train.out.bytes, WEIGHTS ", equal to the reference's after every step");
    process_free(&train);
}

// A product that is kept as a double is not rounded before it is added, as in a fused multiply-add.
static void a_compiler_that_fuses_does_not(G_GNUC_UNUSED void **state) {
    const char *data = make_data("true");
    const char *compiler = toolkit_write_edited_compiler(
        toolkit_folder(), "s/float (v[0-9]+ = )(v[0-9]+ \\* v[0-9]+;)/double \\1(double)\\2/");
    Process train = TRAIN(data, "--compiler", compiler);
    assert_exit(train, 0);
    assert_contains(train.out.bytes, "100.00%");
    assert_lacks(train.out.bytes, WEIGHTS);
    process_free(&train);

    train = TRAIN(data, "--compiler", compiler, "--check");
    assert_exit(train, 1);
    assert_contains(train.out.bytes, "wrong: in step 1, ");
    assert_contains(train.out.bytes, "`uirc model mlp-adam 100 16 64 10`");
    process_free(&train);
}

static void a_broken_compiler_is_reported(G_GNUC_UNUSED void **state) {
    static const char *const compilers[][2] = {
        {"echo 'todo: exercise 6.3' >&2; exit 4", "\n\ntodo: exercise 6.3"},
        {"echo 'void kernel('", "build_error"},
        {"echo 'void kernel(float *x) { x[-100000] = 1; }'", "outside its buffers"},
        {"echo 'void kernel(float *x) { x[0] = (int)(x[0] + 1e30f); }'", "undefined behaviour"},
        {"echo 'typedef float *P; void kernel(P x, P a, P b, P c, P d, int *y, P loss) {"
         " *loss = 1 / *b; }'",
         "the loss is not finite"},
    };
    const char *data = make_data("true");
    for (size_t index = 0; index < G_N_ELEMENTS(compilers); index++) {
        g_autofree char *text = g_strdup_printf("#!/bin/sh\n%s\n", compilers[index][0]);
        Process train = TRAIN(data, "--compiler", toolkit_write_script(data, "compile", text));
        assert_exit(train, 1);
        assert_contains(train.out.bytes, compilers[index][1]);
        assert_lacks(train.out.bytes, "accuracy");
        process_free(&train);
    }
}

static void assert_refused(Process train, const char *message) {
    assert_exit(train, 2);
    assert_contains(train.err.bytes, message);
    process_free(&train);
}

static void a_bad_file_is_named(G_GNUC_UNUSED void **state) {
    static const char *const edits[][2] = {
        {"rm t10k-labels*", "t10k-labels-idx1-ubyte.gz is missing"},
        {"head -c 999 train-images* >x; mv x train-images*",
         "train-images-idx3-ubyte is too short"},
        {"echo >>t10k-images-idx3-ubyte", "t10k-images-idx3-ubyte is too long"},
        {"gzip t10k-im*; head -c 99 t10k-im* >x; mv x t10k-im*", "idx3-ubyte.gz is damaged"},
        {": >train-labels-idx1-ubyte", "train-labels-idx1-ubyte is not an idx file of labels"},
        {"cp train-labels* train-images*", "train-images-idx3-ubyte is not an idx file of images"},
        {"cp train-labels* t10k-labels*", "t10k-labels-idx1-ubyte has 1030 labels, for 130 images"},
        {"(head -c 137 t10k-la*; printf A) >x; mv x t10k-la*", "gives image 129 the label 65"},
        {"printf '\\0\\0\\10\\1\\0\\0\\0\\0' >t10k-labels-idx1-ubyte", "idx1-ubyte holds nothing"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(edits); index++) {
        const char *data = make_data(edits[index][0]);
        assert_refused(TRAIN(data, "--reference"), edits[index][1]);
    }
}

static void bad_requests_are_refused_before_any_training(G_GNUC_UNUSED void **state) {
    assert_refused(RUN(toolkit_uirlab(), "train", "--data", toolkit_path(toolkit_folder(), "none")),
                   "apt-get install dataset-fashion-mnist");
    const char *data = make_data("true");
    assert_refused(TRAIN(data, "--epochs", "0"), "--epochs");
    assert_refused(TRAIN(data, "--svg", "none/loss.svg"), "cannot write none/loss.svg");
    assert_refused(TRAIN(data, "--compiler", "none"), "no such file");
    assert_refused(TRAIN(data, "--reference", "."), "neither DIR nor --compiler");

    Process made = RUN_IN(data, toolkit_uirlab(), "new", "mine");
    assert_exit(made, 0);
    process_free(&made);
    assert_refused(RUN_IN(toolkit_path(data, "mine"), toolkit_uirlab(), "train", "--data", data),
                   "this workspace is at week 1");

    write_examples(data, "train", 99);
    assert_refused(TRAIN(data, "--reference"), "only 99 for training");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_learns_the_same_weights_everywhere),
        cmocka_unit_test(another_correct_compiler_gives_the_same_weights),
        cmocka_unit_test(a_compiler_that_fuses_does_not),
        cmocka_unit_test(a_broken_compiler_is_reported),
        cmocka_unit_test(a_bad_file_is_named),
        cmocka_unit_test(bad_requests_are_refused_before_any_training),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
