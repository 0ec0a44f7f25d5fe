// Hand-written WGSL, good and bad, run on whatever adapter there is; and the oracle's exact inputs.

#include "gpu/jobs.h"

#define BIND(number, name, type)                                                                   \
    "@group(0) @binding(" #number ") var<storage, read_write> " name ": array<" type ">;"
#define KERNEL(body)                                                                               \
    "\n@compute @workgroup_size(32) fn k(@builtin(global_invocation_id) id: vec3<u32>,) {\n"       \
    "let i = id.x; if (i >= 70u) { return; }\n" body "\n}\n"
#define ARRAYS(type) BIND(0, "x", type) BIND(1, "y", type)
#define ADD(body) FLOATS LAUNCH ARRAYS("f32") KERNEL(body)
#define DOUBLE(body) BUFFERS("i32", "70") LAUNCH ARRAYS("i32") KERNEL(body)

// Doubles by way of a loop that no compiler can shorten, and that must run to its end.
#define LOOP(turns)                                                                                \
    "var n = 0u; var h = i; for (; n < " turns "; n++) { h = h * h + 1u; }"                        \
    "y[i] = x[i] + x[i] + i32(n - (" turns ")) + select(0, 1, h == 0u && h * h == 1u);"

static void values_are_compared(void **state) {
    (void)state;
    require_adapter();
    static const Case cases[] = {
        {ADD("/* for /* nested */ loop { */ y[i] = x[i] + 1.5;"), STATUS_PASS, NULL, NULL},
        {ADD("y[i] = x[i] + 1.25;"), STATUS_WRONG, "wrong f32 values", NULL},
        {DOUBLE("y[i] = clamp(x[i], -9999, 9999) * 2;"), STATUS_WRONG, "on edge inputs",
         "double.uir"},
        {FLOATS
         "// plan: scratch s f32 70\n// plan: repeat t 3\n"
         "// plan: launch k grid 3 1 1 block 32 1 1 with t s y x\n// plan: end\n" ARRAYS("f32")
             BIND(2, "s", "f32") "@group(0) @binding(3) var<uniform> t: i32;" KERNEL(
                 "s[i] = select(s[i], x[i], t == 0) + 0.5; y[i] = s[i];"),
         STATUS_PASS, NULL, NULL},
        {FLOATS
         "// plan: scratch s f32 70\n// plan: launch k grid 3 1 1 block 32 1 1 with x y s\n" ARRAYS(
             "f32") BIND(2, "s", "f32") KERNEL("y[i] = s[i] + x[i] + 1.5;"),
         STATUS_WRONG, "wrong f32 values", NULL},
        {"var<workgroup> a: array<f32, 4000>; var<workgroup> b: array<f32, 4000>;\n" ADD(
             "a[i] = x[i]; y[i] = a[i] + 1.5;"),
         STATUS_PASS, NULL, NULL},
        {FLOATS LAUNCH ARRAYS("f32"), STATUS_BUILD_ERROR, "entry point", NULL},
        {FLOATS "// plan: launch k grid 3 1 1 block 32 1 1 with x\n" ARRAYS("f32")
             KERNEL("y[i] = 0;"),
         STATUS_BUILD_ERROR, "binding", NULL},
        {ADD("y[i] = x[i] + true;"), STATUS_BUILD_ERROR, "y[i] = x[i] + true;", NULL},
    };
    CHECK_CASES(GPU_WGSL, cases);
}

static void long_loops_are_never_silently_cut(void **state) {
    (void)state;
    require_adapter();
    static const Case cases[] = {
        {DOUBLE(LOOP("59990u + i % 10u")), STATUS_PASS, NULL, "double.uir"},
        {DOUBLE(LOOP("59991u + i % 10u")), STATUS_WRONG, "at most 60000", "double.uir"},
        {DOUBLE(LOOP("100000u + i")), STATUS_WRONG, "too many turns", "double.uir"},
    };
    CHECK_CASES(GPU_WGSL, cases);
}

