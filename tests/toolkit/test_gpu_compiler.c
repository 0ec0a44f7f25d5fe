// The reference's GPU commands: what they refuse and how, and its declarations of WebGPU.

#include "course_tools/material.h"
#include "gpu/jobs.h"

#define SQUARES "%x = buffer 3 slot=0 dtype=i32 data=[1 -2 3]\n%c = assert (mul %x %x) [1 4 9]\n"
#define PLAN "// plan: format 1\n// plan: buffer x i32 1\n"
#define LAUNCH_X "// plan: launch k grid 1 1 1 block 1 1 1 with x\n"
#define SHADER(value)                                                                              \
    "@group(0) @binding(0) var<storage, read_write> x: array<i32>;\n"                              \
    "@compute @workgroup_size(1) fn k() { x[0] += " value "; }\n"

static const char *program(const char *text) {
    return toolkit_write(toolkit_folder(), "program.uir", text);
}

static void check_refusal(const char *text, const char *why) {
    g_auto(Process) wgsl = RUN(toolkit_uirc(), "render", "--target", "wgsl", program(text));
    assert_exit(wgsl, 3);
    assert_contains(wgsl.err.bytes, "program.uir: overbudget: ");
    assert_contains(wgsl.err.bytes, why);
    assert_string_equal(wgsl.out.bytes, "");
    g_auto(Process) cuda = RUN(toolkit_uirc(), "render", "--target", "cuda", program(text));
    assert_exit(cuda, 0);
}

static void a_program_past_a_limit_is_refused_by_name(void **state) {
    (void)state;
    check_refusal("%y = add (buffer 33554433 slot=0 dtype=i32) 1",
                  "33554433 elements in one array, and the limit for WGSL is 33554432");
    check_refusal("%y = reduce (expand (buffer 99999 slot=0 dtype=i32) [99999]) op=max pop=2",
                  "launches, and the limit for WGSL is 100000");
    check_refusal("%x = expand (buffer 65537 slot=0 dtype=i32) [65536]\n"
                  "%y = shrink (reshape %x [65537 65536]) [0 0] [65537 1]",
                  "64 bits for an index");
    g_autoptr(GString) table = g_string_new("%y = gather [");
    for (int i = 0; i < 2048; i++) {
        g_string_append_printf(table, "%d ", i * i);
    }
    g_string_append(table, "] (mod (buffer 9 slot=0 dtype=i32) 2048)");
    check_refusal(table->str, "2048 literals in one table");
}

// The grader would refuse such a plan.
static void so_is_one_with_too_much_scratch(void **state) {
    (void)state;
    const char *path = program("%x = buffer [16385 16385] slot=0 dtype=i32\n"
                               "%y = store %x (permute %x [1 0])");
    g_auto(Process) cuda = RUN(toolkit_uirc(), "render", "--target", "cuda", path);
    assert_exit(cuda, 3);
    assert_contains(cuda.err.bytes, "elements of scratch, and the limit for CUDA is 268435456");
}

// Loops may nest 64 deep, and WGSL needs one more repeat to split the long sum inside them.
static void and_one_whose_repeats_nest_too_deep(void **state) {
    (void)state;
    for (int depth = 63; depth <= 64; depth++) {
        g_autoptr(GString) text = g_string_new("%x = buffer 200000 slot=0 dtype=f32\n");
        g_autoptr(GString) ranges = g_string_new(NULL);
        for (int i = 0; i < depth; i++) {
            g_string_append_printf(text, "%%r%d = range 1 slot=%d\n", i, i);
            g_string_append_printf(ranges, " %%r%d", depth - 1 - i);
        }
        g_string_append_printf(text,
                               "%%a = after %%x%s\n"
                               "%%done = end (store %%a (add %%a (reduce %%a op=add pop=1)))%s\n",
                               ranges->str, ranges->str);
        if (depth == 64) {
            check_refusal(text->str, "65 nested repeats, and the limit for WGSL is 64");
        } else {
            g_auto(Process) wgsl =
                RUN(toolkit_uirc(), "render", "--target", "wgsl", program(text->str));
            assert_contains(wgsl.out.bytes, "// plan: repeat r63 ");
        }
    }
}

// Each of 100 kernels uses one more link of a chain of scalars.
static void a_shared_chain_is_not_repeated_in_each_kernel(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new("%v0 = load (buffer 8 slot=0 dtype=i32)\n"
                                           "%s0 = load (buffer [] slot=1 dtype=i32)\n");
    for (int i = 1; i <= 100; i++) {
        g_string_append_printf(text, "%%s%d = xor (mul %%s%d %%s%d) %d\n", i, i - 1, i - 1, i);
        g_string_append_printf(text, "%%v%d = stage (add %%v%d %%s%d)\n", i, i - 1, i);
    }
    const char *path = program(text->str);
    g_auto(Process) cuda = RUN(toolkit_uirc(), "render", "--target", "cuda", path);
    assert_in_range(cuda.out.length, 1, 100 * 1500);
    g_auto(Process) checked = RUN(toolkit_uirlab(), "gpu", path);
    assert_exit(checked, 0);
}

