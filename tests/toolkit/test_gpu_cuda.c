// Hand-written CUDA, good and bad, run on the CPU: values, findings, counts and plans.

#include "gpu/jobs.h"

// The body starts at line 6.
#define KERNEL(body)                                                                               \
    "__global__ void k(const float *x, float *y) { int t = threadIdx.x, i = blockIdx.x * 32 + "    \
    "t;\n" body "\n}\n"
#define ADD(body) FLOATS LAUNCH KERNEL(body)
#define WORK "if (i < 70) y[i] = x[i] + 1.5f;"
#define TILE "__shared__ float tile[32]; "
#define MIRROR "tile[31 - t] = blockIdx.x * 32 + 31 - t < 70 ? x[blockIdx.x * 32 + 31 - t] : 0;\n"
#define USE_TILE "if (i < 70) y[i] = tile[t] + 1.5f;"

#define TRANSPOSE(body)                                                                            \
    BUFFERS("f32", "1024")                                                                         \
    "// plan: launch k grid 1 1 1 block 32 32 1 with x y\n"                                        \
    "__global__ void k(const float *x, float *y) { int c = threadIdx.x, r = threadIdx.y;\n" body   \
    "}\n"
#define THROUGH_TILE(width)                                                                        \
    TRANSPOSE("__shared__ float tile[32][" width "]; tile[r][c] = x[r * 32 + c]; __syncthreads();" \
              "y[r * 32 + c] = tile[c][r];")

static void right_texts_pass(void **state) {
    (void)state;
    g_autofree char *allowed = toolkit_read(gpu_file("allowed.cu"));
    const Case cases[] = {
        {allowed, STATUS_PASS, NULL, NULL},
        {ADD(TILE MIRROR "__syncthreads();" USE_TILE), STATUS_PASS, NULL, NULL},
        {"\xef\xbb\xbf#include <stdint.h>\r\n// plan: format 1\r\n  // plan:  buffer x f32\t70\r\n"
         "// plan: buffer y f32 70\r\n/* asm, in a plasma */\r\n" LAUNCH
         "extern \"C\" " KERNEL(WORK),
         STATUS_PASS, NULL, NULL},
        {FLOATS
         "// plan: scratch s f32 70\n// plan: repeat a 7\n// plan: repeat b 10\n"
         "// plan: launch put grid 1 1 1 block 1 1 1 with b s a x\n// plan: end\n// plan: end\n"
         "// plan: launch get grid 1 2 1 block 5 1 7 with s y\n"
         "__global__ void put(int b, float *s, int a, float *x) { s[a * 10 + b] = x[a * 10 + b]; "
         "}\n"
         "__global__ void get(float *s, float *y) {\n"
         "  int i = (blockIdx.y * blockDim.z + threadIdx.z) * 5 + threadIdx.x; y[i] = s[i] + 1.5f; "
         "}",
         STATUS_PASS, NULL, NULL},
        {"// plan: format 1\n// plan: buffer x f32 70\n// plan: buffer y bool 70\n" LAUNCH
         "static __device__ const float zeros[2] = {0, 0};\n"
         "__global__ void k(float *x, bool *y) { int t = threadIdx.x, i = blockIdx.x * 32 + t;\n"
         "  __shared__ bool flags[32]; flags[t] = x[min(i, 69)] < zeros[t % 2]; __syncthreads();\n"
         "  if (i < 70) y[i] = flags[t]; }",
         STATUS_PASS, NULL, "negative.uir"},
    };
    CHECK_CASES(GPU_CUDA, cases);
}

