// The generator: its programs are what their names say, cover the language, and repeat.

#include "oracle_answers.h"

#include <stdio.h>

static const char *const weeks[] = {"1", "2", "3", "4", "5", "6", "7"};

static char *joined(const GPtrArray *paths) {
    GString *all = g_string_new("");
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = toolkit_read(paths->pdata[i]);
        g_string_append(all, text);
    }
    return g_string_free(all, false);
}

static void test_every_program_has_its_named_outcome_and_a_twin(void **state) {
    (void)state;
    enum { COUNT = 400 };
    for (size_t week = 0; week < G_N_ELEMENTS(weeks); week++) {
        g_autoptr(GPtrArray) paths = generated(weeks[week], "run", "11", COUNT);
        assert_int_equal(paths->len, 2 * COUNT);
        cJSON *answers = ask_about_all(weeks[week], "expect", paths);
        const cJSON *answer = answers->child;
        int matches = 0;
        int rejections = 0;
        for (guint i = 0; i < paths->len; i++, answer = answer->next) {
            const char *outcome = named_outcome(paths->pdata[i]);
            assert_string_equal(string_in(answer, "outcome"), outcome);
            matches += strcmp(outcome, "MATCH") == 0;
            rejections += strcmp(outcome, "REJECTED") == 0;
        }
        assert_int_equal(matches, COUNT);
        assert_in_range(rejections, COUNT / 4, COUNT * 3 / 4);
        cJSON_Delete(answers);
    }
}

static void test_a_hundred_programs_use_all_of_their_week(void **state) {
    (void)state;
    static const char *const wanted[] = {
        "param ,call ,index ,cast ,add ,mul ,max ,div ,mod ,xor ,shl ,cmplt ,where ,-2147483648",
        "buffer ,alloc ,shrink ,load ,store ,after ,recip ,data=[,[[,-0.0,inf,nan,e-45",
        "range ,end ,%i2,mul %i0 0)",
        "expand ,stage ,op=add,op=mul,op=max,outer=1,pop=2,expand (reduce ,65536 98304",
        "reshape ,permute ,pad ,arange ,gather ,bitcast ,sqrt ,exp2 ,log2 ,store (permute",
        "gradient ,detach ,= {,add %b",
        "axis=LOOP,axis=UPCAST,axis=THREAD,axis=GLOBAL,axis=LOCAL",
    };
    for (size_t week = 0; week < G_N_ELEMENTS(weeks); week++) {
        g_autoptr(GPtrArray) paths = generated(weeks[week], "run", "12", 100);
        g_autofree char *all = joined(paths);
        for (size_t earlier = 0; earlier <= week; earlier++) {
            g_auto(GStrv) parts = g_strsplit(wanted[earlier], ",", -1);
            for (char **part = parts; *part; part++) {
                if (!strstr(all, *part)) {
                    fail_msg("no program of week %s has '%s'", weeks[week], *part);
                }
            }
        }
    }
}

static void check_sum(const char *week, const char *expected) {
    static const char *const kinds[] = {"run", "render", "simplify"};
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        g_autoptr(GPtrArray) paths = generated(week, kinds[kind], "13", 100);
        g_autofree char *all = joined(paths);
        g_checksum_update(sum, (const guchar *)all, -1);
    }
    assert_string_equal(g_checksum_get_string(sum), expected);
}

// The sums pin the programs across machines and C compilers. They change with the generator.
static void test_a_seed_gives_the_same_programs_everywhere(void **state) {
    (void)state;
    check_sum("3", "95d9a1132d0f66ddb320531b0dd7b0cc27285e05");
    check_sum("6", "512965fea7cf43bf4f2782984d349188069c709c");
    check_sum("7", "ac8dd63de75227fee31b6958d909fbe66a330a36");
}

