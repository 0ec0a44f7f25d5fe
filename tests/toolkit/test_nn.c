// The tensor library as a whole: optimisers, gradients, messages, and the programs made from it.

#include "support/files.h"
#include "support/nn_run.h"

#include <math.h>

// Builds nn/probe.c as docs/training.md says to build a program of one's own.
static int build_probe(void **state) {
    const char *probe = toolkit_path(toolkit_folder(), "probe");
    const char *script = "clang -Istarter/week01-graphs -Istarter/week06-autodiff "
                         "tests/toolkit/nn/probe.c starter/week06-autodiff/nn*.c "
                         "starter/week01-graphs/arena.c starter/week01-graphs/fail.c "
                         "starter/week01-graphs/node.c starter/week01-graphs/text.c -lm -o \"$0\"";
    Process clang = RUN_IN(toolkit_course_path("."), "sh", "-c", script, probe);
    assert_exit(clang, 0);
    process_free(&clang);
    *state = (void *)probe;
    return 0;
}

// No two elements of x are within a step of each other, so no step changes which is the largest.
static double spread_out(int slot, size_t index, double drawn) {
    return slot == 0 ? (double)(index * 37 % 100) / 50 - 1 : drawn;
}

static void a_gradient_passes_through_every_layer(void **state) {
    static const char *const layers[] = {"matmul",        "conv2d",    "max_pool",  "average_pool",
                                         "layer_norm",    "attention", "embedding", "gelu",
                                         "cross_entropy", "softmax"};
    for (size_t index = 0; index < G_N_ELEMENTS(layers); index++) {
        Process probe = RUN(*state, "slope", layers[index]);
        assert_exit(probe, 0);
        Buffers buffers = nn_run(probe.out.bytes, spread_out);
        double measured = buffers.after[2][0], derived = buffers.after[3][0];
        if (!(fabs(measured - derived) < 0.02 * fabs(measured))) {
            fail_msg("%s: the slope is %g, but its gradient says %g", layers[index], measured,
                     derived);
        }
        buffers_free(&buffers);
        process_free(&probe);
    }
}

static void assert_refused(Process process, const char *message) {
    assert_exit(process, 5);
    assert_contains(process.err.bytes, message);
    assert_string_equal(process.out.bytes, "");
    process_free(&process);
}

