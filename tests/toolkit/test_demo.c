// `uirlab demo`, on small grids.

#include "support/toolkit.h"

#define DEMO(folder, ...) RUN_IN(folder, toolkit_uirlab(), "demo", __VA_ARGS__)

// The vortex then still conserves mass and energy, so only the oracle can tell.
#define OTHER_GAS "s/0x1.555556p-1f|0\\.666666[0-9]+f/0.6f/"

static void squares_wrap_as_in_week_0(G_GNUC_UNUSED void **state) {
    Process demo = DEMO(toolkit_folder(), "squares", "--target", "interpreter", "--target", "c");
    assert_exit(demo, 0);
    assert_contains(demo.out.bytes, "the last wraps to -545255295; it equals the oracle");
    process_free(&demo);
}

// The gun has 36 cells and a period of 30, so after 120 generations there are 4 gliders of 5.
static void the_gun_makes_gliders(G_GNUC_UNUSED void **state) {
    const char *folder = toolkit_folder();
    Process demo = DEMO(folder, "life", "--target", "cuda", "--svg", "life.svg");
    assert_exit(demo, 0);
    assert_contains(demo.out.bytes, "36 living cells become 56; it equals the oracle");
    g_autofree char *svg = toolkit_read(toolkit_path(folder, "life.svg"));
    assert_contains(svg, "generation 105");
    process_free(&demo);
}

static void the_vortex_conserves_and_agrees_with_the_oracle(G_GNUC_UNUSED void **state) {
    const char *folder = toolkit_folder();
    Process demo = DEMO(folder, "vortex", "--size", "12", "--target", "c", "--svg", "vortex.svg");
    assert_exit(demo, 0);
    assert_contains(demo.out.bytes, "a step equals the oracle");
    g_autofree char *svg = toolkit_read(toolkit_path(folder, "vortex.svg"));
    assert_contains(svg, "density: 0.");
    process_free(&demo);
}

static void the_vortex_runs_on_webgpu(G_GNUC_UNUSED void **state) {
    Process demo = DEMO(toolkit_folder(), "vortex", "--size", "12", "--target", "wgsl");
    if (demo.code == 3 && strstr(demo.out.bytes, "skipped: ")) {
        print_message("%s", strstr(demo.out.bytes, "skipped: "));
        process_free(&demo);
        skip();
    }
    assert_exit(demo, 0);
    assert_contains(demo.out.bytes, "the oracle");
    process_free(&demo);

    const char *compiler = toolkit_write_edited_compiler(toolkit_folder(), OTHER_GAS);
    demo =
        DEMO(toolkit_folder(), "vortex", "--size", "8", "--target", "wgsl", "--compiler", compiler);
    assert_exit(demo, 1);
    assert_contains(demo.out.bytes, "wrong f32 values");
    process_free(&demo);
}

// The state, and the two grids of Heun's method. A third would be something of the stencil's.
static void the_stencil_stores_nothing_but_its_result(G_GNUC_UNUSED void **state) {
    Process render = RUN(toolkit_uirc(), "render", "--target", "cuda",
                         toolkit_course_path("lessons/week08-gpu/programs/vortex.uir"));
    assert_exit(render, 0);
    g_auto(GStrv) parts = g_strsplit(render.out.bytes, "// plan: scratch ", -1);
    int grids = 0;
    for (char **part = parts + 1; *part; part++) {
        grids += !g_regex_match_simple("^\\w+ f32 [0-9]\n", *part, 0, 0);
    }
    assert_int_equal(grids, 2);
    process_free(&render);
}

static void check_caught(const char *script, const char *demo_name, const char *size,
                         const char *message) {
    const char *folder = toolkit_folder();
    Process demo =
        DEMO(folder, demo_name, "--size", size, "--target", "c", "--week", "6", "--compiler",
             toolkit_write_edited_compiler(folder, script), "--svg", "wrong.svg");
    assert_exit(demo, 1);
    assert_contains(demo.out.bytes, message);
    assert_false(g_file_test(toolkit_path(folder, "wrong.svg"), G_FILE_TEST_EXISTS));
    process_free(&demo);
}

static void a_wrong_compiler_fails(G_GNUC_UNUSED void **state) {
    check_caught("s/\\^ 3/^ 4/", "life", "48", "wrong i32 values");
    check_caught(OTHER_GAS, "vortex", "8", "wrong f32 values");
    check_caught("s/0x1p-1f|0\\.5f/0.49f/", "vortex", "8", "mass or energy is not conserved");
}

static void a_target_of_a_later_week_is_skipped(G_GNUC_UNUSED void **state) {
    Process demo =
        DEMO(toolkit_folder(), "vortex", "--size", "8", "--week", "7", "--target", "cuda");
    assert_exit(demo, 3);
    assert_contains(demo.out.bytes, "skipped: this target comes in week 8");
    process_free(&demo);
}

static void a_fault_of_our_own_is_not_a_skip(G_GNUC_UNUSED void **state) {
    Process demo = RUN("env", "PATH=/none", toolkit_uirlab(), "demo", "vortex", "--size", "8",
                       "--target", "c");
    assert_exit(demo, 2);
    assert_contains(demo.out.bytes, "clang");
    process_free(&demo);
}

static void bad_options_are_named(G_GNUC_UNUSED void **state) {
    const struct {
        const char *demo, *option, *value, *message;
    } cases[] = {
        {"tetris", "--size", "8", "squares, life or vortex"},
        {"life", "--size", "8", "--size"},
        {"life", "--week", "30", "--week takes a whole number from 6 to"},
        {"life", "--target", "metal", "not 'metal'"},
        {"squares", "--svg", "x.svg", "squares takes no --svg"},
        {"life", "--svg", "missing/x.svg", "cannot write missing/x.svg"},
        {"vortex", "--target", "interpreter", "--size 32 or less"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        Process demo =
            DEMO(toolkit_folder(), cases[index].demo, cases[index].option, cases[index].value);
        assert_exit(demo, 2);
        assert_contains(demo.err.bytes, cases[index].message);
        process_free(&demo);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_wrap_as_in_week_0),
        cmocka_unit_test(the_gun_makes_gliders),
        cmocka_unit_test(the_vortex_conserves_and_agrees_with_the_oracle),
        cmocka_unit_test(the_vortex_runs_on_webgpu),
        cmocka_unit_test(the_stencil_stores_nothing_but_its_result),
        cmocka_unit_test(a_wrong_compiler_fails),
        cmocka_unit_test(a_target_of_a_later_week_is_skipped),
        cmocka_unit_test(a_fault_of_our_own_is_not_a_skip),
        cmocka_unit_test(bad_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