static void test_a_program_depends_on_its_seed_and_not_on_the_count(void **state) {
    (void)state;
    g_autoptr(GPtrArray) one = generated("3", "render", "14", 1);
    g_autoptr(GPtrArray) many = generated("3", "render", "14", 5);
    g_autoptr(GPtrArray) other = generated("3", "render", "15", 1);
    g_autofree char *first = toolkit_read(one->pdata[0]);
    g_autofree char *again = toolkit_read(many->pdata[0]);
    g_autofree char *different = toolkit_read(other->pdata[0]);
    assert_string_equal(first, again);
    assert_string_not_equal(strchr(first, '\n'), strchr(different, '\n'));
}

static void check_kernels_have_work(const char *week) {
    g_autoptr(GPtrArray) paths = generated(week, "render", "16", 100);
    assert_int_equal(paths->len, 100);
    for (guint i = 0; i < paths->len; i++) {
        Process trial = ORACLE(week, "trial", "99", "moderate", paths->pdata[i]);
        assert_exit(trial, 0);
        size_t half = trial.out.length / 2;
        assert_memory_not_equal(trial.out.bytes, trial.out.bytes + half, half);
        process_free(&trial);
    }
}

static void test_every_kernel_has_work_to_do(void **state) {
    (void)state;
    check_kernels_have_work("3");
    check_kernels_have_work("6");
    check_kernels_have_work("7");
}

static void test_week_7_has_large_kernels_of_both_kinds(void **state) {
    (void)state;
    g_autoptr(GPtrArray) paths = generated("7", "render", "18", 100);
    cJSON *answers = ask_about_all("7", "signature", paths);
    const cJSON *answer = answers->child;
    int layers = 0, loops = 0;
    for (guint i = 0; i < paths->len; i++, answer = answer->next) {
        int largest = 0;
        const cJSON *array, *length;
        cJSON_ArrayForEach(array, cJSON_GetObjectItem(answer, "arrays")) {
            int size = 1;
            cJSON_ArrayForEach(length, cJSON_GetObjectItem(array, "shape")) {
                size *= length->valueint;
            }
            largest = MAX(largest, size);
        }
        assert_in_range(largest, 1, 1 << 20);
        g_autofree char *text = toolkit_read(paths->pdata[i]);
        *(strstr(text, "= range ") ? &loops : &layers) += largest >= 1000;
    }
    assert_in_range(layers, 20, 100);
    assert_in_range(loops, 8, 100);
    cJSON_Delete(answers);
}

static void check_judgement(const char *cost, const char *original, const char *output, bool pass) {
    cJSON *answers = answers_of(ORACLE("1", "judge-simplify", "1", cost, original, output));
    if (cJSON_IsTrue(cJSON_GetObjectItem(answers->child, "pass")) != pass) {
        fail_msg("%s\nbecame\n%s\n%s", toolkit_read(original), toolkit_read(output),
                 string_in(answers->child, "why"));
    }
    cJSON_Delete(answers);
}

static void test_simplify_tests_fail_an_echo_and_pass_the_reference(void **state) {
    (void)state;
    g_autoptr(GPtrArray) paths = generated("1", "simplify", "17", 150);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *text = toolkit_read(path);
        char cost[16];
        assert_int_equal(sscanf(text, "%*[^\n]\n# cost: %15[0-9]", cost), 1);
        check_judgement(cost, path, path, false);

        Process simplified = RUN(toolkit_uirc(), "--week", "1", "simplify", path);
        assert_exit(simplified, 0);
        check_judgement(cost, path, program_file(simplified.out.bytes), true);
        process_free(&simplified);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_program_has_its_named_outcome_and_a_twin),
        cmocka_unit_test(test_a_hundred_programs_use_all_of_their_week),
        cmocka_unit_test(test_a_seed_gives_the_same_programs_everywhere),
        cmocka_unit_test(test_a_program_depends_on_its_seed_and_not_on_the_count),
        cmocka_unit_test(test_every_kernel_has_work_to_do),
        cmocka_unit_test(test_week_7_has_large_kernels_of_both_kinds),
        cmocka_unit_test(test_simplify_tests_fail_an_echo_and_pass_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
