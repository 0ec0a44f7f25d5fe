// Week 7's settings, and the limits that keep its code, its stack and its own memory small.

#include "support/toolkit.h"

static Process render(const char *setting, const char *program) {
    return RUN("env", "UIR_CPU=avx512", "UIR_THREADS=2", setting, toolkit_uirc(), "--week", "7",
               "render", program);
}

static void check_vectors(const char *program, bool has_vectors) {
    Process process = render("UIR_THREADS=2", program);
    assert_exit(process, 0);
    assert_int_equal(strstr(process.out.bytes, "vector_size") != NULL, has_vectors);
    process_free(&process);
}

// A loop whose body has `most` such lines still gets vectors, and one with a line more does not.
static void check_limit(const char *line, int most) {
    const char *first = "%x = buffer 2000 slot=0 dtype=i32\n%y = buffer 1001 slot=1 dtype=i32\n"
                        "%i = range 1001 slot=0\n%v0 = load (index %x %i)\n";
    for (int count = most; count <= most + 1; count++) {
        g_autofree char *last =
            g_strdup_printf("%%r = end (store (index %%y %%i) %%v%d) %%i", count);
        check_vectors(toolkit_write_tower(first, line, count, last), count == most);
    }
}

static void a_body_past_a_limit_stays_scalar(void **state) {
    (void)state;
    check_limit("%v@ = mul (xor %v^ @) %v0\n", 8192 / 2);
    // The first load and the store are accesses too.
    check_limit("%v@ = xor %v^ (index %x (add %i @))\n", 512 - 2);
    check_limit("%v@ = xor %v0 (div %v^ 3)\n", 64);
}

static void a_small_nest_or_a_deep_one_stays_as_it_is(void **state) {
    (void)state;
    check_vectors(toolkit_write_tower("%r = mul (buffer 512 slot=0 dtype=f32) 3.0\n", "", 0, ""),
                  true);
    check_vectors(toolkit_write_tower("%r = mul (buffer 511 slot=0 dtype=f32) 3.0\n", "", 0, ""),
                  false);
    const char *first = "%r = mul (buffer [", *last = "] slot=0 dtype=f32) 3.0\n";
    check_vectors(toolkit_write_tower(first, " 2", 24, last), true);
    check_vectors(toolkit_write_tower(first, " 2", 25, last), false);
}

static void check_lines(const char *setting, const char *program, int most) {
    Process process = render(setting, program);
    assert_exit(process, 0);
    g_auto(GStrv) lines = g_strsplit(process.out.bytes, "\n", 0);
    assert_in_range(g_strv_length(lines), 1, most);
    process_free(&process);
}

static void tiles_and_jams_do_not_multiply_the_code(void **state) {
    (void)state;
    const char *code_is_free = "UIR_THREAD_WORK=0"; // so only the limits hold it down
    check_lines(code_is_free, toolkit_course_path("tests/week07-fast-cpu/render/fold_tower.uir"),
                2000);
    const char *product = "%a = buffer [48 20] slot=0 dtype=f32\n"
                          "%b = buffer [64 20] slot=1 dtype=f32\n"
                          "%c = buffer [48 64] slot=2 dtype=f32\n"
                          "%i = range 48 slot=0\n%j = range 64 slot=1 axis=UPCAST\n"
                          "%v0 = reduce (mul (index %a %i) (index %b %j)) op=add pop=1\n";
    const char *store = "%r = end (store (index %c %i %j) %v200) %j %i\n";
    check_lines(code_is_free, toolkit_write_tower(product, "%v@ = add %v^ @.5\n", 200, store),
                3000);
}

static void an_odd_number_of_rows_needs_no_second_copy(void **state) {
    (void)state;
    Process model = RUN(toolkit_uirc(), "model", "attention", "4", "175", "28");
    assert_exit(model, 0);
    check_lines("UIR_THREADS=2", toolkit_write(toolkit_folder(), "p.uir", model.out.bytes), 2000);
    process_free(&model);
}

// Each turn holds 200 values of 8 KiB, which is three times what the stack is given.
static void private_arrays_leave_room_on_the_stack(void **state) {
    (void)state;
    const char *program = toolkit_write_tower(
        "%x = buffer [2 2048] slot=0 dtype=f32\n%i = range 2 slot=0 axis=THREAD\n"
        "%v0 = load (index %x %i)\n",
        "%v@ = stage (mul %v^ 3.0)\n", 200, "%r = end (store (index %x %i) %v200) %i\n");
    Process source = render("UIR_WITHOUT=rows", program);
    assert_exit(source, 0);
    const char *folder = toolkit_folder();
    Process clang =
        RUN_IN(folder, "clang", "-O0", "-fopenmp", "-c", "-Wframe-larger-than=800000",
               "-Werror=frame-larger-than", toolkit_write(folder, "kernel.c", source.out.bytes));
    assert_exit(clang, 0);
    process_free(&source);
    process_free(&clang);
}

static void what_was_tried_for_a_nest_is_freed(void **state) {
    (void)state;
    const char *program = toolkit_write_tower(
        "%v0 = load (buffer [70 90] slot=0 dtype=f32)\n",
        "%v@ = stage (mul %v^ (reshape (reduce %v^ op=add outer=1 pop=1) [70 1]))\n", 1000, "");
    Process process = RUN("sh", "-c", "ulimit -v 200000; UIR_CPU=avx512 exec \"$@\"", "sh",
                          toolkit_uirc(), "--week", "7", "render", program);
    assert_exit(process, 0);
    process_free(&process);
}

static void a_bad_setting_is_named(void **state) {
    (void)state;
    const char *program =
        toolkit_write_tower("%r = mul (buffer 9 slot=0 dtype=f32) 3.0\n", "", 0, "");
    const char *settings[][2] = {{"UIR_CPU=avx", "UIR_CPU must be sse2"},
                                 {"UIR_THREADS=two", "UIR_THREADS must be a whole number"},
                                 {"UIR_THREAD_WORK=-1", "UIR_THREAD_WORK must be a whole number"},
                                 {"UIR_WITHOUT=tiles,vector", "no step 'vector'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        Process process = render(settings[i][0], program);
        assert_exit(process, 5);
        assert_contains(process.err.bytes, settings[i][1]);
        process_free(&process);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_past_a_limit_stays_scalar),
        cmocka_unit_test(a_small_nest_or_a_deep_one_stays_as_it_is),
        cmocka_unit_test(tiles_and_jams_do_not_multiply_the_code),
        cmocka_unit_test(an_odd_number_of_rows_needs_no_second_copy),
        cmocka_unit_test(private_arrays_leave_room_on_the_stack),
        cmocka_unit_test(what_was_tried_for_a_nest_is_freed),
        cmocka_unit_test(a_bad_setting_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