static void commands_for_c_refuse_other_targets(void **state) {
    (void)state;
    const char *path = program(SQUARES);
    g_auto(Process) assembly = RUN(toolkit_uirc(), "show", "asm-O2", "--target", "cuda", path);
    assert_exit(assembly, 5);
    assert_contains(assembly.err.bytes, "cannot take --target cuda");
    g_auto(Process) early = RUN(toolkit_uirc(), "--week", "7", "run", "--target", "wgsl", path);
    assert_exit(early, 5);
    assert_contains(early.err.bytes, "week 7 has no target named 'wgsl'");
}

// clang 14 gets this choice wrong when it optimises; see docs/compiler.md.
static void cuda_runs_as_the_oracle_does(void **state) {
    (void)state;
    const char *path = program("%x = buffer 3 slot=0 dtype=f32 data=[0.0 -1.0 2.0]\n"
                               "%p = buffer 3 slot=1 dtype=bool\n"
                               "%signs = store %p (cmplt %x 0.0)\n"
                               "%set = store (after %x %signs) (where (cmplt %x 0.0) -0.0 %x)\n"
                               "%c = assert (after 1 %set) 2\n");
    g_auto(Process) oracle = RUN(toolkit_uirc(), "--interpret", "run", path);
    g_auto(Process) cuda = RUN(toolkit_uirc(), "run", "--target", "cuda", path);
    assert_exit(cuda, 1);
    assert_string_equal(cuda.out.bytes, oracle.out.bytes);
    assert_contains(cuda.err.bytes, "adapter: ");
}

static void wgsl_warns_of_floats_and_only_of_them(void **state) {
    (void)state;
    require_adapter();
    g_auto(Process) integers = RUN(toolkit_uirc(), "run", "--target", "wgsl", program(SQUARES));
    assert_exit(integers, 0);
    assert_lacks(integers.err.bytes, "note:");
    g_auto(Process) floats =
        RUN(toolkit_uirc(), "run", "--target", "wgsl", program("%c = assert (add 1.0 2.0) 3.0"));
    assert_exit(floats, 0);
    assert_contains(floats.err.bytes, "note: WGSL may regroup");
}

// Returns what became of the word "aaaa", or else the message.
static char *launch(const char *text, const char *input, int status) {
    const char *folder = toolkit_folder();
    toolkit_write(folder, "text.wgsl", text);
    toolkit_write(folder, "in", input);
    g_auto(Process) run = RUN_IN(folder, toolkit_uirc(), "launch", "text.wgsl", "in", "out");
    assert_exit(run, status);
    return status == 0 ? toolkit_read(toolkit_path(folder, "out")) : g_strdup(run.err.bytes);
}

static void check_launch(const char *text, int status, const char *part) {
    g_autofree char *said = launch(text, "aaaa", status);
    assert_contains(said, part);
}

static void launch_names_what_is_wrong_with_a_plan(void **state) {
    (void)state;
    check_launch(SHADER("1"), 1, "no `// plan:` lines");
    check_launch("// plan: format 2\n", 1, "line 1 is not a valid line of a plan in format 1");
    check_launch(PLAN "// plan: launch k grid 1 1 1 block 1 1 1 with y\n", 1, "line 3");
    check_launch(PLAN "// plan: launch k grid 0 1 1 block 1 1 1\n", 1, "line 3");
    check_launch(PLAN "// plan: end\n", 1, "line 3");
    check_launch(PLAN "// plan: scratch x i32 1\n", 1, "line 3");
    check_launch(PLAN "// plan: scratch s i32 1 000\n", 1, "line 3");
    check_launch(PLAN "// plan: repeat t 2\n", 1, "has no end");
    g_autofree char *said = launch(PLAN, "abc", 5);
    assert_contains(said, "in is too short: the plan's buffers need 4 bytes");
}

static void launch_takes_a_text_as_editors_save_it(void **state) {
    (void)state;
    require_adapter();
    check_launch(PLAN LAUNCH_X SHADER("1"), 0, "baaa");
    check_launch("\xef\xbb\xbf// plan: format 1\r\n// plan: buffer  x i32 1 \r\n"
                 "// plan: repeat t 3\r\n\t" LAUNCH_X SHADER("1") "// plan: end",
                 0, "daaa");
    check_launch(PLAN "//\u00a0plan:\u202flaunch\u00a0k grid 1 1 1 block 1 1 1 with x\u2007\n"
                      "//  plan: launch k grid 1 1 1 block 1 1 1 with x\n" SHADER("1"),
                 0, "caaa");
    check_launch(PLAN LAUNCH_X SHADER("nothing"), 1, "nothing");
}

