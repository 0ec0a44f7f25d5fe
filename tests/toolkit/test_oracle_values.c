// The interpreter against values worked out by hand from the language reference.

#include "oracle_answers.h"

// A program's lines, and what its one buffer must hold afterwards.
typedef struct {
    const char *program, *buffer;
} Case;

static void check_all(const GPtrArray *paths, const GPtrArray *outputs) {
    cJSON *answers = ask_about_all("3", "expect", paths);
    for (guint i = 0; i < paths->len; i++) {
        const cJSON *answer = cJSON_GetArrayItem(answers, (int)i);
        if (strcmp(string_in(answer, "outcome"), "MATCH") != 0 ||
            strcmp(string_in(answer, "stdout"), outputs->pdata[i]) != 0) {
            fail_msg("%s\ngave %s\nand not %s", toolkit_read(paths->pdata[i]),
                     cJSON_PrintUnformatted(answer), (char *)outputs->pdata[i]);
        }
    }
    cJSON_Delete(answers);
}

// Each program, between `before` and `after`, must leave the listed hex words in buffer 0.
static void check_cases(const char *before, const char *after, const Case *cases, size_t count) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = g_strconcat(before, cases[i].program, after, NULL);
        g_ptr_array_add(paths, (char *)program_file(text));
        g_auto(GStrv) words = g_strsplit(cases[i].buffer, " ", -1);
        GString *output = g_string_new("");
        for (char **word = words; *word; word++) {
            g_string_append_printf(output, "0 %08lx\n", strtoul(*word, NULL, 16));
        }
        g_ptr_array_add(outputs, g_string_free(output, false));
    }
    check_all(paths, outputs);
}

static void check_expressions(const char *dtype, const Case *cases, size_t count) {
    g_autofree char *before = g_strdup_printf("%%e = store (buffer [] slot=0 dtype=%s) (", dtype);
    check_cases(before, ")\n%check = assert (after 0 %e) 0\n", cases, count);
}

// The programs bind %e, an effect on %b, which starts as 1 2 3 4.
static void check_effects(const Case *cases, size_t count) {
    check_cases("%b = buffer 4 slot=0 dtype=i32 data=[1 2 3 4]\n",
                "\n%check = assert (after 0 %e) 0\n", cases, count);
}

static void test_integers(void **state) {
    (void)state;
    static const Case cases[] = {
        {"add 2147483647 1", "80000000"},
        {"mul 65536 65537", "10000"},
        {"mul -2147483648 -1", "80000000"},
        {"max -3 -2", "fffffffe"},
        {"div 7 2", "3"},
        {"div -7 2", "fffffffc"},
        {"div 7 -2", "fffffffc"},
        {"div -7 -2", "3"},
        {"div -8 2", "fffffffc"},
        {"div 5 0", "ffffffff"},
        {"div -2147483648 -1", "80000000"},
        {"mod -7 3", "2"},
        {"mod 7 -3", "fffffffe"},
        {"mod -5 0", "fffffffb"},
        {"mod -2147483648 -1", "0"},
        {"xor -1 5", "fffffffa"},
        {"shl 3 31", "80000000"},
        {"shl 3 32", "3"},
        {"shl 1 -2", "40000000"},
        {"shl -1 4", "fffffff0"},
        {"where false 1 2", "2"},
        {"index [[1 2 3] [4 5 6]] 1 0", "4"},
        {"cast true dtype=i32", "1"},
        {"cast -2.75 dtype=i32", "fffffffe"},
        {"cast 2147483520.0 dtype=i32", "7fffff80"},
        {"cast 2147483648.0 dtype=i32", "7fffffff"},
        {"cast -inf dtype=i32", "80000000"},
        {"cast nan dtype=i32", "0"},
    };
    check_expressions("i32", cases, G_N_ELEMENTS(cases));
}

static void test_bools(void **state) {
    (void)state;
    static const Case cases[] = {
        {"add true true", "1"},         {"mul true false", "0"},       {"max false true", "1"},
        {"xor true true", "0"},         {"cmplt false true", "1"},     {"cmplt -1 0", "1"},
        {"cmplt -2.0 -1.0", "1"},       {"cmplt -0.0 0.0", "0"},       {"cmplt nan inf", "0"},
        {"cast 256 dtype=bool", "1"},   {"cast -0.0 dtype=bool", "0"}, {"cast nan dtype=bool", "1"},
        {"cast 1e-45 dtype=bool", "1"},
    };
    check_expressions("bool", cases, G_N_ELEMENTS(cases));
}

static void test_floats(void **state) {
    (void)state;
    static const Case cases[] = {
        {"add 0.1 0.2", "3e99999a"},
        {"add -0.0 0.0", "0"},
        {"add -0.0 -0.0", "80000000"},
        {"add inf -inf", "7fc00000"},
        {"add (add 16777216.0 1.0) 1.0", "4b800000"},
        // 4097 squared is 2^24 + 8193, which rounds to 2^24 + 8192. Fused, the answer would be 1.
        {"add (mul 4097.0 4097.0) -16785408.0", "0"},
        {"mul 1.17549435e-38 0.5", "400000"},
        {"mul -1.0 0.0", "80000000"},
        {"max -0.0 0.0", "0"},
        {"max 0.0 -0.0", "0"},
        {"max -2.0 -1.0", "bf800000"},
        {"max 1.0 nan", "7fc00000"},
        {"max nan 1.0", "7fc00000"},
        {"recip 3.0", "3eaaaaab"},
        {"recip -0.0", "ff800000"},
        {"cast 16777217 dtype=f32", "4b800000"},
        {"cast 16777219 dtype=f32", "4b800002"},
        {"cast true dtype=f32", "3f800000"},
        {"cast -0.0 dtype=f32", "80000000"},
    };
    check_expressions("f32", cases, G_N_ELEMENTS(cases));
}

