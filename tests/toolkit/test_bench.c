// `uirlab bench`, through the real command, and its picture from made-up figures.

#include "bench/roofline.h"
#include "support/graded.h"

#include <math.h>

// 2^16 multiplies, and 2^19 bytes.
#define SQUARES "%x = load (buffer 65536 slot=0 dtype=f32)\n%y = mul %x %x\n"
#define BENCH_IN(folder, ...) RUN_IN(folder, toolkit_uirlab(), "bench", __VA_ARGS__)

static void assert_well_formed(const char *svg) {
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    assert_true(g_markup_parse_context_parse(parser, svg, -1, NULL));
    assert_true(g_markup_parse_context_end_parse(parser, NULL));
    assert_lacks(svg, "nan");
    assert_lacks(svg, "inf");
}

static void a_file_is_timed_and_drawn_under_its_own_name(void **state) {
    (void)state;
    const char *folder = toolkit_folder(), *name = "<b>&'é.uir";
    toolkit_write(folder, name, SQUARES);
    Process process = BENCH_IN(folder, graded_submission(HONEST), name, "-j1");
    assert_exit(process, 0);
    assert_contains(process.out.bytes, "1 thread ");
    const char *row = strstr(process.out.bytes, "<b>&'é ");
    assert_non_null(row);
    char *rest;
    double gigaflops = g_ascii_strtod(strchr(row, ')') + 1, &rest);
    assert_true(fabs(g_ascii_strtod(rest, NULL) - 8 * gigaflops) < 0.05);
    g_autofree char *svg = toolkit_read(toolkit_path(folder, "roofline.svg"));
    assert_well_formed(svg);
    assert_contains(svg, ">&lt;b&gt;&amp;&apos;é</text>");
    process_free(&process);
}

static void a_wrong_kernel_gets_no_time(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    Process process = BENCH_IN(folder, graded_submission("echo 'void kernel(void) {}'"), "--week",
                               "3", "-k", "matmul_dot_products");
    assert_exit(process, 1);
    assert_contains(process.out.bytes, "wrong f32 values");
    assert_lacks(process.out.bytes, "GFLOP/s");
    assert_false(g_file_test(toolkit_path(folder, "roofline.svg"), G_FILE_TEST_EXISTS));
    process_free(&process);
}

static void bad_input_is_named(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "bad.uir", REJECTED_PROGRAM);
    const char *const cases[][2] = {{"gone.uir", "gone.uir: No such file"},
                                    {"bad.uir", "REJECTED, line 1"},
                                    {"-w2", "week 2 has no timed kernels"},
                                    {"-knothing", "no test has 'nothing'"}};
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        Process process = BENCH_IN(folder, "--compiler", toolkit_uirc(), cases[index][0]);
        assert_exit(process, 2);
        g_autofree char *said = g_strconcat(process.out.bytes, process.err.bytes, NULL);
        assert_contains(said, cases[index][1]);
        process_free(&process);
    }
}

// The axes run from 0.1 to 100 and from 1 to 1,000, over 600 and 400 pixels.
static void a_kernel_at_both_limits_lies_on_the_ridge(void **state) {
    (void)state;
    const Rate kernels[] = {{"ridge", {.seconds = 1}, 200e9, 20e9},
                            {"copy", {.seconds = 1}, 0, 1e9}};
    g_autoptr(GArray) rates = g_array_new(FALSE, FALSE, sizeof(Rate));
    g_array_append_vals(rates, kernels, G_N_ELEMENTS(kernels));
    g_autofree char *svg = roofline_draw(rates, &(Machine){1, {{1, 200e9, 20e9}}});
    assert_well_formed(svg);
    assert_contains(svg, "M70 409.9L470.0 143.2H670");
    assert_contains(svg, "cx='470.0' cy='143.2'");
    assert_contains(svg, "copy (no floats)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_timed_and_drawn_under_its_own_name),
        cmocka_unit_test(a_wrong_kernel_gets_no_time),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(a_kernel_at_both_limits_lies_on_the_ridge),
    };
    g_setenv("UIRLAB_CACHE", toolkit_folder(), TRUE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