// The structs that wgpu_api.h declares, each with the fields that it names.
static const char *const layouts[] = {
    "StringView data length",
    "ChainedStruct next sType",
    "Future id",
    "RequestAdapterCallbackInfo mode callback userdata1 userdata2",
    "RequestDeviceCallbackInfo mode callback userdata1 userdata2",
    "BufferMapCallbackInfo mode callback userdata1 userdata2",
    "UncapturedErrorCallbackInfo callback userdata1 userdata2",
    "RequestAdapterOptions featureLevel powerPreference forceFallbackAdapter backendType",
    "AdapterInfo vendor architecture device description backendType adapterType deviceID",
    "Limits maxStorageBuffersPerShaderStage maxStorageBufferBindingSize maxBufferSize",
    "Limits maxComputeWorkgroupStorageSize maxComputeWorkgroupsPerDimension",
    "DeviceDescriptor label requiredFeatures requiredLimits uncapturedErrorCallbackInfo",
    "BufferDescriptor label usage size mappedAtCreation",
    "ShaderSourceWGSL chain code",
    "ShaderModuleDescriptor nextInChain label",
    "BufferBindingLayout type hasDynamicOffset minBindingSize",
    "BindGroupLayoutEntry binding visibility buffer",
    "BindGroupLayoutDescriptor entryCount entries",
    "BindGroupEntry binding buffer offset size",
    "BindGroupDescriptor layout entryCount entries",
    "PipelineLayoutDescriptor bindGroupLayoutCount bindGroupLayouts",
    "ProgrammableStageDescriptor module entryPoint constantCount",
    "ComputePipelineDescriptor layout compute",
};

// A program that prints every size, offset and constant.
static char *layout_program(const char *header_text) {
    GString *c = g_string_new("#include <stdio.h>\n"
                              "#define SHOW(x) printf(#x \" %lu\\n\", (unsigned long)(x));\n"
                              "int main(void) {\n");
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_auto(GStrv) words = g_strsplit(layouts[i], " ", -1);
        g_string_append_printf(c, "SHOW(sizeof(WGPU%s))\n", words[0]);
        for (char **field = words + 1; *field; field++) {
            g_string_append_printf(c, "SHOW(offsetof(WGPU%s, %s)) SHOW(sizeof((WGPU%s *)0)->%s)\n",
                                   words[0], *field, words[0], *field);
        }
    }
    g_auto(GStrv) parts = g_regex_split_simple("(WGPU\\w+_\\w+) = ", header_text, 0, 0);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        g_string_append_printf(c, "SHOW(%s)\n", parts[i]);
    }
    return g_string_free(g_string_append(c, "}\n"), false);
}

static void our_declarations_are_the_librarys(void **state) {
    (void)state;
    const char *folder = toolkit_folder(),
               *ours = toolkit_course_path("starter/week08-gpu/wgpu_api.h");
    g_autofree char *header = toolkit_read(ours), *source = layout_program(header);
    toolkit_write(folder, "layout.c", source);
    g_auto(Process) found = RUN("clang", "-E", "-include", "wgpu.h", "-x", "c", "/dev/null");
    if (found.code != 0) {
        print_message("wgpu.h is missing: run `make setup-gpu`\n");
        skip();
    }
    const char *script = "clang -include \"$0\" layout.c -o layout && ./layout";
    g_auto(Process) real = RUN_IN(folder, "sh", "-c", script, "wgpu.h");
    g_auto(Process) declared = RUN_IN(folder, "sh", "-c", script, ours);
    assert_exit(real, 0);
    assert_contains(real.out.bytes, "WGPUBufferUsage_Storage 128");
    assert_string_equal(declared.out.bytes, real.out.bytes);

    g_auto(Process) calls =
        RUN_IN(toolkit_course_path("."), "clang", "-fsyntax-only", "-Wall", "-Werror", "-include",
               "wgpu.h", "-DWGPU_API_H", "-Istarter/week01-graphs", "-Istarter/week08-gpu",
               "solutions/week08-gpu/pipeline.c");
    assert_exit(calls, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_past_a_limit_is_refused_by_name),
        cmocka_unit_test(so_is_one_with_too_much_scratch),
        cmocka_unit_test(and_one_whose_repeats_nest_too_deep),
        cmocka_unit_test(a_shared_chain_is_not_repeated_in_each_kernel),
        cmocka_unit_test(commands_for_c_refuse_other_targets),
        cmocka_unit_test(cuda_runs_as_the_oracle_does),
        cmocka_unit_test(wgsl_warns_of_floats_and_only_of_them),
        cmocka_unit_test(launch_names_what_is_wrong_with_a_plan),
        cmocka_unit_test(launch_takes_a_text_as_editors_save_it),
        cmocka_unit_test(our_declarations_are_the_librarys),
    };
    return cmocka_run_group_tests(tests, use_fresh_cache_and_no_gpu, NULL);
}