static void findings_name_threads_and_lines(void **state) {
    (void)state;
    static const Case cases[] = {
        {ADD(TILE MIRROR USE_TILE), STATUS_WRONG,
         "a data race in shared memory\nthread (15, 0, 0) of block (0, 0, 0) reads tile[15]\n  "
         "kernel.cu:7: ",
         NULL},
        {ADD(TILE "for (int n = 0; n < 2; n++) {" MIRROR "__syncthreads();" USE_TILE "}"),
         STATUS_WRONG, "thread (16, 0, 0) of block (0, 0, 0) reads tile[16]", NULL},
        {ADD("y[0] = 1;"), STATUS_WRONG, "a data race in global memory", NULL},
        {ADD("if (blockIdx.x == 0) y[t] = 1; __syncthreads();\nif (blockIdx.x == 2) y[32 + t] = "
             "y[t];"),
         STATUS_WRONG, "thread (0, 0, 0) of block (2, 0, 0) reads y[0]\n  kernel.cu:7: ", NULL},
        {ADD("float v = y[t]; __syncthreads(); if (i == 69) y[5] = v;"), STATUS_WRONG,
         "a data race between blocks\nthread (5, 0, 0) of block (0, 0, 0) reads y[5]", NULL},
        {ADD("if (i >= 70) return;\n__syncthreads();" WORK), STATUS_WRONG,
         "kernel.cu:7: __syncthreads();" WORK "\nthread (6, 0, 0) of block (2, 0, 0) has left",
         NULL},
        {ADD("if (t == 3) __syncthreads();" WORK), STATUS_WRONG,
         "not all threads of the block reach", NULL},
        {ADD("if (t < 3) __syncthreads();\nelse __syncthreads();" WORK), STATUS_WRONG,
         "different barriers", NULL},
        {ADD("y[i] = 0;"), STATUS_WRONG, "thread (6, 0, 0) of block (2, 0, 0) writes y[70]", NULL},
        {ADD("y[i] = x[i - 1];"), STATUS_WRONG, "reads x[-1]", NULL},
        {ADD(TILE "float *p = tile; p[t + 1] = 0;"), STATUS_WRONG, "writes tile[32]", NULL},
        {ADD(TILE "tile[t + 1] = 0;"), STATUS_WRONG,
         "outside its array\nthread (31, 0, 0) of block (0, 0, 0) uses index 32 of 'float[32]'",
         NULL},
        {ADD("__shared__ int cells[2][5]; cells[1][t - 3] = 0;"), STATUS_WRONG,
         "uses index -3 of 'int[5]'", NULL},
        {ADD("y[INT_MAX] = 0;"), STATUS_WRONG, "an access out of range", NULL},
        {ADD(TILE "if (blockIdx.x == 0) tile[t] = 0; __syncthreads();" USE_TILE), STATUS_WRONG,
         "has not written\nthread (0, 0, 0) of block (1, 0, 0) reads tile[0]", NULL},
        {FLOATS
         "// plan: scratch s f32 70\n// plan: launch k grid 3 1 1 block 32 1 1 with s y\n" KERNEL(
             WORK),
         STATUS_WRONG, "scratch that nothing has written", NULL},
        {ADD("__shared__ float a[8000], b[8000]; a[t] = 0; b[t] = 0;"), STATUS_WRONG, "48 KiB",
         NULL},
        {ADD("if (i == 0) *(float4 *)(y + 1) = *(const float4 *)x;"), STATUS_WRONG, "misaligned",
         NULL},
        {ADD("if (i < 69) y[i] = x[i] + 1.5f;"), STATUS_WRONG, "buffer 1 at [69]", NULL},
        {ADD("if (i < 70) y[i] = fmaxf(x[i], -9e9f) + 1.5f;"), STATUS_WRONG,
         "values on edge inputs", NULL},
        {BUFFERS("i32", "70") LAUNCH
         "__global__ void k(int *x, int *y) { int i = blockIdx.x * 32 + threadIdx.x;\n"
         "if (i < 70) y[i] = x[i] + x[i]; }",
         STATUS_WRONG, "signed overflow", "double.uir"},
    };
    CHECK_CASES(GPU_CUDA, cases);
}

