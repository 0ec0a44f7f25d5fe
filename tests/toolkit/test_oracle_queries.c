// The oracle's queries `expect`, `signature`, `trial` and `judge-simplify`.

#include "oracle_answers.h"

#include <math.h>

#define SQUARES                                                                                    \
    "%x = buffer 64 slot=5 dtype=f32\n%y = buffer [8 8] slot=2 dtype=f32\n"                        \
    "%i = range 64 slot=0\n%v = load (index %x %i)\n"                                              \
    "%e = end (store (index %y (div %i 8) (mod %i 8)) (mul %v %v)) %i\n"                           \
    "%root = after (cmplt (load (index %x 0)) 0.0) %e\n"

// Where SQUARES has each array in either half of a trial.
enum { Y = 0, X = 64, RESULT = 128, HALF = 129 };

static void check_output(Process process, const char *expected) {
    assert_exit(process, 0);
    assert_string_equal(process.out.bytes, expected);
    process_free(&process);
}

static void check_refusal(Process process, const char *part) {
    assert_exit(process, 5);
    assert_contains(process.err.bytes, part);
    process_free(&process);
}

static void test_expect_gives_the_output_of_run(void **state) {
    (void)state;
    const char *path = program_file("%a = buffer [1 2] slot=7 dtype=f32 data=[nan -0.0]\n"
                                    "%b = buffer [] slot=3 dtype=bool\n"
                                    "%e = store %b (cast (load (index %a 0 0)) dtype=bool)\n"
                                    "%check = assert (after %b %e) true\n");
    check_output(ORACLE("2", "expect", path),
                 "{\"outcome\":\"MATCH\",\"line\":0,\"why\":\"\",\"arrays\":["
                 "{\"slot\":3,\"dtype\":\"bool\",\"shape\":[]},"
                 "{\"slot\":7,\"dtype\":\"f32\",\"shape\":[1,2]}],"
                 "\"stdout\":\"3 00000001\\n7 7fc00000\\n7 80000000\\n\"}\n");
}

static void test_expect_answers_each_file_in_order(void **state) {
    (void)state;
    g_autofree char *blanks = g_strnfill(5000, ' ');
    cJSON *answers = answers_of(ORACLE("1", "expect", program_file("\n\n%c = assert 1 2"),
                                       program_file("\n%c = assert \xff\""), program_file(blanks)));
    const char *outcomes[] = {"MISMATCH", "REJECTED", "OVERBUDGET"};
    const int lines[] = {3, 2, 0};
    for (int i = 0; i < 3; i++) {
        const cJSON *answer = cJSON_GetArrayItem(answers, i);
        assert_string_equal(string_in(answer, "outcome"), outcomes[i]);
        assert_int_equal(cJSON_GetObjectItem(answer, "line")->valueint, lines[i]);
        assert_true(*string_in(answer, "why") && g_str_is_ascii(string_in(answer, "why")));
    }
    cJSON_Delete(answers);
}

static void test_signature_lists_the_kernels_pointers(void **state) {
    (void)state;
    const char *effect = program_file("%e = store (buffer [] slot=0 dtype=i32) 1");
    check_output(ORACLE("3", "signature", program_file(SQUARES), effect),
                 "{\"outcome\":\"VALID\",\"line\":0,\"why\":\"\",\"arrays\":["
                 "{\"slot\":2,\"dtype\":\"f32\",\"shape\":[8,8],\"written\":true},"
                 "{\"slot\":5,\"dtype\":\"f32\",\"shape\":[64],\"written\":false},"
                 "{\"slot\":-1,\"dtype\":\"bool\",\"shape\":[],\"written\":true}]}\n"
                 "{\"outcome\":\"VALID\",\"line\":0,\"why\":\"\",\"arrays\":["
                 "{\"slot\":0,\"dtype\":\"i32\",\"shape\":[],\"written\":true}]}\n");
    cJSON *answers = answers_of(ORACLE("2", "signature", program_file(SQUARES)));
    assert_string_equal(string_in(answers->child, "outcome"), "REJECTED");
    cJSON_Delete(answers);
}

typedef union {
    float value;
    uint32_t bits;
} Word;

static void read_trial(const char *text, const char *seed, const char *kind, Word *words,
                       size_t count) {
    Process process = ORACLE("3", "trial", seed, kind, program_file(text));
    assert_exit(process, 0);
    assert_int_equal(process.out.length, count * sizeof *words);
    memcpy(words, process.out.bytes, process.out.length);
    process_free(&process);
}

