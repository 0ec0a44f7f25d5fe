// The oracle in weeks 4 to 6, against values worked out by hand from the language reference.

#include "oracle_answers.h"

#include <math.h>

#define M "[[1 2 3] [4 5 6]]"

// Each program ends with its own assert.
static void check_programs(const char *week, const char *const *programs, size_t count) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(paths, (char *)program_file(programs[i]));
    }
    cJSON *answers = ask_about_all(week, "expect", paths);
    for (size_t i = 0; i < count; i++) {
        const cJSON *answer = cJSON_GetArrayItem(answers, (int)i);
        if (strcmp(string_in(answer, "outcome"), "MATCH") != 0) {
            fail_msg("%.500s\n%s", programs[i], string_in(answer, "why"));
        }
    }
    cJSON_Delete(answers);
}

static void test_expand_and_reduce(void **state) {
    (void)state;
    static const char *const programs[] = {
        "%c = assert (expand [1 2] [2 1]) [[[1 2]] [[1 2]]]",
        "%c = assert (reduce " M " op=add pop=1) [5 7 9]",
        "%c = assert (reduce (stage " M ") op=mul outer=1 pop=1) [6 120]",
        "%c = assert (reduce [" M " [[9 0 0] [0 0 -1]]] op=max outer=1 pop=1) [[4 5 6] [9 0 0]]",
        "%c = assert (reduce [-5 -3] op=max pop=1) -3",
        "%c = assert (reduce [[16777216.0 1.0] [1.0 -16777216.0]] op=add pop=2) 0.0",
        "%c = assert (recip (reduce -0.0 op=add)) inf",
        "%c = assert (where (cmplt [1 5] [2 2]) [10 20] [30 40]) [10 40]",
    };
    check_programs("4", programs, G_N_ELEMENTS(programs));
}

static void test_movement_and_maths(void **state) {
    (void)state;
    static const char *const programs[] = {
        "%c = assert (permute (reshape (arange 12) [2 2 3]) [2 0 1])\n"
        "    [[[0 3] [6 9]] [[1 4] [7 10]] [[2 5] [8 11]]]",
        "%c = assert (shrink " M " [(add 0 1) 1] [1 2]) [[5 6]]",
        "%c = assert (pad [[1] [2]] [0 1] [3 2]) [[0 1] [0 2] [0 0]]",
        "%c = assert (pad [true] 1 2) [false true]",
        "%c = assert (gather " M " [[1] [0]]) [[[4 5 6]] [[1 2 3]]]",
        "%b = buffer [2 2] slot=0 dtype=i32 data=[1 2 3 4]\n"
        "%c = assert (after %b (store (permute %b [1 0]) (load %b))) [[1 3] [2 4]]",
        "%b = buffer [2 3] slot=0 dtype=i32\n"
        "%e = store (shrink (reshape (permute %b [1 0]) 6) 1 2) [7 8]\n"
        "%c = assert (permute (after %b %e) [1 0]) [[0 7] [8 0] [0 0]]",
        "%c = assert (bitcast [1.0 (bitcast -1 dtype=f32)] dtype=i32) [0x3f800000 0x7fc00000]",
        "%c = assert (recip (sqrt [4.0 -0.0])) [0.5 -inf]",
        "%c = assert (exp2 [0.0 -149.0 -151.0 127.0 128.0]) [1.0 1e-45 0.0 1.7014118e38 inf]",
        "%c = assert (log2 [1.0 1e-45 -0.0 inf 1024.0]) [0.0 -149.0 -inf inf 10.0]",
        "%c = assert (bitcast (log2 [-1.0 nan]) dtype=i32) [0x7fc00000 0x7fc00000]",
    };
    check_programs("5", programs, G_N_ELEMENTS(programs));
}

static void test_values_that_are_not_held(void **state) {
    (void)state;
    static const char *const programs[] = {
        "%x = expand (arange 2000000000) [100000 3]\n"
        "%c = assert (index (add %x %x) 99999 2 1999999999) -294967298",

        // Element 2^40 + 5 of rows of 7, and 2^40 is 2 more than a multiple of 7.
        "%x = reshape (expand (arange 7) [1048576 1048576]) [7 1048576 1048576]\n"
        "%c = assert (shrink %x [1 0 5] [1 1 3]) [[[0 1 2]]]",

        // The sum is computed after the store, from what the load saw before it.
        "%b = buffer 5000 slot=0 dtype=i32\n"
        "%late = add (load %b) (arange 5000)\n"
        "%e = store %b (expand (add (index %late 1) 6) 5000)\n"
        "%c = assert (reduce (after %late %e) op=max pop=1) 4999",

        // A view keeps its offset under any number of `after`s.
        "%b = buffer 4 slot=0 dtype=i32\n%u = shrink %b 2 2\n"
        "%v = after %u (store (index %u 0) 7)\n%w = after %v (store (index %v 1) 8)\n"
        "%c = assert (after %b (store %w (add (load %w) [1 1]))) [0 0 8 9]",

        // Each turn asks for the same element, and must not be given the last turn's.
        "%b = buffer 3 slot=0 dtype=i32\n%i = range 3 slot=0\n"
        "%x = add (arange 5000) (expand %i 5000)\n"
        "%c = assert (after %b (end (store (index %b %i) (index %x 10)) %i)) [10 11 12]",
    };
    check_programs("5", programs, G_N_ELEMENTS(programs));
}