static void a_misuse_names_the_op_and_the_shapes(void **state) {
    static const char *const misuses[][2] = {
        {"matmul", "matmul of f32[2 3] and f32[4 5]"},
        {"add", "add of f32[2 3] and f32[4 5]: the shapes do not broadcast"},
        {"dtype", "mul of f32[2 3] and i32[]"},
        {"reshape", "reshape of f32[2 3] and f32[7]"},
        {"axis", "axis 2 of f32[2 3]"},
        {"update", "the new value does not come from the old"},
        {"name", "cannot be called 'a'"},
        {"unused", "nothing uses the input %b"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(misuses); index++) {
        assert_refused(RUN(*state, "misuse", misuses[index][0]), misuses[index][1]);
    }
}

static void bad_sizes_are_refused(G_GNUC_UNUSED void **state) {
    static const char *const requests[][2] = {
        {"", "causal-attention HEADS LENGTH WIDTH"},
        {"resnet", "there is no model"},
        {"matmul 2 3", "usage: model matmul M K N"},
        {"matmul 2 3 4 5", "usage: model matmul M K N"},
        {"sum 0", "from 1 to"},
        {"sum 1e3", "whole number"},
        {"matmul 65536 65536 1", "2^31"},
        {"conv2d 1 1 2 2 1 5 5 1 1", "conv2d of f32[1 1 2 2] and f32[1 1 5 5]"},
        {"conv2d 1 1 2 2 1 1 1 1 2147483647", "2^31"},
        {"conv2d 1 1 1 2000000000 1 1 3 1 0", "2^31"},
        {"max-pool 1 1 8 8 2 2 2", "nothing but padding"},
        {"gpt2 1 1 1 1 1000000000 1 1 1 1", "WIDTH is too large"},
        {"gpt2 1 1 100000 1 1 1 1 1 1", "at most 16384 buffers"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(requests); index++) {
        assert_refused(nn_model(requests[index][0]), requests[index][1]);
    }
}

static void a_deep_model_takes_little_memory(G_GNUC_UNUSED void **state) {
    const char *const words[] = {"sh", "-c", "\"$0\" model gpt2 1 1 256 1 1 1 1 1 1",
                                 toolkit_uirc(), NULL};
    Process model =
        process_run(&(ProcessSpec){words, .limits = {600, 512 * MEBIBYTE, 16 * MEBIBYTE}});
    assert_exit(model, 0);
    assert_contains(model.out.bytes, "%keys255 = buffer");
    process_free(&model);
}

static void sgd_steps_against_the_gradient(G_GNUC_UNUSED void **state) {
    Buffers buffers = nn_run_model("sgd 9", NULL);
    double *const *in = buffers.before;
    for (size_t i = 0; i < 9; i++) {
        nn_expect(&buffers, 0, i, in[0][i] - in[2][0] * in[1][i]);
    }
    buffers_free(&buffers);
}

enum { WEIGHT, GRADIENT, RATE, MEAN_SHARE, SQUARE_SHARE, MEAN, SQUARE };

static double after_two_steps(int slot, G_GNUC_UNUSED size_t index, double drawn) {
    return slot == MEAN_SHARE     ? 1 - pow(0.9, 2)
           : slot == SQUARE_SHARE ? 1 - pow(0.999, 2)
           : slot == SQUARE       ? drawn * drawn
                                  : drawn;
}

static void adam_takes_its_third_step(G_GNUC_UNUSED void **state) {
    Buffers buffers = nn_run_model("adam 9", after_two_steps);
    double *const *in = buffers.before;
    double mean_share = 1 - pow(0.9, 3), square_share = 1 - pow(0.999, 3);
    nn_expect(&buffers, MEAN_SHARE, 0, mean_share);
    nn_expect(&buffers, SQUARE_SHARE, 0, square_share);
    for (size_t i = 0; i < 9; i++) {
        double mean = 0.9 * in[MEAN][i] + 0.1 * in[GRADIENT][i];
        double square = 0.999 * in[SQUARE][i] + 0.001 * in[GRADIENT][i] * in[GRADIENT][i];
        double step = mean / mean_share / (sqrt(square / square_share) + 1e-8);
        nn_expect(&buffers, MEAN, i, mean);
        nn_expect(&buffers, SQUARE, i, square);
        nn_expect(&buffers, WEIGHT, i, in[WEIGHT][i] - in[RATE][0] * step);
    }
    buffers_free(&buffers);
}

// The two models begin with the same buffers, which so get the same numbers.
static void a_training_step_uses_the_old_weights_throughout(G_GNUC_UNUSED void **state) {
    Buffers step = nn_run_model("mlp-sgd 6 7 5 3", NULL);
    Buffers gradients = nn_run_model("mlp-gradients 6 7 5 3", NULL);
    double rate = step.before[7][0];
    nn_expect(&step, 6, 0, gradients.after[6][0]);
    for (int slot = 1; slot <= 4; slot++) {
        for (size_t i = 0; i < step.sizes[slot]; i++) {
            nn_expect(&step, slot, i, step.before[slot][i] - rate * gradients.after[slot + 6][i]);
        }
    }
    buffers_free(&step);
    buffers_free(&gradients);
}

// In strict order this sum stops growing at 2^24.
static void a_long_sum_loses_no_term(G_GNUC_UNUSED void **state) {
    Process model = nn_model("sum 33554432");
    g_autoptr(GString) text = g_string_new(model.out.bytes);
    assert_int_equal(g_string_replace(text, "buffer [33554432] slot=0 dtype=f32", "1.0", 0), 1);
    assert_int_equal(g_string_replace(text, "load %x", "expand %x 33554432", 0), 1);
    g_string_append(text, "%check = assert (after %out %done) 33554432.0\n");
    Process run = RUN(toolkit_uirc(), "run", toolkit_write(toolkit_folder(), "s.uir", text->str));
    assert_exit(run, 0);
    process_free(&run);
    process_free(&model);
}

// A test may add comments of its own, such as limits, after the first line.
static void check_printed_tests(const char *relative) {
    const char *folder = toolkit_course_path(relative);
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    int checked = 0;
    for (guint index = 0; names && index < names->len; index++) {
        const char *path = toolkit_path(folder, names->pdata[index]);
        g_autofree char *text = files_is_uir(path) ? toolkit_read(path) : g_strdup("");
        g_auto(GStrv) parts = g_regex_split_simple("`uirc model |`", text, 0, 0);
        if (!strstr(text, "`uirc model ")) {
            continue;
        }
        Process model = nn_model(parts[1]);
        assert_exit(model, 0);
        if (!g_str_equal(strstr(model.out.bytes, "\n%"), strstr(text, "\n%"))) {
            fail_msg("%s is out of date: see `uirc model %s`", path, parts[1]);
        }
        process_free(&model);
        checked++;
    }
    assert_true(checked >= 3);
}

static void the_course_tests_are_what_the_library_prints(G_GNUC_UNUSED void **state) {
    check_printed_tests("tests/week06-autodiff/timed");
    check_printed_tests("tests/week10-models/render");
    check_printed_tests("tests/week10-models/timed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gradient_passes_through_every_layer),
        cmocka_unit_test(a_misuse_names_the_op_and_the_shapes),
        cmocka_unit_test(bad_sizes_are_refused),
        cmocka_unit_test(a_deep_model_takes_little_memory),
        cmocka_unit_test(sgd_steps_against_the_gradient),
        cmocka_unit_test(adam_takes_its_third_step),
        cmocka_unit_test(a_training_step_uses_the_old_weights_throughout),
        cmocka_unit_test(a_long_sum_loses_no_term),
        cmocka_unit_test(the_course_tests_are_what_the_library_prints),
    };
    return cmocka_run_group_tests(tests, build_probe, NULL);
}
