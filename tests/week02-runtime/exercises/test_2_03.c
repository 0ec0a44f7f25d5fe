// Exercise 2.3: shapes, and the types of buffers, stacks and indices.
#include <string.h>

#include "fixture.h"
#include "memory.h"

Exercise test_2_03;

static void reads_a_shape(void **state) {
    Fixture *fixture = fixture_new(*state, 2);
    const char *cases[][2] = {
        {"[]", "[]"},         {"4", "[4]"},
        {"[1]", "[1]"},       {"[2 3 2147483647]", "[2 3 2147483647]"},
        {"0", "false"},       {"-1", "false"},
        {"[2 0]", "false"},   {"true", "false"},
        {"[true]", "false"},  {"2.0", "false"},
        {"add 1 2", "false"}, {"[2 (add 1 2)]", "false"},
        {"[[2 3]]", "false"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Shape shape = {1, (int32_t[]){-1}};
        bool is_shape = memory_read_shape(*state, fixture_read(fixture, cases[i][0]), &shape);
        Text extents = text_new(*state);
        for (int axis = 0; is_shape && axis < shape.rank; axis++) {
            text_print(&extents, "%s%d", axis > 0 ? " " : "", shape.extents[axis]);
        }
        const char *got = is_shape ? text_format(*state, "[%s]", extents.data) : "false";
        CHECK(strcmp(got, cases[i][1]) == 0, "memory_read_shape of %s: expected %s, got %s",
              cases[i][0], cases[i][1], got);
    }
}

static void types_buffers_and_allocs(void **state) {
    Fixture *fixture = fixture_new(*state, 2);
    fixture_check_type(fixture, "buffer [2 3] slot=0 dtype=f32", "f32[2 3] memory");
    fixture_check_type(fixture, "buffer [] slot=0 dtype=bool", "bool memory");
    fixture_check_type(fixture, "alloc 4 slot=0 dtype=i32", "i32[4] memory");
    fixture_check_type(fixture, "alloc [4 0] slot=0 dtype=i32", NULL);
    const Node *buffer = fixture_read(fixture, "buffer 4 slot=0 dtype=i32");
    CHECK(buffer->type.memory == buffer, "a buffer's type.memory must be the buffer itself");
}

static void types_stacks_of_any_rank(void **state) {
    Fixture *fixture = fixture_new(*state, 2);
    fixture_check_type(fixture, "[1.0]", "f32[1]");
    fixture_check_type(fixture, "[[1 2 3] [4 5 6]]", "i32[2 3]");
    fixture_check_type(fixture, "[[[true false]]]", "bool[1 1 2]");
    const char *refused[] = {"[1 2 3.0]",
                             "[[1 2] [3]]",
                             "[[1] 2]",
                             "[[]]",
                             "[(alloc [] slot=0 dtype=i32)]",
                             "[1 (alloc [] slot=0 dtype=i32)]"};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        fixture_check_type(fixture, refused[i], NULL);
    }
}

static void types_indices_of_any_rank(void **state) {
    Fixture *fixture = fixture_new(*state, 2);
    const Node *cube = fixture_read(fixture, "%memory_2x3x4 = buffer [2 3 4] slot=0 dtype=f32");
    const char *cases[][2] = {
        {"index [[1 2 3] [4 5 6]] 1", "i32[3]"},
        {"index [[1 2 3] [4 5 6]] 1 2", "i32"},
        {"index %memory_2x3x4 1", "f32[3 4] memory"},
        {"index %memory_2x3x4 1 2", "f32[4] memory"},
        {"index %memory_2x3x4 1 2 3", "f32 memory"},
        {"index %memory_2x3x4 0 0 0 0", NULL},
        {"index %memory_2x3x4 1.0 0", NULL},
        {"index %memory_2x3x4 0 true", NULL},
        {"index %memory_2x3x4 [0]", NULL},
        {"index %memory_2x3x4 (alloc [] slot=0 dtype=i32)", NULL},
        {"index 5 0", NULL},
        {"index [] 0", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_type(fixture, cases[i][0], cases[i][1]);
    }
    CHECK(fixture_read(fixture, "index (index %memory_2x3x4 1) 2")->type.memory == cube,
          "the type.memory of an index of an index of a buffer must be that buffer");
}

int test_2_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_shape),
        cmocka_unit_test(types_buffers_and_allocs),
        cmocka_unit_test(types_stacks_of_any_rank),
        cmocka_unit_test(types_indices_of_any_rank),
    };
    return RUN_TESTS(tests);
}