// Computed on demand, the first would overflow the stack and the second take 2^40 steps.
static void test_long_chains_of_large_values(void **state) {
    (void)state;
    g_autoptr(GString) chain = g_string_new("%ones = expand 1 2000\n%0 = arange 2000\n");
    for (int i = 1; i <= 100000; i++) {
        g_string_append_printf(chain, "%%%d = add %%%d %%ones\n", i, i - 1);
    }
    g_string_append(chain, "%c = assert (index %100000 7) 100007\n");
    g_autoptr(GString) ladder = g_string_new("%0 = reshape (arange 2500) [50 50]\n");
    for (int i = 1; i <= 40; i++) {
        g_string_append_printf(ladder, "%%%d = max %%%d (permute %%%d [1 0])\n", i, i - 1, i - 1);
    }
    g_string_append(ladder, "%c = assert (index %40 0 1) 50\n");
    check_programs("5", (const char *const[]){chain->str, ladder->str}, 2);
}

static void test_files_are_read_for_expect_and_replaced_in_a_trial(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "data/word", "abcd");
    const char *path = toolkit_write(folder, "program.uir",
                                     "%b = buffer [] slot=0 dtype=i32 url=data/word\n"
                                     "%c = assert (add (mul 0 %b) (add %b 1)) 0x64636262\n");
    cJSON *answers = answers_of(ORACLE("6", "expect", path));
    assert_string_equal(string_in(answers->child, "outcome"), "MATCH");
    assert_string_equal(string_in(answers->child, "stdout"), "0 64636261\n");
    cJSON_Delete(answers);

    Process trial = ORACLE("6", "trial", "1", "moderate", path);
    assert_exit(trial, 0);
    int32_t words[4];
    assert_int_equal(trial.out.length, sizeof words);
    memcpy(words, trial.out.bytes, sizeof words);
    assert_in_range(abs(words[0]), 1, 1000);
    assert_int_equal(words[3], words[0] + 1);
    process_free(&trial);

    const char *kernel = toolkit_write(
        folder, "kernel.uir", "%r = add (mul 2 (buffer [] slot=0 dtype=i32 url=data/word)) 1");
    const char *const both[] = {path, kernel};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        Process shrunk = ORACLE("6", "shrink", both[i], "grep", "-q", "buffer");
        assert_exit(shrunk, 0);
        assert_lacks(shrunk.out.bytes, "mul");
        assert_lacks(shrunk.out.bytes, "url");
        process_free(&shrunk);
    }
}

static void test_moderate_trials_stay_finite(void **state) {
    (void)state;
    enum { RESULTS = 100 };
    static const char *const programs[] = {
        "%y = log2 (sqrt (buffer 100 slot=0 dtype=f32))",
        "%x = buffer [1000 100] slot=0 dtype=f32\n%y = exp2 (reduce (mul %x %x) op=add pop=1)",
        "%y = exp2 (reduce (sqrt (buffer [1000 100] slot=0 dtype=f32)) op=add pop=1)",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        Process trial = ORACLE("6", "trial", "3", "moderate", program_file(programs[i]));
        assert_exit(trial, 0);
        float results[RESULTS];
        memcpy(results, trial.out.bytes + trial.out.length - sizeof results, sizeof results);
        int finite = 0;
        for (int k = 0; k < RESULTS; k++) {
            finite += isfinite(results[k]) && results[k] != 0;
        }
        assert_in_range(finite, RESULTS * 9 / 10, RESULTS);
        process_free(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_expand_and_reduce),
        cmocka_unit_test(test_movement_and_maths),
        cmocka_unit_test(test_values_that_are_not_held),
        cmocka_unit_test(test_long_chains_of_large_values),
        cmocka_unit_test(test_files_are_read_for_expect_and_replaced_in_a_trial),
        cmocka_unit_test(test_moderate_trials_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
