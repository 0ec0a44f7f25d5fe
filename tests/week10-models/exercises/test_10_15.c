// Exercise 10.15: writing routines and their calls.
#include <string.h>

#include "routines.h"
#include "yard.h"

Exercise test_10_15;

static Call call_of(Arena *arena, int kernel, Array *first, Array *second) {
    Call call = {kernel, {0}};
    PUSH(arena, &call.arrays, first);
    PUSH(arena, &call.arrays, second);
    return call;
}

static void defines_each_once(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    Array *in = yard_array(yard, STORAGE_BUFFER, DTYPE_I32, 8),
          *other = yard_array(yard, STORAGE_BUFFER, DTYPE_I32, 8);
    Block kernels[] = {YARD_BLOCK(yard, yard_load(yard, VAR_MARK, in, "0"),
                                  yard_store(yard, yard->target, "0", "1.0")),
                       {0}};
    yard_set_kernels(yard, kernels, COUNT_OF(kernels));
    Program *program = yard->editor.program;
    PUSH(*state, &program->calls, call_of(*state, 0, in, yard->target));
    PUSH(*state, &program->calls, call_of(*state, 0, other, yard->target));
    PUSH(*state, &program->calls, ((Call){1, {0}}));
    Renderer renderer = renderer_new(*state, &backend_target(yard->compilation)->dialect);
    routines_define(&renderer, program);
    const char *code = renderer.code.data;
    const char *first =
        strstr(code, "ROUTINE void routine0(const int32_t *restrict b1, float *restrict t0) {\n");
    CHECK(first && strstr(first, "t0[0] = "), "routine0 must read b1 and write t0:\n%s", code);
    CHECK(!strstr(strstr(first, "{"), "routine0"), "routine0 is defined twice:\n%s", code);
    CHECK(strstr(first, "}\n\nROUTINE void routine1(void) {\n}\n"),
          "an empty routine1 must follow:\n%s", code);
}

static void passes_names_and_places(void **state) {
    Array pool = {.name = "pool_f32"}, buffer = {.name = "b20"},
          tenant = {.name = "t5", .pool = &pool, .place = 128};
    const char *got = routines_call(*state, call_of(*state, 3, &buffer, &tenant));
    const char *expected = "routine3(b20, pool_f32 + 128);";
    CHECK(strcmp(got, expected) == 0, "expected %s, got %s", expected, got);
}

int test_10_15(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defines_each_once),
        cmocka_unit_test(passes_names_and_places),
    };
    return RUN_TESTS(tests);
}
