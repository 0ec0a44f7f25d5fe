// Exercise 2.12: generating main.
#include <string.h>
#include <strings.h>

#include "native.h"
#include "runtime.h"

Exercise test_2_12;

static void add_buffer(Program *program, int32_t slot, Dtype dtype, int64_t count,
                       const int32_t *contents) {
    Array *array = program_array(program, STORAGE_BUFFER, dtype, count);
    array->slot = slot;
    array->contents = contents;
}

static const char *run_with(Program *program, const char *kernel) {
    Text source = text_new(program->graph->arena);
    text_print(&source, "#include <stdbool.h>\n#include <stdint.h>\n%s\n", kernel);
    runtime_write_main(program, &source);
    return native_run(source.arena, source.data);
}

static void fills_calls_and_prints(void **state) {
    Program *program = program_new(fixture_new(*state, 2)->graph);
    add_buffer(program, 0, DTYPE_F32, 3, (int32_t[]){0x3e99999a, INT32_MIN, 1});
    add_buffer(program, 2, DTYPE_BOOL, 3, (int32_t[]){1, 0, 1});
    add_buffer(program, 17, DTYPE_I32, 2, NULL);
    program_array(program, STORAGE_SCRATCH, DTYPE_I32, 2);
    program_array(program, STORAGE_RESULT, DTYPE_I32, 1);
    const char *kernel =
        "void kernel(float *f, bool *p, int32_t *n, int32_t *out) { n[1] -= 2; *out = 42; }";
    const char *expected =
        "0 3e99999a\n0 80000000\n0 00000001\n2 00000001\n2 00000000\n2 00000001\n"
        "17 00000000\n17 fffffffe\n-1 0000002a\n";
    const char *got = run_with(program, kernel);
    CHECK(strcasecmp(got, expected) == 0, "after %s\nmain must print:\n%sbut printed:\n%s", kernel,
          expected, got);
}

static void arrays_are_static_and_aligned(void **state) {
    enum { LARGE = 300000 }; // more than the stack that native_run allows
    Program *program = program_new(fixture_new(*state, 2)->graph);
    add_buffer(program, 0, DTYPE_I32, 1, NULL);
    add_buffer(program, 1, DTYPE_BOOL, 1, NULL);
    add_buffer(program, 2, DTYPE_F32, LARGE, NULL);
    const char *got =
        run_with(program, "void kernel(int32_t *a, bool *b, float *c) {\n"
                          "    *a = ((uintptr_t)a | (uintptr_t)b | (uintptr_t)c) % 64;\n}");
    CHECK(strncmp(got, "0 00000000\n", 11) == 0, "the arrays are not all 64-byte aligned");
    check_number((int64_t)strlen(got), (int64_t)11 * (LARGE + 2),
                 "the bytes printed for %d elements", LARGE + 2);
}

static void there_may_be_no_arrays(void **state) {
    const char *got = run_with(program_new(fixture_new(*state, 2)->graph), "void kernel(void) {}");
    CHECK(got[0] == '\0', "with no arrays main must print nothing, but printed:\n%s", got);
}

int test_2_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_calls_and_prints),
        cmocka_unit_test(arrays_are_static_and_aligned),
        cmocka_unit_test(there_may_be_no_arrays),
    };
    return RUN_TESTS(tests);
}
