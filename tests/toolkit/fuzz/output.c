// Fuzzes what the grader reads from a compiler, from the tools that build its text, and from a
// test.
#include "gpu/cuda.h"
#include "gpu/wgsl.h"
#include "grade/buffers.h"
#include "grade/checks.h"
#include "grade/verdict.h"
#include "kernels/source.h"
#include "parsers.h"

// No program is started. Each exits with the low bits of the first byte of `reply`, and prints the
// rest on both streams, with its last argument in place of FILE.
static Span reply;
Process fuzz_process_run(const ProcessSpec *spec) __asm__("__wrap_process_run");

static Process process_on(const char *path) {
    size_t skipped = reply.length > 0;
    g_autoptr(GString) text =
        fuzz_fill((Span){reply.start + skipped, reply.length - skipped}, "FILE", path);
    return (Process){.code = skipped ? *reply.start & 7 : 0,
                     .out = {g_memdup2(text->str, text->len + 1), text->len},
                     .err = {g_memdup2(text->str, text->len + 1), text->len}};
}

Process fuzz_process_run(const ProcessSpec *spec) {
    return process_on(spec->arguments[g_strv_length((char **)spec->arguments) - 1]);
}

static void fuzz_text(Span input) {
    g_autofree char *safe = text_safe(input.start, input.length);
    g_autofree char *again = text_safe(safe, strlen(safe));
    g_autofree char *excerpt = text_excerpt(input.start, input.length);
    g_autofree char *word = text_shell_word(input.start);
    require_safe(safe);
    REQUIRE(g_str_equal(safe, again));
    require_safe(excerpt);
    require_safe(word);
    g_autofree char *unquoted = *word == '$' ? NULL : g_shell_unquote(word, NULL);
    REQUIRE(!unquoted || g_str_equal(unquoted, input.start));
}

// Only one spelling passes, but for white space, letter case and the choice of NaN.
static void fuzz_buffers(Span input) {
    Array arrays[] = {{0, DTYPE_F32, 1, {2}, .count = 2}, {12, DTYPE_BOOL, 2, {1, 1}, .count = 1}};
    Answer answer = {.arrays = arrays,
                     .array_count = G_N_ELEMENTS(arrays),
                     .output = "0 3e99999a\n0 7fc00000\n12 00000001\n"};
    Status status =
        require_sound(buffers_judge(&answer, &(Output){(char *)input.start, input.length}));
    REQUIRE(status == STATUS_WRONG ||
            g_regex_match_simple("^\\s*0 3e99999a\\s+0 [7f]f[89a-f]\\w{5}\\s+12 00000001\\s*$",
                                 input.start, G_REGEX_CASELESS, 0));
}

static Test *open_test(const char *name, Span text, int week) {
    g_autofree char *path = fuzz_write(name, text);
    Test *test = test_read(path, name, KIND_RUN, week, NULL);
    REQUIRE(test);
    test->answer.why = g_strdup("");
    return test;
}

static Test *rejected_test(void) {
    static const char text[] = "# A twin.\n# line: 4\n%a = 1\n%b = add %a\n";
    return open_test("rejected_twin.uir", (Span){text, strlen(text)}, 1);
}

static void fuzz_verdict(Span input) {
    Test *test = rejected_test();
    Handover handover;
    REQUIRE(handover_open(&handover, test, fuzz_folder(), NULL));
    reply = input;
    Process process = process_on(handover.path);
    Status status = require_sound(verdict_judge(&handover, &process));
    REQUIRE(status == STATUS_PASS ? process.code == OUTCOME_REJECTED : status_is_failure(status));
    process_free(&process);
    handover_close(&handover);
    test_free(test);
}

static void fuzz_batch(Span input) {
    Test *tests[] = {rejected_test(), rejected_test()};
    char *folder = (char *)fuzz_folder();
    Grading grading = {
        .options = &(GradeOptions){.batch = true},
        .submission = {folder, "/compile", folder, "/compile", .environment = (char *[]){NULL}},
        .shared_folder = folder,
    };
    reply = input;
    check_batch(&grading, tests, G_N_ELEMENTS(tests));
    for (size_t index = 0; index < G_N_ELEMENTS(tests); index++) {
        REQUIRE(!status_is_pending(require_sound(result_copy(&tests[index]->result))));
        test_free(tests[index]);
    }
}