static void test_a_moderate_trial_is_finite_and_fresh(void **state) {
    (void)state;
    Word words[3][2 * HALF];
    const char *seeds[] = {"1", "1", "18446744073709551615"};
    for (int i = 0; i < 3; i++) {
        read_trial(SQUARES, seeds[i], "moderate", words[i], G_N_ELEMENTS(words[i]));
    }
    assert_memory_equal(words[0], words[1], sizeof words[0]);
    assert_memory_not_equal(words[0], words[2], sizeof words[0]);

    const Word *before = words[0];
    const Word *after = before + HALF;
    int inexact = 0;
    for (int i = 0; i < 64; i++) {
        float x = before[X + i].value;
        assert_true(isnormal(x) && isnormal(after[Y + i].value));
        assert_int_equal(after[X + i].bits, before[X + i].bits);
        assert_int_equal(after[Y + i].bits, (Word){x * x}.bits);
        inexact += after[Y + i].value != (double)x * x;
    }
    assert_true(inexact >= 60);
    assert_int_equal(after[RESULT].bits, before[X].value < 0);
    assert_int_equal(before[RESULT].bits, !after[RESULT].bits);
}

static void test_a_moderate_trial_avoids_an_answer_of_zero(void **state) {
    (void)state;
    for (char seed[] = "0"; seed[0] <= '9'; seed[0]++) {
        Word words[4];
        read_trial("%relu = max (load (buffer [] slot=0 dtype=f32)) 0.0", seed, "moderate", words,
                   4);
        assert_true(words[3].value > 0);
    }
}

static void test_edge_trials_reach_the_edges(void **state) {
    (void)state;
    enum { COUNT = 2048 };
    static Word words[4 * COUNT];
    static const uint32_t wanted[2][7] = {
        {0, 0x80000000, 1, 0x7f800000, 0xff800000, 0x7fc00000, 0x4f000000},
        {0, 0x80000000, 0x7fffffff, 0xffffffff, 31, 32, 0x01000001}};
    bool seen[2][7] = {{false}};
    for (int seed = 0; seed < 30; seed++) {
        g_autofree char *number = g_strdup_printf("%d", seed);
        read_trial("%f = buffer 2048 slot=0 dtype=f32\n%n = buffer 2048 slot=1 dtype=i32\n"
                   "%e = after (store %f (load %f)) (store %n (load %n))",
                   number, "edge", words, G_N_ELEMENTS(words));
        for (int i = 0; i < 2 * COUNT; i++) {
            for (int k = 0; k < 7; k++) {
                seen[i / COUNT][k] |= words[i].bits == wanted[i / COUNT][k];
            }
        }
    }
    assert_null(memchr(seen, false, sizeof seen));
}

#define X_WITHIN(limits) "%x = param [] " limits " slot=0 dtype=i32 addrspace=ALU\n"
#define SMALL_X X_WITHIN("[-9 9]")
#define ANY_X X_WITHIN("")
#define CALL "\n%root = call %f 4 true\n"

static void check_judgement(const char *week, const char *original, const char *output, bool pass,
                            const char *part) {
    cJSON *answers = answers_of(
        ORACLE(week, "judge-simplify", "1", "4", program_file(original), program_file(output)));
    assert_contains(string_in(answers->child, "why"), part);
    assert_int_equal(cJSON_IsTrue(cJSON_GetObjectItem(answers->child, "pass")), pass);
    cJSON_Delete(answers);
}

