// `uirlab gpu` on hand-written texts that are easy to misjudge.

#include "gpu/jobs.h"

#define CUDA(body)                                                                                 \
    "__global__ void k(const float *x, float *y) {\n"                                              \
    "int t = threadIdx.x, i = blockIdx.x * 32 + t;\n" body "\n"                                    \
    "if (i < 70) y[i] = x[i] + 1.5f; }\n"
#define CLEARED_FLAGS "__shared__ bool flags[32]; if (t == 0) memset(flags, 0, 32);\n"

#define WGSL(declarations, body)                                                                   \
    FLOATS LAUNCH declarations                                                                     \
        "\n@group(0) @binding(0) var<storage, read_write> x: array<f32>;\n"                        \
        "@group(0) @binding(1) var<storage, read_write> y: array<f32>;\n"                          \
        "@compute @workgroup_size(32) fn k(@builtin(global_invocation_id) id: vec3<u32>) {\n"      \
        "let i = id.x;\n" body "\nif (i < 70u) { y[i] = x[i] + 1.5; } }\n"

static void check(const char *name, const char *text, const char *part) {
    const char *path = toolkit_write(toolkit_folder(), name, text);
    Process run = RUN(toolkit_uirlab(), "gpu", gpu_file("add.uir"), path);
    assert_contains(run.out.bytes, part ? part : "pass: ");
    assert_exit(run, part ? 1 : 0);
    process_free(&run);
}

static void threads_may_share_a_word_but_not_a_byte(void **state) {
    (void)state;
    check("k.cu",
          FLOATS LAUNCH CUDA(CLEARED_FLAGS "__syncthreads(); flags[t] = !flags[t];\n"
                                           "if (i < 4) ((char *)y)[i] = 0; __syncthreads();"),
          NULL);
    check("k.cu", FLOATS LAUNCH CUDA(CLEARED_FLAGS "if (t == 7) flags[t] = true;"),
          "a data race in shared memory\nthread (0, 0, 0) of block (0, 0, 0) writes flags[7]");
}

static void workgroup_memory_is_counted_however_it_is_declared(void **state) {
    (void)state;
    require_adapter();
    check("k.wgsl", WGSL("const N = 64; var<workgroup> a: array<f32, N * N + 1>;", "a[i] = 0;"),
          "expected: at most 16 KiB of var<workgroup>\ncame: 16388 bytes in k ");
    check("k.wgsl",
          WGSL("@id(0) override N: u32 = 1000; override M = N + 25;\n"
               "struct Cell { v: vec2f, is_set: array<bool, 2> } alias Item = Cell;\n"
               "var<workgroup> a: array<Item, M>;",
               "a[i].v.x = 0;"),
          "16400 bytes");
    check("k.wgsl",
          WGSL("var<workgroup> a: array<f32, 4000>; var<workgroup> b: array<f32, 97>;\n"
               "fn outer(i: u32) { for (var b = 0; b < 1; b++) { } let b = inner(i) + b[i]; }\n"
               "fn inner(i: u32) -> f32 { { let a = 0; } return a[i]; }",
               "outer(i);"),
          "16388 bytes");
}

// `a` is reached twice, and is just at the limit. `z` is only ever something else's name.
static void and_only_if_the_kernel_reaches_it(void **state) {
    (void)state;
    require_adapter();
    check("k.wgsl",
          WGSL("var<workgroup> a: array<f32, 4000 + 96>; var<workgroup> z: f32;\n"
               "fn unused() { z = 1; }\n"
               "fn put(z: u32) { a[z] = 0; }",
               "put(i); a[i] = f32(id.z); var z = 1; z += 1;"),
          NULL);
}

static void a_plan_may_have_no_break_spaces(void **state) {
    (void)state;
    check("k.cu",
          FLOATS
          "//\u00a0plan:\u202flaunch\u00a0k grid 3 1 1 block 32 1 1 with x y\u2007\n" CUDA(""),
          NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_may_share_a_word_but_not_a_byte),
        cmocka_unit_test(workgroup_memory_is_counted_however_it_is_declared),
        cmocka_unit_test(and_only_if_the_kernel_reaches_it),
        cmocka_unit_test(a_plan_may_have_no_break_spaces),
    };
    return cmocka_run_group_tests(tests, use_fresh_cache_and_no_gpu, NULL);
}