// The first byte says whether the test is the course's own. Size can decide an outcome, so the
// neutral copy must keep it.
static void fuzz_test_file(Span input) {
    if (input.length == 0 || fuzz_count(input, "..") > 1) {
        return; // a url must not lead out of our folder
    }
    int week = *input.start & 1;
    Span text = {input.start + 1, input.length - 1};
    g_free(fuzz_write("run/data/four.i32", text));
    Test *test = open_test("run/test.uir", text, week);
    require_safe(test->description);
    Handover handover;
    GError *error = NULL;
    if (require_reason(handover_open(&handover, test, fuzz_folder(), &error), &error)) {
        g_autofree char *copy = NULL;
        size_t length;
        REQUIRE(g_file_get_contents(handover.path, &copy, &length, NULL) && length == text.length);
        REQUIRE(week > 0 || !memchr(copy, '#', length));
    }
    handover_close(&handover);
    test_free(test);
}

static void fuzz_c(Span input) {
    REQUIRE(!source_is_self_contained(input) || !strstr(input.start, "_Pragma"));
    g_autofree char *prelude = source_prelude(input);
    REQUIRE(g_regex_match_simple("^(#include <\\w+\\.h>\n)*$", prelude, 0, 0));
}

static bool open_program(GpuProgram *program, GpuTarget target, Span text) {
    gpu_program_open(program, target, text, 0);
    if (program->result.status == STATUS_PASS) {
        REQUIRE(strlen(program->code) == program->text.length);
        Array array = {0, DTYPE_F32, 1, {64}, .count = 64};
        require_sound(plan_match(&program->plan, &(Answer){.arrays = &array, .array_count = 1}));
        (target == GPU_CUDA ? cuda_screen : wgsl_screen)(program);
    }
    return require_sound(result_copy(&program->result)) == STATUS_PASS;
}

static void fuzz_cuda(Span input) {
    GpuProgram program;
    if (open_program(&program, GPU_CUDA, input)) {
        REQUIRE(!strstr(program.code, "__attribute") && !strstr(program.code, " asm "));
        g_free(cuda_source(&program, (Span){"", 0}));
    }
    gpu_program_close(&program);
}

// The plan that is written into the watched text must be the one that was read.
static void fuzz_wgsl(Span input) {
    GpuProgram program;
    if (open_program(&program, GPU_WGSL, input)) {
        g_autofree char *watched = wgsl_watched_source(&program);
        Plan plan;
        Status status = require_sound(plan_read(&plan, (Span){watched, strlen(watched)}, GPU_CUDA));
        REQUIRE(status == STATUS_PASS && plan.launches == program.plan.launches &&
                plan.names->len == program.plan.names->len + 1);
        plan_free(&plan);
    }
    gpu_program_close(&program);
}

// What nm lists, or a tool's complaint.
static void fuzz_symbols(Span input) {
    Unit unit = {.key = "key", .symbol = "kernel", .result = result_pass()};
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_ptr_array_add(units, &unit);
    reply = input;
    units_inspect(&(Toolchain){.folder = "."}, units);
    REQUIRE(require_sound(unit.result) != STATUS_PASS || unit.has_kernel);
    g_free(unit.forbidden);
}

// The emulator runs the student's code, which could make it print anything.
static void fuzz_launch(Span input) {
    static const char text[] = "// plan: format 1\n";
    g_free(fuzz_write("out/program0.words", (Span){"", 0}));
    g_autofree char *outputs = g_build_filename(fuzz_folder(), "out", NULL);
    RunPlace place = {&(Toolchain){.folder = (char *)fuzz_folder()}, outputs, .reference = "uirc"};
    GpuProgram program;
    gpu_program_open(&program, GPU_CUDA, (Span){text, strlen(text)}, 0);
    program.unit.library = g_strdup("kernel.so");
    reply = input;
    GpuRun run = {&place, .input = &(uint32_t){0}};
    if (require_sound(cuda_emulate(&program, &run)) == STATUS_PASS) {
        g_array_unref(cuda_count_lines(&program, &run));
    }
    gpu_run_clear(&run);
    require_sound(wgsl_run(&program, &run));
    require_safe(run.adapter);
    gpu_run_clear(&run);
    gpu_program_close(&program);
}

const Parser parsers[] = {
    {'x', fuzz_text},
    {'f', fuzz_buffers},
    {'v', fuzz_verdict},
    {'b', fuzz_batch},
    {'t', fuzz_test_file},
    {'c', fuzz_c},
    {'u', fuzz_cuda},
    {'w', fuzz_wgsl},
    {'n', fuzz_symbols},
    {'l', fuzz_launch},
    {0},
};