// lavapipe gives neighbours one allowance between them. A real GPU has none.
static void a_cut_within_the_limit_is_no_failure(void **state) {
    (void)state;
    require_adapter();
    const char *text = toolkit_write(
        toolkit_folder(), "k.wgsl",
        DOUBLE("if (i % 2u == 0u) {" LOOP("40000u + i") "} else {" LOOP("40001u + 2u * i") "}"));
    Process run = RUN(toolkit_uirlab(), "gpu", gpu_file("double.uir"), text);
    assert_true(g_str_has_prefix(run.out.bytes, "inconclusive: the adapter cut a loop") ||
                g_str_has_prefix(run.out.bytes, "pass"));
    process_free(&run);
}

static void limits_are_the_same_on_every_adapter(void **state) {
    (void)state;
    static const Case cases[] = {
        {FLOATS "// plan: launch k grid 65536 1 1 block 1 1 1\n", STATUS_WRONG, "at most 65535",
         NULL},
        {FLOATS "// plan: launch k grid 1 1 1 block 32 16 1\n", STATUS_WRONG, "at most 256", NULL},
        {FLOATS "// plan: launch k grid 2 1 1 block 64 1 1 with x y\n" KERNEL(""),
         STATUS_BUILD_ERROR, "@workgroup_size(64, 1, 1)", NULL},
    };
    CHECK_CASES(GPU_WGSL, cases);
}

// Each of these takes minutes or more if a pattern is tried afresh at each word.
static void a_flood_of_unfinished_forms_is_refused(void **state) {
    (void)state;
    require_adapter();
    static const char *const forms[] = {"@a ", "@a(", "var<workgroup> a: ", "for ",
                                        "@compute fn f() { a b c d e f g h i j k l m n o p "};
    for (size_t index = 0; index < G_N_ELEMENTS(forms); index++) {
        g_autoptr(GString) text = g_string_new(ADD("y[i] = x[i] + 1.5;") ";");
        while (text->len < MEBIBYTE) {
            g_string_append_printf(text, "%s\n", forms[index]);
        }
        const Case cases[] = {{text->str, STATUS_BUILD_ERROR, "WebGPU refused", NULL}};
        CHECK_CASES(GPU_WGSL, cases);
    }
}

static void confinement_changes_no_result(void **state) {
    (void)state;
    require_adapter();
    static const Case cases[] = {{ADD("y[i] = x[i] + 1.5;"), STATUS_PASS, NULL, NULL}};
    check_under_confinement(GPU_WGSL, cases, G_N_ELEMENTS(cases));
}

static void the_oracle_refuses_inexact_programs(void **state) {
    (void)state;
    static const struct {
        const char *value, *complaint;
    } cases[] = {
        {"reduce (mul %x %x) op=add pop=1", NULL},
        {"reduce %x op=mul pop=1", NULL}, // once the inputs are small enough
        {"mul (mul (cast (mul %x 0.5) dtype=i32) 123456789) 987654321", NULL},
        {"reduce (add (mul %x 2.0) 4194305.0) op=add pop=1", "rounds"},
        {"cast (add (cast %x dtype=i32) 1073741827) dtype=f32", "rounds"},
        {"add %x 1e30", "rounds"},
        {"add %x 0.1", "rounds"},
        {"add (mul %x 16777216.0) 0.5", "rounds"},
        {"recip %x", "recip"},
        {"max %x -inf", "infinite"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autofree char *text =
            g_strconcat("%x = buffer 70 slot=0 dtype=f32\n%y = ", cases[index].value, NULL);
        const char *path = toolkit_write(toolkit_folder(), "p.uir", text);
        Process trial = RUN(toolkit_uirc(), "oracle", "trial", "1", "exact", path);
        assert_exit(trial, cases[index].complaint ? 5 : 0);
        assert_contains(trial.err.bytes, cases[index].complaint ? cases[index].complaint : "");
        process_free(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_compared),
        cmocka_unit_test(long_loops_are_never_silently_cut),
        cmocka_unit_test(a_cut_within_the_limit_is_no_failure),
        cmocka_unit_test(limits_are_the_same_on_every_adapter),
        cmocka_unit_test(a_flood_of_unfinished_forms_is_refused),
        cmocka_unit_test(confinement_changes_no_result),
        cmocka_unit_test(the_oracle_refuses_inexact_programs),
    };
    return cmocka_run_group_tests(tests, use_fresh_cache_and_no_gpu, NULL);
}