static void bad_plans_and_texts_are_refused(void **state) {
    (void)state;
    static const Case cases[] = {
        {KERNEL(WORK), STATUS_WRONG, "no launch plan", NULL},
        {BUFFERS("f32", "71") LAUNCH, STATUS_WRONG, "expected: f32 70, for buffer 0", NULL},
        {FLOATS "// plan: buffer z f32 1\n", STATUS_WRONG, "expected: no more buffers", NULL},
        {FLOATS "// plan: launch k grid 1 1 1 block 64 32 1\n", STATUS_WRONG,
         "at most 1024 threads in a block, not 2048", NULL},
        {FLOATS "// plan: launch k grid 1 65536 1 block 1 1 1\n", STATUS_WRONG,
         "at most 65535 blocks along y", NULL},
        {FLOATS "// plan: launch k grid 0 1 1 block 1 1 1\n", STATUS_WRONG, "from 1 up", NULL},
        {FLOATS "// plan: launch k grid 1 1 1 block 1 1 1 with x z\n", STATUS_WRONG, "`z` is not",
         NULL},
        {FLOATS "// plan: launch k grid 1 1 1 block 1 1 1 with x x\n", STATUS_WRONG, "only once",
         NULL},
        {FLOATS "// plan: repeat t 2\n" LAUNCH, STATUS_WRONG, "an `end` for each", NULL},
        {FLOATS "// plan: repeat t 999\n// plan: repeat u 999\n" LAUNCH, STATUS_WRONG,
         "at most 100000 launches", NULL},
        {FLOATS LAUNCH "// plan: scratch s f32 1\n", STATUS_WRONG, "then scratch", NULL},
        {ADD("y[i] = ;"), STATUS_BUILD_ERROR, "kernel.cu:6:8: error: expected expression", NULL},
        {FLOATS LAUNCH "__global__ void k(int *x, float *y) {}", STATUS_BUILD_ERROR,
         "kernel.cu:4:", NULL},
        {FLOATS LAUNCH "float f(float v) { return v; }\n" KERNEL("y[0] = f(1);"),
         STATUS_BUILD_ERROR, "__host__", NULL},
        {FLOATS LAUNCH "void k(float *x, float *y) {}", STATUS_BUILD_ERROR, "non-global", NULL},
        {"#define L [\n" FLOATS LAUNCH "L L clang::no_sanitize(\"address\")]] " KERNEL(WORK),
         STATUS_BUILD_ERROR, "leaves out", NULL},
        {"#inc\\\nlude <assert.h>\n" ADD(WORK), STATUS_BUILD_ERROR, "leaves out", NULL},
        {"#include \"/dev/null\"\n" ADD(WORK), STATUS_BUILD_ERROR, "leaves out", NULL},
        {FLOATS LAUNCH "__attribute__((no_sanitize(\"address\"))) " KERNEL(WORK),
         STATUS_BUILD_ERROR, "leaves out", NULL},
        {FLOATS LAUNCH "extern \"C\" __device__ int getpid();\n" KERNEL("y[0] = getpid();"),
         STATUS_BUILD_ERROR, "came: getpid", NULL},
        {ADD("static float tile[32];" MIRROR "__syncthreads();" USE_TILE), STATUS_BUILD_ERROR,
         "a block's own memory\ncame: tile", NULL},
        {"__device__ float step = 1.5f;\n" ADD("if (i < 70) y[i] = x[i] + step;"),
         STATUS_BUILD_ERROR, "came: step", NULL},
    };
    CHECK_CASES(GPU_CUDA, cases);
}

static void a_flood_of_joined_lines_hides_nothing(void **state) {
    (void)state;
    g_autofree char *blank_lines = g_strnfill(20, '\n');
    g_autoptr(GString) text = g_string_new("#define X x");
    while (text->len < 3900000) {
        g_string_append_printf(text, "\\%s", blank_lines);
    }
    g_string_append(text, FLOATS LAUNCH "__attribute__((no_sanitize(\"address\"))) " KERNEL(WORK));
    const Case cases[] = {{text->str, STATUS_BUILD_ERROR, "leaves out", NULL}};
    CHECK_CASES(GPU_CUDA, cases);
}

// Each figure is worked out by hand. There are 32 warps, and a row is four sectors.
static void transposes_are_counted(void **state) {
    (void)state;
    static const Case cases[] = {
        {TRANSPOSE("y[r * 32 + c] = x[c * 32 + r];"), STATUS_PASS, NULL, "transpose.uir"},
        {THROUGH_TILE("32"), STATUS_PASS, NULL, "transpose.uir"},
        {THROUGH_TILE("33"), STATUS_PASS, NULL, "transpose.uir"},
        {THROUGH_TILE("34"), STATUS_PASS, NULL, "transpose.uir"},
        {TRANSPOSE("__shared__ __align__(16) float tile[1024];\n"
                   "if (r < 8) ((float4 *)tile)[r * 32 + c] = ((const float4 *)x)[r * 32 + c];\n"
                   "__syncthreads(); float unused = tile[r]; y[c * 32 + r] = tile[r * 32 + c];"),
         STATUS_PASS, NULL, "transpose.uir"},
    };
    // loaded, stored, shared_loaded, transactions, conflicts, span, launches, scratch
    static const GpuCounts expected[] = {
        {{4096, 4096, 0, 32UL * (32 + 4), 0, 2, 1, 0}},
        {{4096, 4096, 4096, 32UL * (4 + 4), 32UL * 31, 4, 1, 0}},
        {{4096, 4096, 4096, 32UL * (4 + 4), 0, 4, 1, 0}},
        {{4096, 4096, 4096, 32UL * (4 + 4), 32, 4, 1, 0}},
        {{4096, 4096, 8192, 8 * 16 + 32 * 32, 0, 5, 1, 0}},
    };
    GpuFigures figures[G_N_ELEMENTS(cases)];
    check_confined(GPU_CUDA, cases, G_N_ELEMENTS(cases), figures, NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        for (GpuCount count = 0; count < COUNT_KINDS; count++) {
            assert_int_equal(figures[index].counts.of[count], expected[index].of[count]);
        }
    }
}