static void test_judge_holds_an_output_to_the_contract(void **state) {
    (void)state;
    const char *original = SMALL_X "%a = add %x 1\n%f = add %a 2" CALL;
    const struct {
        const char *output, *why;
    } failures[] = {
        {original, "costs 5; the original costs 5, and the most allowed is 4"},
        {"", "not valid UIR"},
        {"%root = 7", "not a call"},
        {"%f = 7" CALL, "with slot 0 = -9, the original body gives -6 but the new one gives 7"},
        {"%f = true" CALL, "gave i32, and now gives bool"},
        {SMALL_X "%f = add %x 3\n%root = call %f 5 true", "slot 0 was 4, and is now 5"},
        {SMALL_X "%f = add %x 3\n%root = call %f 4 1", "slot 1 was true, and is now 1"},
        {SMALL_X "%f = add %x 3\n%root = call %f 4", "had 2 arguments, and now has 1"},
        {ANY_X "%f = add %x 3" CALL, "had the limits [-9 9]"},
        {"%p = param [] slot=1 dtype=bool addrspace=ALU\n%f = where %p 7 7" CALL, "in slot 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        check_judgement("1", original, failures[i].output, false, failures[i].why);
    }
    check_judgement("1", original, SMALL_X "%f = add 3 %x" CALL, true, "costs 4");
    check_judgement("1", SMALL_X "%f = mul %x 0" CALL, "%f = 0" CALL, true, "costs 0");
    check_judgement("3", original, SMALL_X "%root = call (add %x 3) (add 2 2) true", true,
                    "costs 4");
    check_judgement("3", original, "%f = load (alloc [] slot=0 dtype=i32)" CALL, false, "alloc");
}

static void test_judge_finds_one_wrong_argument_among_all(void **state) {
    (void)state;
    check_judgement("1", ANY_X "%f = cmplt %x 123456789" CALL, ANY_X "%f = cmplt %x 123456790" CALL,
                    false, "slot 0 = 123456789,");
    check_judgement("1", ANY_X "%a = add %x 1\n%f = cmplt %x %a" CALL, "%f = true" CALL, false,
                    "slot 0 = 2147483647,");
    // No literal is near 1234, but a small domain is tried whole.
    check_judgement("1",
                    X_WITHIN("[0 9999]") "%a = mul %x %x\n%b = xor %a 1522756\n"
                                         "%f = cast %b dtype=bool" CALL,
                    "%f = true" CALL, false, "slot 0 = 1234,");
}

static void test_judge_waives_week_1s_budgets(void **state) {
    (void)state;
    g_autoptr(GString) output = g_string_new("%a_long_name_for_step_0 = 4\n");
    for (int i = 1; i <= 150; i++) {
        g_string_append_printf(
            output, "%%a_long_name_for_step_%d = add %%a_long_name_for_step_%d 0\n", i, i - 1);
    }
    g_string_append(output, "%root = call 1 %a_long_name_for_step_150 true\n");
    check_judgement("1", "%f = 1" CALL, output->str, true, "costs 0");
}

static void test_bad_queries_are_refused(void **state) {
    (void)state;
    const char *valid = program_file("%root = add 1 2");
    check_refusal(RUN(toolkit_uirc(), "oracle"), "usage:");
    check_refusal(ORACLE("3", "trial", "1", valid),
                  "trial SEED moderate|edge|exact|exact-edge FILE");
    check_refusal(ORACLE("3", "trial", "-1", "edge", valid), "SEED must be a number");
    check_refusal(ORACLE("3", "trial", "1", "mild", valid), "'mild'");
    check_refusal(ORACLE("3", "trial", "1", "edge", program_file("%a = %b")),
                  "not a valid program");
    const char *huge = program_file("%b = buffer 2000000000 slot=0 dtype=i32");
    check_refusal(ORACLE("3", "trial", "1", "edge", huge), "too large");
    check_refusal(ORACLE("3", "expect", toolkit_path(toolkit_folder(), "absent")), "cannot read");
    check_refusal(ORACLE("1", "call", valid, program_file("word!")), "a file of 1 words");
    check_refusal(ORACLE("1", "judge-simplify", "1", "1", valid, valid), "not a call");
    check_refusal(ORACLE("1", "generate", "render", "1", "1", toolkit_folder()), "week 2");
    check_refusal(ORACLE("1", "generate", "run", "1", "1", valid), "cannot write");
    check_refusal(ORACLE("1", "shrink", valid, "false"), "does not exit with 0");
    check_refusal(ORACLE("1", "shrink", valid, toolkit_path(toolkit_folder(), "absent")),
                  "cannot run");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_expect_gives_the_output_of_run),
        cmocka_unit_test(test_expect_answers_each_file_in_order),
        cmocka_unit_test(test_signature_lists_the_kernels_pointers),
        cmocka_unit_test(test_a_moderate_trial_is_finite_and_fresh),
        cmocka_unit_test(test_a_moderate_trial_avoids_an_answer_of_zero),
        cmocka_unit_test(test_edge_trials_reach_the_edges),
        cmocka_unit_test(test_judge_holds_an_output_to_the_contract),
        cmocka_unit_test(test_judge_finds_one_wrong_argument_among_all),
        cmocka_unit_test(test_judge_waives_week_1s_budgets),
        cmocka_unit_test(test_bad_queries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
