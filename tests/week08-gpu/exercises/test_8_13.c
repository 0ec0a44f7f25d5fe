// Exercise 8.13: statements and entry points in WGSL.
#include "device.h"
#include "samples_gpu.h"

Exercise test_8_13;

static void check_wgsl(Arena *arena, const char *source) {
    Rendered rendered = sample_render(arena, source, "wgsl");
    device_run(rendered.text, rendered.words);
    sample_check_words(&rendered);
}

static void threads_find_their_turns(void **state) {
    check_wgsl(*state, sample_guarded);
    check_wgsl(*state, sample_without_arrays);
}

static void serial_loops_and_repeats(void **state) {
    check_wgsl(*state, sample_repeated);
}

static void workgroups_stride_past_the_grid(void **state) {
    check_wgsl(*state, sample_strided);
}

// Along x, WebGPU's grid is shorter than CUDA's.
static void workgroups_stride_along_x_too(void **state) {
    check_wgsl(*state, "%x = buffer 65540 slot=0 dtype=i32\n%i = range 65540 slot=0 axis=GLOBAL\n"
                       "%d = end (store (index %x %i) %i) %i");
}

static void counters_do_not_hide_a_type(void **state) {
    Text source = text_new(*state);
    text_print(&source, "%%x = buffer [40 2] slot=0 dtype=i32\n%%t0 = 0\n");
    for (int i = 0; i < 40; i++) {
        text_print(&source, "%%t%d = xor %%t%d (reduce (index %%x %d) op=add pop=1)\n", i + 1, i,
                   i);
    }
    text_print(&source, "%%y = add %%t40 (cast (cmplt %%t40 0) dtype=i32)");
    check_wgsl(*state, source.data);
}

int test_8_13(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_find_their_turns),
        cmocka_unit_test(serial_loops_and_repeats),
        cmocka_unit_test(workgroups_stride_past_the_grid),
        cmocka_unit_test(workgroups_stride_along_x_too),
        cmocka_unit_test(counters_do_not_hide_a_type),
    };
    return RUN_TESTS(tests);
}