// One warp. In turn n of the first loop its lanes are n floats apart, and in the second they keep
// their places; only four lanes take the last turn of the third.
static void loops_are_counted_request_by_request(void **state) {
    (void)state;
    static const Case cases[] = {
        {BUFFERS(
             "f32",
             "1024") "// plan: launch k grid 1 1 1 block 32 1 1 with x y\n"
                     "__global__ void k(const float *x, float *y) { int t = threadIdx.x; float v;\n"
                     "for (int n = 0; n < 3; n++) v = x[t * n];\n"
                     "for (int n = 0; n < 32; n++) y[n * 32 + t] = x[t * 32 + n];\n"
                     "for (int i = t; i < 68; i += 32) v = x[i]; }",
         STATUS_PASS, NULL, "transpose.uir"},
    };
    GpuFigures figures;
    check_confined(GPU_CUDA, cases, 1, &figures, NULL);
    assert_int_equal(figures.counts.of[COUNT_TRANSACTIONS],
                     (1 + 4 + 8) + 32 * (4 + 32) + (4 + 4 + 1));
    assert_int_equal(figures.counts.of[COUNT_SPAN], 3 + 64 + 3);
}

static void confinement_changes_no_result(void **state) {
    (void)state;
    static const Case cases[] = {
        {ADD(WORK), STATUS_PASS, NULL, NULL},
        {ADD("y[i] = 0;"), STATUS_WRONG, "writes y[70]\n  kernel.cu:6", NULL},
    };
    check_under_confinement(GPU_CUDA, cases, G_N_ELEMENTS(cases));
}

static void the_command_shows_counts_by_line(void **state) {
    (void)state;
    Process shown =
        RUN(toolkit_uirlab(), "gpu", gpu_file("transpose.uir"), gpu_file("transpose.cu"));
    assert_exit(shown, 0);
    assert_contains(shown.out.bytes, "128           992  y[row * 32 + column]");
    assert_contains(shown.err.bytes, "ran on the CPU only");
    process_free(&shown);

    shown = RUN(toolkit_uirlab(), "gpu", toolkit_write(toolkit_folder(), "p.uir", "%a = add 1 %b"));
    assert_exit(shown, 1);
    assert_contains(shown.out.bytes, "wrong: the compiler refused the program\n");
    assert_contains(shown.out.bytes, "'%b' is not defined");
    process_free(&shown);
}

// clang 14 gets this choice wrong at -O2, which is how `launch` builds.
static void launch_runs_a_text_on_words(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "k.cu",
                  BUFFERS("f32", "1") "// plan: launch k grid 1 1 1 block 1 1 1 with x y\n"
                                      "__global__ void k(float *x, float *y) { float v = *x; *y = "
                                      "v < 0 ? -0.0f : v; *x = 2; }");
    const char *words = toolkit_path(folder, "words");
    assert_true(g_file_set_contents(words, (const char *)(float[]){0, 5}, 8, NULL));
    Process launched = RUN_IN(folder, toolkit_uirlab(), "launch", "k.cu", "words", "words");
    assert_exit(launched, 0);
    assert_contains(launched.err.bytes, "adapter: the CPU");
    g_autofree char *came = toolkit_read(words);
    assert_memory_equal(came, ((float[]){2, 0}), 8);
    process_free(&launched);

    launched = RUN_IN(folder, toolkit_uirlab(), "launch", "k.cu", "k.cu", "words");
    assert_exit(launched, 2);
    assert_contains(launched.err.bytes, "the plan's buffers take 8");
    process_free(&launched);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_texts_pass),
        cmocka_unit_test(findings_name_threads_and_lines),
        cmocka_unit_test(bad_plans_and_texts_are_refused),
        cmocka_unit_test(a_flood_of_joined_lines_hides_nothing),
        cmocka_unit_test(transposes_are_counted),
        cmocka_unit_test(loops_are_counted_request_by_request),
        cmocka_unit_test(confinement_changes_no_result),
        cmocka_unit_test(the_command_shows_counts_by_line),
        cmocka_unit_test(launch_runs_a_text_on_words),
    };
    return cmocka_run_group_tests(tests, use_fresh_cache_and_no_gpu, NULL);
}