#define PARAM "%p = param [] slot=0 dtype=i32 addrspace=ALU\n"

static void test_memory_and_calls(void **state) {
    (void)state;
    static const Case cases[] = {
        // The whole value is read before any of it is written.
        {"%e = store (shrink %b 1 3) (load (shrink %b 0 3))", "1 1 2 3"},
        {"%old = load %b\n%s = store (index %b 0) (index %old 3)\n"
         "%e = store (index (after %b %s) 3) (index %old 0)",
         "4 2 3 1"},
        // Effects happen whether or not their value is wanted.
        {"%s = store (index %b 0) 9\n"
         "%e = store (alloc [] slot=0 dtype=i32) (where true 5 (after 6 %s))",
         "9 2 3 4"},
        {"%e = call (store (alloc [] slot=0 dtype=i32) 1) (after 0 (store (index %b 1) 9))",
         "1 9 3 4"},
        // An alloc is zero at each call.
        {PARAM
         "%t = alloc [] slot=0 dtype=i32\n%f = load (after %t (store %t (add (load %t) %p)))\n"
         "%e = store %b [(call %f 5) (call %f 6) 0 0]",
         "5 6 0 0"},
        // A call runs its body afresh, though the caller has run the same node.
        {"%f = store (index %b 0) (mul (load (index %b 0)) 3)\n%e = call %f (after 0 %f)",
         "9 2 3 4"},
        // The inner body's param is the outer's too, but takes its own argument.
        {PARAM "%f = mul %p 10\n%g = add (call %f (add %p 1)) %p\n"
               "%e = store (index %b 0) (call %g 2)",
         "20 2 3 4"},
    };
    check_effects(cases, G_N_ELEMENTS(cases));
}

#define RANGES "%i = range 3 slot=0\n%k = range 2 slot=1\n%first = index %b 0\n"

static void test_loops(void **state) {
    (void)state;
    static const Case cases[] = {
        // Turns run in order, and digits record it: k is the outer loop here.
        {RANGES "%v = add (mul (load (after %first %i %k)) 16) (add (mul %k 4) %i)\n"
                "%e = end (store %first %v) %i %k",
         "1012456 2 3 4"},
        {RANGES "%v = add (mul (load (after %first %i %k)) 16) (add (mul %k 4) %i)\n"
                "%e = end (store %first %v) %k %i",
         "1041526 2 3 4"},
        // A load with no open range runs once. `mul %k 0` is enough to keep one in its loop.
        {RANGES "%e = end (store (after %first %i %k) (add (load %first) 1)) %i %k", "2 2 3 4"},
        {RANGES "%e = end (store (after %first %i) (add (load (index %b (mul %k 0))) 1)) %i %k",
         "3 2 3 4"},
        // The store has only %k open, but runs in each turn of the loop that encloses %k.
        {RANGES "%count = store %first (add (load (after %first %k)) 1)\n"
                "%e = end (after %count %i) %k %i",
         "7 2 3 4"},
        // Here %i is not open at the end of %k, so the inner loop runs just once.
        {RANGES "%count = store %first (add (load (after %first %k)) 1)\n"
                "%e = end (after (end %count %k) %i) %i",
         "3 2 3 4"},
        // A call in a loop has a loop of its own, even over the same range.
        {RANGES "%f = end (store %first (add (load (after %first %i)) 1)) %i\n"
                "%e = end (call %f %i %k) %i %k",
         "13 2 3 4"},
    };
    check_effects(cases, G_N_ELEMENTS(cases));
}

static void check_matches(const char *week, GString *program) {
    cJSON *answers = answers_of(ORACLE(week, "expect", program_file(program->str)));
    assert_string_equal(string_in(answers->child, "why"), "");
    assert_string_equal(string_in(answers->child, "outcome"), "MATCH");
    cJSON_Delete(answers);
    g_string_free(program, true);
}

static void test_a_long_chain_in_a_loop(void **state) {
    (void)state;
    GString *program = g_string_new("%t = alloc [] slot=0 dtype=i32\n%i = range 10 slot=0\n"
                                    "%0 = load (after %t %i)\n");
    for (int i = 1; i <= 100000; i++) {
        g_string_append_printf(program, "%%%d = add %%%d 1\n", i, i - 1);
    }
    g_string_append(program, "%check = assert (after %t (end (store %t %100000) %i)) 1000000\n");
    check_matches("3", program);
}

// Each level calls the one below twice, so 1 is added 2^17 times.
static void test_a_tower_of_calls(void **state) {
    (void)state;
    GString *program = g_string_new(PARAM "%f0 = add %p 1\n");
    for (int i = 1; i <= 17; i++) {
        g_string_append_printf(program, "%%c%d = call %%f%d %%p\n%%f%d = call %%f%d %%c%d\n", i,
                               i - 1, i, i - 1, i);
    }
    g_string_append(program, "%sum = call %f17 0\n%check = assert %sum 131072\n");
    check_matches("1", program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_integers),
        cmocka_unit_test(test_bools),
        cmocka_unit_test(test_floats),
        cmocka_unit_test(test_memory_and_calls),
        cmocka_unit_test(test_loops),
        cmocka_unit_test(test_a_long_chain_in_a_loop),
        cmocka_unit_test(test_a_tower_of_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
